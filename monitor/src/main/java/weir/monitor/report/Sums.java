package weir.monitor.report;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weir.analytics.accounts.Loss;
import weir.fabric.Nanos;
import weir.monitor.TimeRange;
import weir.store.JobCosts;

/**
 * What jobs ran and lost in a stretch of time, on one fabric or several.
 *
 * @param seconds that were asked about, added over the fabrics
 * @param watchedSeconds the part of them that lay between sweeps
 * @param judgedGpuHours the part of {@code gpuHours} for which the counters could tell whether a job was slowed
 */
public record Sums(
        TimeRange range,
        double seconds,
        double watchedSeconds,
        double gpuHours,
        double judgedGpuHours,
        Map<String, Loss> byCause) {
    /** The sums of one fabric, step by step. */
    public record Ledger(TimeRange range, List<JobCosts.Running> running, List<JobCosts.Cost> costs) {
        static Ledger read(JobCosts costs, long stepNanos) {
            return new Ledger(
                    new TimeRange(costs.fromNanos(), costs.toNanos()),
                    costs.running(stepNanos),
                    costs.byKind(stepNanos));
        }
    }

    /** @param range must begin and end on a step of the ledgers, or beyond them */
    static Sums of(List<Ledger> ledgers, TimeRange range) {
        double seconds = 0;
        double watched = 0;
        double gpuHours = 0;
        double judged = 0;
        Map<String, Loss> byCause = new TreeMap<>();
        for (Ledger ledger : ledgers) {
            seconds += Nanos.toSeconds(overlap(range, ledger.range.fromNanos(), ledger.range.toNanos()));
            for (JobCosts.Running step : ledger.running) {
                double part = part(range, step.fromNanos(), step.toNanos());
                watched += part * step.seconds();
                gpuHours += part * step.gpuHours();
                judged += part * step.watchedGpuHours();
            }
            for (JobCosts.Cost cost : ledger.costs) {
                double part = part(range, cost.fromNanos(), cost.toNanos());
                if (part > 0) {
                    byCause.merge(cost.kind(), cost.loss().times(part), Loss::plus);
                }
            }
        }
        return new Sums(range, seconds, watched, gpuHours, judged, byCause);
    }

    /** Whether any job could be judged. Without that, a loss of zero would say nothing. */
    public boolean isKnown() {
        return judgedGpuHours > 0;
    }

    public Loss loss() {
        return byCause.values().stream().reduce(Loss.NONE, Loss::plus);
    }

    public double watchedShare() {
        return seconds > 0 ? Math.min(1, watchedSeconds / seconds) : 0;
    }

    private static double part(TimeRange range, long fromNanos, long toNanos) {
        return toNanos > fromNanos ? (double) overlap(range, fromNanos, toNanos) / (toNanos - fromNanos) : 0;
    }

    private static long overlap(TimeRange range, long fromNanos, long toNanos) {
        return Math.max(0, Math.min(range.toNanos(), toNanos) - Math.max(range.fromNanos(), fromNanos));
    }
}
