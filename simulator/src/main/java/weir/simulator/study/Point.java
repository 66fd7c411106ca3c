package weir.simulator.study;

import weir.simulator.experiment.Estimate;
import weir.simulator.experiment.Outcome;
import weir.simulator.routing.Algorithm;

/** One run of the study. */
public record Point(Mix mix, Algorithm routing, double load, Outcome outcome) {
    /** Mean latencies that differ by less than this part, or by less than their margins, are a tie. */
    static final double TIE = 0.01;

    /** Whether the other run, at the same load, has a clearly lower latency, or carries a load that this one cannot. */
    boolean losesTo(Point other) {
        Estimate mine = outcome.latency();
        Estimate theirs = other.outcome.latency();
        if (mine == null || theirs == null) {
            return theirs != null;
        }
        return mine.mean() - theirs.mean() > Math.max(TIE * theirs.mean(), Math.hypot(mine.margin(), theirs.margin()));
    }

    /** Infinite if the network was saturated. */
    double latency() {
        Estimate latency = outcome.latency();
        return latency == null ? Double.POSITIVE_INFINITY : latency.mean();
    }
}
