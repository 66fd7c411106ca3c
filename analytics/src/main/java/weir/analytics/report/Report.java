package weir.analytics.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import weir.analytics.Finding;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Window;
import weir.analytics.health.Fault;
import weir.analytics.tpr.DemandImpacts;
import weir.fabric.Provenance;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.RoutingMode;

/**
 * What Weir makes of a fabric at a moment or over a period, whether its sweeps are live, stored or from files.
 *
 * @param frames those that the demand was estimated from, oldest first
 * @param loads what every view shows of a link: a moment's last frame, or a period's mean
 */
public record Report(
        FabricSettings settings,
        Provenance provenance,
        List<Frame> frames,
        Frame loads,
        Diagnosis diagnosis,
        List<Fault> faults) {
    public static Report withoutDiagnosis(FabricSettings settings, Provenance provenance, Frame frame) {
        Diagnosis none = new Diagnosis(frame, List.of(), List.of(), List.of(), DemandEstimate.none(frame.topology()));
        return new Report(settings, provenance, List.of(frame), frame, none, List.of());
    }

    public RoutingMode routingMode() {
        return settings.mode();
    }

    /** TPR's impacts for this report's frames. */
    public DemandImpacts impacts() {
        return new DemandImpacts(diagnosis.demand(), routes());
    }

    public Usage usage() {
        return new Usage(diagnosis, routes(), new Hosts(diagnosis.topology(), settings.hostRule()));
    }

    private Forwarding routes() {
        return Forwarding.of(diagnosis.topology(), diagnosis.mean().state().tables(), routingMode());
    }

    /** A diagnosis goes by its last tables, so it can miss what others caused. This has one for each time of the same tables. */
    public List<Report> byTables() {
        List<List<Frame>> spans = Diagnostician.underSameTables(frames);
        if (spans.size() == 1) {
            return List.of(this);
        }
        Diagnostician diagnostician = new Diagnostician(settings.hostRule());
        List<Report> reports = new ArrayList<>();
        for (List<Frame> span : spans) {
            DemandEstimate demand = reports.size() == spans.size() - 1
                    ? diagnosis.demand()
                    : diagnostician.estimate(span, routingMode());
            Diagnosis own = diagnostician.diagnose(new Window(span), routingMode(), demand, List.of(), faults);
            reports.add(new Report(settings, provenance, span, own.mean(), own, faults));
        }
        return reports;
    }

    public List<Finding> findings() {
        // Ethernet seldom runs without congestion control. Elsewhere, a full link may only carry flows that just fit.
        boolean isEthernet = routingMode() == RoutingMode.ECMP;
        Function<Fault, List<String>> jobs = diagnosis.jobsByFault();
        return Stream.concat(
                        diagnosis.findings(isEthernet).stream(),
                        faults.stream().map(fault -> fault.toFinding(jobs.apply(fault))))
                .toList();
    }
}
