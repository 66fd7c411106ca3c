package weir.advisor.balance;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.fabric.demand.Demand;
import weir.fabric.topology.SwitchGraph;

/**
 * How traffic deviates from its mean under each of several demands that fit the counters. Two flows that are each
 * present in half of them may always meet or never, which their means do not tell. Most traffic has no deviation, and
 * takes no room here.
 */
final class Doubt {
    /** Senders of one job differ by less than this, so trading them changes nothing. */
    private static final double SAME = 0.03;

    private final int demands;
    private final int switches;

    /** In Gb/s by demand, for a destination at a switch. */
    private final Map<Long, double[]> through = new HashMap<>();

    /** As shares of each link's rate, by demand. */
    private final double[] @Nullable [] onLink;

    private long work;

    Doubt(Bundles bundles) {
        SwitchGraph graph = bundles.switches();
        List<Demand> orders = bundles.orders();
        demands = orders.size();
        switches = graph.size();
        onLink = new double[graph.topology().linkCount()][];
        for (int order = 0; order < demands; order++) {
            Demand flows = orders.get(order);
            for (int flow = 0; flow < flows.size(); flow++) {
                int destination = Arrays.binarySearch(bundles.destinations(), flows.destination(flow));
                open(destination, graph.target(flows.source(flow)))[order] += flows.gbps(flow);
            }
        }
        through.values().removeIf(gbps -> {
            double mean = Arrays.stream(gbps).average().orElseThrow();
            Arrays.setAll(gbps, order -> gbps[order] - mean);
            return Arrays.stream(gbps).allMatch(deviation -> Math.abs(deviation) <= SAME * mean);
        });
    }

    long work() {
        return work;
    }

    private double[] open(int destination, int at) {
        return through.computeIfAbsent((long) destination * switches + at, key -> new double[demands]);
    }

    double @Nullable [] through(int destination, int at) {
        return demands == 0 ? null : through.get((long) destination * switches + at);
    }

    void addThrough(int destination, int at, double[] gbps, double sign) {
        if (!add(open(destination, at), gbps, sign)) {
            through.remove((long) destination * switches + at);
        }
    }

    /** @param share of the link's rate that 1 Gb/s takes; negative to take the traffic off */
    void addOnLink(int link, double[] gbps, double share) {
        double[] deviations = onLink[link] != null ? onLink[link] : new double[demands];
        onLink[link] = add(deviations, gbps, share) ? deviations : null;
    }

    /** Whether anything is left. */
    private static boolean add(double[] sums, double[] values, double factor) {
        double size = 0;
        for (int order = 0; order < sums.length; order++) {
            sums[order] += values[order] * factor;
            size += Math.abs(sums[order]);
        }
        return size > 1e-6;
    }

    /** The mean of a link's overload under all demands, were some more traffic on it. */
    double overload(int link, double load, double @Nullable [] addedGbps, double share) {
        double[] deviations = onLink[link];
        if (deviations == null && addedGbps == null) {
            return Objective.FIT.cost(load, 0);
        }
        work += demands / 16;
        double sum = 0;
        for (int order = 0; order < demands; order++) {
            sum += Objective.FIT.cost(
                    load
                            + (deviations == null ? 0 : deviations[order])
                            + (addedGbps == null ? 0 : addedGbps[order] * share),
                    0);
        }
        return sum / demands;
    }
}
