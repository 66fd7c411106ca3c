package weir.advisor.fresh;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * How full each link is under each class of {@link RoleTraffic}, and what that costs. A link costs nothing up to
 * the load that the class puts on a dedicated link, so an intact tree keeps its dedicated links. Above that the cost
 * grows steeply, so that lowering the sum lowers the worst link.
 *
 * <p>Methods concern the classes that end in the group last given to {@link #towards}. A flow is an array with the
 * Gb/s from each group.
 */
final class ClassLoads {
    private static final double ALWAYS_FREE = 0.5;
    private static final double STEEPNESS = 50;
    private static final double ROUNDING = 1e-9;

    private final int groups;
    private final double[] perGbps;
    private final double[][] loadByGroup;
    private final double[][] freeByGroup;
    private double[] load;
    private double[] free;

    ClassLoads(int linkCount, RoleTraffic traffic) {
        groups = traffic.groupCount();
        perGbps = IntStream.range(0, linkCount)
                .mapToDouble(link -> 1 / traffic.capacityGbps(link))
                .toArray();
        loadByGroup = new double[groups][linkCount * groups];
        freeByGroup = new double[groups][groups];
        Arrays.stream(freeByGroup).forEach(row -> Arrays.fill(row, ALWAYS_FREE));
        load = loadByGroup[0];
        free = freeByGroup[0];
    }

    void towards(int group) {
        load = loadByGroup[group];
        free = freeByGroup[group];
    }

    /** Makes this flow free of cost on a link like this one, as far as it fits. */
    void allow(int link, double[] flow) {
        for (int group = 0; group < groups; group++) {
            free[group] = Math.max(free[group], Math.min(1, flow[group] * perGbps[link]) + ROUNDING);
        }
    }

    void add(int link, double[] flow, int sign) {
        for (int group = 0; group < groups; group++) {
            load[link * groups + group] += sign * flow[group] * perGbps[link];
        }
    }

    boolean isOverloaded(int link, double by) {
        for (int group = 0; group < groups; group++) {
            if (load[link * groups + group] > free[group] + by) {
                return true;
            }
        }
        return false;
    }

    /** Whether any link is, under any class. */
    boolean anyOverloaded(double by) {
        return IntStream.range(0, groups)
                .anyMatch(to -> IntStream.range(0, loadByGroup[to].length)
                        .anyMatch(at -> loadByGroup[to][at] > freeByGroup[to][at % groups] + by));
    }

    double costOfAdding(int link, double[] flow) {
        double cost = 0;
        for (int group = 0; group < groups; group++) {
            double excess = load[link * groups + group] - free[group];
            double after = excess + flow[group] * perGbps[link];
            if (after > 0) {
                cost += cost(after) - (excess > 0 ? cost(excess) : 0);
            }
        }
        return cost;
    }

    static double cost(double excess) {
        double square = excess * excess;
        return square * (1 + STEEPNESS * square);
    }
}
