package weir.json.analysis;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Gap;
import weir.analytics.report.OverallState;
import weir.analytics.report.Report;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.json.Json;
import weir.json.topology.LinkJson;

/** A whole period: its diagnosis, with every port that has a cable. */
public record AnalysisJson(
        @JsonUnwrapped DiagnosisJson diagnosis,
        int sweeps,
        List<PortLoadJson> ports,
        List<LinkJson> hotLinks,
        ImpactsJson impacts) {
    private static final int HOT_LINKS = 100;

    public static AnalysisJson of(Report report, int sweeps) {
        Frame mean = report.diagnosis().mean();
        List<PortLoadJson> ports = IntStream.range(0, mean.topology().linkCount())
                .mapToObj(link -> PortLoadJson.of(mean, link))
                .toList();
        return new AnalysisJson(
                DiagnosisJson.of(report, OverallState.of(report)),
                sweeps,
                ports,
                LinkJson.hottest(mean, HOT_LINKS),
                ImpactsJson.of(mean, report.impacts(), report.settings().bounds()));
    }

    /** The gaps say why a figure is null. */
    public record PortLoadJson(
            Guid guid,
            int port,
            @Nullable Double utilization,
            @Nullable Double stall,
            boolean stallEstimated,
            @Nullable Double marked,
            boolean markedEstimated,
            @Nullable Double arrivedMarked,
            @Nullable Double notified,
            @Nullable Gap utilizationGap,
            @Nullable Gap stallGap,
            @Nullable Gap markedGap) {
        static PortLoadJson of(Frame frame, int link) {
            PortId port = frame.topology().portId(link);
            return new PortLoadJson(
                    port.guid(),
                    port.port(),
                    Json.figure(frame.utilization().get(link)),
                    Json.figure(frame.stall().get(link)),
                    frame.stall().isEstimated(link),
                    Json.figure(frame.marked().get(link)),
                    frame.marked().isEstimated(link),
                    Json.figure(frame.arrivedMarked().get(link)),
                    Json.figure(frame.notified().get(link)),
                    frame.utilization().gap(link).orElse(null),
                    frame.stall().gap(link).orElse(null),
                    frame.marked().gap(link).orElse(null));
        }
    }
}
