package weir.advisor.ugal;

import java.util.stream.IntStream;
import weir.simulator.experiment.Estimate;

/**
 * What one setting gains over another, by a paired t-test: a seed offers both the same packets, so the differences
 * seed by seed are far steadier than the figures themselves.
 *
 * @param figure latency if neither saturates, else throughput
 * @param share the latency saved or the throughput won, as a part of the old figure
 * @param confirmed whether the 95% interval lies above 0, or the new setting always carried a load that the old never did
 */
public record PairedGain(Figure figure, Estimate share, boolean confirmed) {
    /** What is compared. */
    public enum Figure {
        LATENCY,
        THROUGHPUT
    }

    static PairedGain of(SeededRuns from, SeededRuns to) {
        if (from.saturatedRuns() + to.saturatedRuns() == 0) {
            Estimate saved = difference(from.latencies(), to.latencies(), from.latencies());
            return new PairedGain(Figure.LATENCY, saved, saved.low() > 0);
        }
        Estimate won = difference(to.throughputs(), from.throughputs(), from.throughputs());
        boolean relieves = from.saturatedRuns() == from.runs().size() && to.saturatedRuns() == 0;
        return new PairedGain(
                Figure.THROUGHPUT, won, relieves || (won.low() > 0 && to.saturatedRuns() <= from.saturatedRuns()));
    }

    private static Estimate difference(double[] more, double[] less, double[] base) {
        double scale = Estimate.of(base).mean();
        return Estimate.of(IntStream.range(0, more.length)
                .mapToDouble(seed -> (more[seed] - less[seed]) / scale)
                .toArray());
    }

    /** Whether the new setting is worse beyond doubt. */
    public boolean isLoss() {
        return !confirmed && share.high() < 0;
    }
}
