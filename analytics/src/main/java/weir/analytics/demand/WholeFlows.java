package weir.analytics.demand;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import weir.analytics.Series;
import weir.analytics.frame.Window;

/**
 * Splits a link's traffic among groups as whole flows, each as large as what one adapter sends. Few frames leave {@link
 * Regression} vague, and steady groups leave it blind, but the sizes of their flows still tell. So its result is rounded,
 * and then improved by moving one flow at a time. Where nothing tells groups apart, they get as many flows each.
 */
final class WholeFlows {
    /** The price of two flows of one group meeting: as much as a flow's misfit of 1%. */
    private static final double CROWDING = 1e-4;

    private static final int MAX_MOVES = 30;

    private final Regression regression;

    /** By group, one flow's traffic in each frame, and its part of the group's. */
    private final List<double[]> flowGbps;

    private final double[] flowPart;

    WholeFlows(Window window, List<Senders> groups) {
        flowPart = groups.stream()
                .mapToDouble(group -> group.flowGbps(window) / group.sentGbps(window))
                .toArray();
        flowGbps = IntStream.range(0, groups.size())
                .mapToObj(group -> Arrays.stream(groups.get(group).activity(window))
                        .map(gbps -> gbps * flowPart[group])
                        .toArray())
                .toList();
        regression = new Regression(flowGbps);
    }

    /** For each group, the part of its traffic that the link carries. Less than half a flow in all is not rounded. */
    double[] split(double[] gbps, BitSet possible) {
        double[] fitted = regression.split(gbps, possible::get);
        double[] flows = new double[fitted.length];
        double[] left = gbps.clone();
        int[] groups = possible.stream().toArray();
        Arrays.stream(groups).forEach(group -> add(group, Math.rint(fitted[group]), flows, left));
        for (int move = 0; move < MAX_MOVES && improve(groups, flows, left); ) {
            move++;
        }
        double[] counts = Arrays.stream(flows).sum() > 0 ? flows : fitted;
        return IntStream.range(0, counts.length)
                .mapToDouble(group -> counts[group] * flowPart[group])
                .toArray();
    }

    /** Takes the best of adding a flow, removing one, and giving one to another group. */
    private boolean improve(int[] groups, double[] flows, double[] left) {
        int bestFrom = -1;
        int bestTo = -1;
        double best = -1e-9;
        for (int from : IntStream.concat(IntStream.of(-1), Arrays.stream(groups).filter(group -> flows[group] > 0))
                .toArray()) {
            double removal = add(from, -1, flows, left);
            for (int i = -1; i < groups.length; i++) {
                int to = i < 0 ? -1 : groups[i];
                double change = removal + price(to, 1, flows, left);
                if (to != from && change < best) {
                    best = change;
                    bestFrom = from;
                    bestTo = to;
                }
            }
            add(from, 1, flows, left);
        }
        add(bestFrom, -1, flows, left);
        add(bestTo, 1, flows, left);
        return bestFrom != bestTo;
    }

    /** How the squared error would change. Group -1 is none. */
    private double price(int group, double count, double[] flows, double[] left) {
        if (group < 0) {
            return 0;
        }
        double[] flow = flowGbps.get(group);
        double size = Series.dot(flow, flow);
        return count * (count * size - 2 * Series.dot(flow, left) + CROWDING * size * (2 * flows[group] + count - 1));
    }

    private double add(int group, double count, double[] flows, double[] left) {
        double price = price(group, count, flows, left);
        if (group >= 0) {
            flows[group] += count;
            Arrays.setAll(left, frame -> left[frame] - count * flowGbps.get(group)[frame]);
        }
        return price;
    }
}
