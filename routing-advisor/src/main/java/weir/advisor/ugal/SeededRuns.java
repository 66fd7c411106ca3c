package weir.advisor.ugal;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.simulator.experiment.Estimate;
import weir.simulator.experiment.Outcome;

/**
 * One setting's runs, one for each seed.
 *
 * @param regionShares the part of the routing decisions that fell in each of {@link Region#ALL}; all 0 for a routing
 *     without regions
 */
public record SeededRuns(List<Outcome> runs, List<Double> regionShares) {
    /** Carrying the load comes first. Then latency decides, and among those that saturate, throughput. */
    static final Comparator<SeededRuns> BEST_FIRST =
            Comparator.comparingLong(SeededRuns::saturatedRuns).thenComparingDouble(SeededRuns::cost);

    public long saturatedRuns() {
        return runs.stream().filter(run -> run.latency() == null).count();
    }

    /** In cycles; null if any run saturated. */
    public @Nullable Estimate latency() {
        return saturatedRuns() > 0 ? null : Estimate.of(latencies());
    }

    /** In flits for each terminal and cycle. */
    public Estimate accepted() {
        return Estimate.of(throughputs());
    }

    /** Whether it is no worse than the other, give or take a share of the other's figure. */
    boolean isWithin(double tolerance, SeededRuns other) {
        return saturatedRuns() == other.saturatedRuns()
                ? cost() <= other.cost() + tolerance * Math.abs(other.cost())
                : saturatedRuns() < other.saturatedRuns();
    }

    double[] latencies() {
        return runs.stream()
                .mapToDouble(run -> Objects.requireNonNull(run.latency()).mean())
                .toArray();
    }

    double[] throughputs() {
        return runs.stream().mapToDouble(run -> run.accepted().mean()).toArray();
    }

    private double cost() {
        Estimate latency = latency();
        return latency == null ? -accepted().mean() : latency.mean();
    }
}
