package weir.analytics.demand;

import java.util.Arrays;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import weir.analytics.Series;
import weir.fabric.topology.Topology;

/** The flows that each group of a period is taken to have, and the mean load that they leave unexplained. */
final class Explanation {
    private final Observed period;
    private final Topology topology;
    private final SortedMap<Integer, Guess> guesses = new TreeMap<>();
    private final double[] unexplainedGbps;

    Explanation(Observed period) {
        this.period = period;
        topology = period.window().topology();
        unexplainedGbps = period.loadGbps();
    }

    SortedMap<Integer, Guess> guesses() {
        return Collections.unmodifiableSortedMap(guesses);
    }

    /** In place of the group's former guess. */
    void take(int group, Guess guess) {
        drop(group);
        guesses.put(group, guess);
        guess.footprint().addTo(unexplainedGbps, -period.sentGbps(group));
    }

    void drop(int group) {
        Guess former = guesses.remove(group);
        if (former != null) {
            former.footprint().addTo(unexplainedGbps, period.sentGbps(group));
        }
    }

    double unexplainedGbps(int link) {
        return unexplainedGbps[link];
    }

    double squaredError() {
        return Series.dot(unexplainedGbps, unexplainedGbps);
    }

    /** How the squared error would change, for a group that has no guess. */
    double addedError(int group, Guess guess) {
        double gbps = period.sentGbps(group);
        Footprint footprint = guess.footprint();
        return gbps
                * (gbps * Series.dot(footprint.parts(), footprint.parts())
                        - 2 * footprint.weigh(link -> unexplainedGbps[link]));
    }

    /** How well the load is explained on the trunks that a footprint uses, or on its last hops if it uses none. */
    double fitOn(Footprint footprint) {
        IntToDoubleFunction counts = footprint.weigh(link -> topology.isTrunk(link) ? 1 : 0) > 0
                ? link -> topology.isTrunk(link) ? 1 : 0
                : link -> 1;
        double error = footprint.weigh(link -> {
            double carried = period.window().mean().gbpsOrZero(link);
            return counts.applyAsDouble(link)
                    * Math.abs(unexplainedGbps[link])
                    / Math.max(carried, carried - unexplainedGbps[link]);
        });
        return 1 - error / footprint.weigh(counts);
    }

    /** How much of the load on all links is explained. */
    double fit() {
        double carried = Arrays.stream(period.loadGbps()).sum();
        return carried == 0
                ? 1
                : Math.max(0, 1 - Arrays.stream(unexplainedGbps).map(Math::abs).sum() / carried);
    }
}
