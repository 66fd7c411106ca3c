package weir.json.analysis;

import java.time.Instant;
import java.util.List;
import weir.analytics.congestion.Root;
import weir.analytics.frame.Frame;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.OverallState;
import weir.analytics.report.Report;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.json.Json;
import weir.json.topology.LinkJson;

/** What is wrong with a fabric over a period, and which jobs it slows. */
public record DiagnosisJson(
        Instant start,
        Instant end,
        Provenance provenance,
        RoutingMode routingMode,
        OverallState state,
        boolean stallEstimated,
        double lostGbps,
        List<BottleneckJson> bottlenecks,
        List<ImbalanceJson> imbalances,
        List<VerdictJson> jobs,
        List<FaultJson> faults,
        DemandJson demand) {
    public static DiagnosisJson of(Report report, OverallState state) {
        Diagnosis diagnosis = report.diagnosis();
        Frame mean = diagnosis.mean();
        return new DiagnosisJson(
                Nanos.toInstant(mean.startNanos()),
                Nanos.toInstant(mean.endNanos()),
                report.provenance(),
                report.routingMode(),
                state,
                mean.stall().anyEstimated(),
                Json.rounded(
                        diagnosis.roots().stream().mapToDouble(Root::lostGbps).sum()),
                BottleneckJson.of(report),
                diagnosis.imbalances().stream()
                        .map(group -> new ImbalanceJson(
                                LinkJson.of(report.loads(), group.busiest()),
                                LinkJson.of(report.loads(), group.idlest()),
                                group.links().size(),
                                group.toFinding(mean).sentence()))
                        .toList(),
                diagnosis.verdicts().stream()
                        .map(verdict -> VerdictJson.of(verdict, mean.topology()))
                        .toList(),
                FaultJson.of(report),
                DemandJson.of(diagnosis.demand(), 0));
    }

    /** Ports that adaptive routing should load alike, and does not. */
    public record ImbalanceJson(LinkJson busiest, LinkJson idlest, int ports, String sentence) {}
}
