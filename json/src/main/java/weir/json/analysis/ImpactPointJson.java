package weir.json.analysis;

import java.time.Instant;
import java.util.List;
import weir.analytics.report.Report;
import weir.analytics.tpr.DemandImpacts;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.tpr.RegionBounds;

/** One switch's TPR impacts and region between two sweeps. */
public record ImpactPointJson(Instant start, Instant end, ImpactsJson.SwitchImpactJson impact) {
    public static List<ImpactPointJson> of(Report report, Guid guid) {
        RegionBounds bounds = report.settings().bounds();
        DemandImpacts impacts = report.impacts();
        return report.frames().stream()
                .flatMap(frame -> impacts.of(frame, guid).stream()
                        .map(impact -> new ImpactPointJson(
                                Nanos.toInstant(frame.startNanos()),
                                Nanos.toInstant(frame.endNanos()),
                                ImpactsJson.SwitchImpactJson.of(frame.topology(), impact, bounds))))
                .toList();
    }
}
