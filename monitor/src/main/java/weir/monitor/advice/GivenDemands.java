package weir.monitor.advice;

import weir.analytics.Wording;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.Report;
import weir.fabric.demand.Demand;
import weir.fabric.demand.NamedDemand;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.store.DemandTable;
import weir.store.Store;

/** The demand sheets that came with uploads. Predictions rest on one in place of the estimate, as with {@code --demand}. */
public final class GivenDemands {
    private final DemandTable table;

    public GivenDemands(Store store) {
        table = new DemandTable(store);
    }

    /** The flows on the fabric's cables; none unless a sheet was uploaded. */
    public Demand of(FabricStatus fabric, Report report) {
        return fabric.isRecording()
                ? resolve(
                        table.of(fabric.id()),
                        report.diagnosis().topology(),
                        report.settings().hostRule())
                : Demand.NONE;
    }

    /** The report, with the sheet's flows as its demand if there is one. */
    public Report applyTo(FabricStatus fabric, Report report) {
        Demand given = of(fabric, report);
        Diagnosis found = report.diagnosis();
        return given.size() == 0
                ? report
                : new Report(
                        report.settings(),
                        report.provenance(),
                        report.frames(),
                        report.loads(),
                        new Diagnosis(
                                found.mean(),
                                found.roots(),
                                found.imbalances(),
                                found.verdicts(),
                                DemandEstimate.given(found.topology(), given)),
                        report.faults());
    }

    /** @throws RefusedException naming the ends that the topology lacks */
    public static Demand resolve(NamedDemand sheet, Topology topology, HostRule rule) {
        try {
            return sheet.size() == 0 ? Demand.NONE : sheet.resolve(topology, new Hosts(topology, rule));
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid(Wording.sentence(String.valueOf(e.getMessage())));
        }
    }
}
