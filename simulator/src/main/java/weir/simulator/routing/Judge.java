package weir.simulator.routing;

import java.util.stream.IntStream;
import weir.simulator.flit.Network;
import weir.simulator.flit.Senses;

/**
 * UGAL's choice between the minimal path and one detour (Singh, 2005). The minimal path is taken unless it costs more
 * than the detour plus a threshold.
 */
final class Judge {
    /** How much of the network a router sees. */
    enum Sight {
        /** A path costs its first queue times its hops. */
        LOCAL,
        /** As local, but neighbours also report their saturated links (Jiang, Kim and Dally, 2009). */
        PIGGYBACK,
        /** A path costs the sum of its queues as they are this instant, which no real router can know. */
        GLOBAL
    }

    /** A link is reported if its queue is twice that of its router's like links, and at least this many flits more. */
    private static final int SATURATION_MARGIN = 5;

    private final Network network;
    private final MinimalPaths ways;
    private final Sight sight;
    private final Bias bias;
    private final int newsDelay;

    Judge(Network network, MinimalPaths ways, Sight sight, Bias bias) {
        this.network = network;
        this.ways = ways;
        this.sight = sight;
        this.bias = bias;
        newsDelay = sight == Sight.PIGGYBACK
                ? IntStream.range(0, network.trunks())
                                .map(network::latency)
                                .min()
                                .orElse(0)
                        + 1
                : 0;
    }

    Bias bias() {
        return bias;
    }

    int newsDelay() {
        return newsDelay;
    }

    /** The minimal path has the variant of the detour's last leg. */
    boolean goesStraight(int router, int via, int target, int outward, int homeward, Senses senses) {
        int first = ways.next(router, target, homeward);
        int threshold = bias.threshold(router, target, first, senses);
        if (sight == Sight.GLOBAL) {
            return queues(router, target, homeward, senses)
                    <= queues(router, via, outward, senses) + queues(via, target, homeward, senses) + threshold;
        }
        if (sight == Sight.PIGGYBACK && isReportedSaturated(first, target, homeward, threshold, senses)) {
            return false;
        }
        long straight = senses.queue(first) * hops(router, target, homeward);
        return straight <= threshold
                || straight
                        <= senses.queue(ways.next(router, via, outward))
                                        * (hops(router, via, outward) + hops(via, target, homeward))
                                + threshold;
    }

    /** Of the first two links of the minimal path, among which is a dragonfly's global one. */
    private boolean isReportedSaturated(int first, int target, int variant, int threshold, Senses senses) {
        int margin = Math.max(SATURATION_MARGIN, threshold);
        int neighbour = network.target(first);
        return standsOut(first, margin, senses)
                || (neighbour != target && standsOut(ways.next(neighbour, target, variant), margin, senses));
    }

    private boolean standsOut(int trunk, int margin, Senses senses) {
        long excess = (long) senses.pastQueue(trunk) - margin;
        int router = network.source(trunk);
        long sum = 0;
        int others = 0;
        for (int port = 0; excess > 0 && port < network.degree(router); port++) {
            int other = network.trunk(router, port);
            if (other != trunk && network.latency(other) == network.latency(trunk)) {
                sum += senses.pastQueue(other);
                others++;
            }
        }
        return excess * others > 2 * sum;
    }

    private long hops(int from, int to, int variant) {
        int hops = 0;
        for (int router = from; router != to; router = network.target(ways.next(router, to, variant))) {
            hops++;
        }
        return hops;
    }

    private long queues(int from, int to, int variant, Senses senses) {
        long sum = 0;
        for (int router = from; router != to; ) {
            int trunk = ways.next(router, to, variant);
            sum += senses.queue(trunk);
            router = network.target(trunk);
        }
        return sum;
    }
}
