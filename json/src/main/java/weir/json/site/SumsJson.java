package weir.json.site;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.json.Json;
import weir.json.accounts.LossJson;
import weir.monitor.report.Sums;

/**
 * What jobs ran and lost in a stretch of time.
 *
 * @param watchedShare the part of that time which lay between sweeps. Nothing is known of the rest
 * @param gpuHoursRun by the jobs that were listed while Weir watched
 * @param gpuHoursJudged the part of those for which the counters could tell whether a job was slowed
 * @param gpuHoursLost of the judged ones; null if there are none
 * @param byCause the dearest first. They add up to {@code gpuHoursLost}
 */
public record SumsJson(
        Instant from,
        Instant to,
        double watchedSeconds,
        double watchedShare,
        double gpuHoursRun,
        double gpuHoursJudged,
        @Nullable LossJson gpuHoursLost,
        List<CauseLossJson> byCause) {
    /** @param cause the kind of a root or a fault; or {@code unlocated} or {@code slightWaiting} */
    public record CauseLossJson(String cause, LossJson gpuHoursLost) {}

    static SumsJson of(Sums sums) {
        return new SumsJson(
                Nanos.toInstant(sums.range().fromNanos()),
                Nanos.toInstant(sums.range().toNanos()),
                Json.rounded(sums.watchedSeconds()),
                Json.rounded(sums.watchedShare()),
                Json.rounded(sums.gpuHours()),
                Json.rounded(sums.judgedGpuHours()),
                sums.isKnown() ? LossJson.of(sums.loss()) : null,
                sums.byCause().entrySet().stream()
                        .sorted(Comparator.comparingDouble(
                                cause -> -cause.getValue().mostGpuHours()))
                        .map(cause -> new CauseLossJson(cause.getKey(), LossJson.of(cause.getValue())))
                        .toList());
    }
}
