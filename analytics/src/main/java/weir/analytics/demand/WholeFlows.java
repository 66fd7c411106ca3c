package weir.analytics.demand;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weir.analytics.Series;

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

    private final List<double[]> flowGbps;

    /** @param flowGbps for each group, what one of its flows carries in each frame */
    WholeFlows(List<double[]> flowGbps) {
        this.flowGbps = flowGbps;
        regression = new Regression(flowGbps);
    }

    /** For each group, how many of its flows the link carries. Less than half a flow in all is not rounded. */
    double[] split(double[] gbps) {
        double[] fitted = regression.split(gbps);
        double[] flows = new double[fitted.length];
        double[] left = gbps.clone();
        IntStream.range(0, flows.length).forEach(group -> add(group, Math.rint(fitted[group]), flows, left));
        for (int move = 0; move < MAX_MOVES && improve(flows, left); ) {
            move++;
        }
        return Arrays.stream(flows).sum() > 0 ? flows : fitted;
    }

    /** Takes the best of adding a flow, removing one, and giving one to another group. */
    private boolean improve(double[] flows, double[] left) {
        int bestFrom = -1;
        int bestTo = -1;
        double best = -1e-9;
        for (int from = -1; from < flows.length; from++) {
            if (from >= 0 && flows[from] == 0) {
                continue;
            }
            double removal = add(from, -1, flows, left);
            for (int to = -1; to < flows.length; to++) {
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
