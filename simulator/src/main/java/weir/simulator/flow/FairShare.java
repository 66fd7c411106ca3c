package weir.simulator.flow;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Max-min fair paces by progressive filling (Bertsekas and Gallager): all paces rise together, and a transfer stops
 * rising when it has what it wants or a link of its own is full. It costs O(distinct paces x links crossed).
 */
final class FairShare {
    private static final double TOLERANCE = 1e-9;

    /** Told of each full link that holds a transfer below what it wants. */
    interface Holds {
        void hold(Transfer transfer, int link, double pace);
    }

    private final double[] capacityGbps;
    private final double[] carriedGbps;
    private final double[] risingWeight;

    /** The capacities are read anew at each call. */
    FairShare(double[] capacityGbps) {
        this.capacityGbps = capacityGbps;
        carriedGbps = new double[capacityGbps.length];
        risingWeight = new double[capacityGbps.length];
    }

    /** What the link carries under the paces last given out. */
    double carriedGbps(int link) {
        return carriedGbps[link];
    }

    double[] paces(List<Transfer> transfers, Holds holds) {
        Arrays.fill(carriedGbps, 0);
        double[] paces = new double[transfers.size()];
        int[] rising = IntStream.range(0, paces.length).toArray();
        while (rising.length > 0) {
            double level = nextLevel(transfers, rising);
            // All are judged before any settles, so that links which fill together are all named.
            BitSet settled = new BitSet();
            for (int index : rising) {
                settled.set(index, stopsAt(level, transfers.get(index), holds));
            }
            settled.stream().forEach(index -> {
                Transfer transfer = transfers.get(index);
                paces[index] = level;
                for (int i = 0; i < transfer.links.length; i++) {
                    carriedGbps[transfer.links[i]] += level * transfer.weights[i];
                }
            });
            rising = Arrays.stream(rising).filter(index -> !settled.get(index)).toArray();
        }
        return paces;
    }

    private double nextLevel(List<Transfer> transfers, int[] rising) {
        Arrays.fill(risingWeight, 0);
        for (int index : rising) {
            Transfer transfer = transfers.get(index);
            for (int i = 0; i < transfer.links.length; i++) {
                risingWeight[transfer.links[i]] += transfer.weights[i];
            }
        }
        double level = Double.POSITIVE_INFINITY;
        for (int index : rising) {
            level = Math.min(level, transfers.get(index).wantedGbps);
            for (int link : transfers.get(index).links) {
                level = Math.min(level, fullAt(link));
            }
        }
        return level;
    }

    private boolean stopsAt(double level, Transfer transfer, Holds holds) {
        double reach = level * (1 + TOLERANCE);
        if (transfer.wantedGbps <= reach) {
            return true;
        }
        boolean held = false;
        for (int link : transfer.links) {
            if (fullAt(link) <= reach) {
                holds.hold(transfer, link, level);
                held = true;
            }
        }
        return held;
    }

    private double fullAt(int link) {
        return Math.max(0, capacityGbps[link] - carriedGbps[link]) / risingWeight[link];
    }
}
