package weir.simulator.traffic;

import java.util.function.IntUnaryOperator;

/** The collectives of training jobs as steady traffic: each pair's share is its share of the bytes of a whole round. */
final class Collectives {
    private Collectives() {}

    /** Senders that are spread evenly over the network, all to terminal 0. */
    static TrafficPattern incast(int terminals, int senders) {
        Matrix.Builder matrix = new Matrix.Builder(terminals);
        for (long sender = 1; sender <= senders; sender++) {
            matrix.add((int) (sender * (terminals - 1) / senders), 0, 1);
        }
        return matrix.build();
    }

    /** To every other member of a set of consecutive terminals, as between the experts of a model. */
    static TrafficPattern allToAll(int members) {
        return (source, random) -> source - source % members + (source + 1 + random.nextInt(members - 1)) % members;
    }

    /** Half of the data goes to the nearest partner, a quarter to the one at twice the distance, and so on. */
    static TrafficPattern halvingDoubling(int bits) {
        return (source, random) -> source ^ (1 << (bits - 1)) / Integer.highestOneBit(random.nextInt(1, 1 << bits));
    }

    /** A reduction up a binary tree, numbered as a heap, and a broadcast down it. */
    static TrafficPattern tree(int terminals) {
        return bothWays(terminals, 1, child -> (child - 1) / 2);
    }

    /** Activations to the next stage and gradients back, with this many terminals in a stage. */
    static TrafficPattern pipeline(int terminals, int stage) {
        return bothWays(terminals, stage, later -> later - stage);
    }

    private static TrafficPattern bothWays(int terminals, int first, IntUnaryOperator partner) {
        Matrix.Builder matrix = new Matrix.Builder(terminals);
        for (int terminal = first; terminal < terminals; terminal++) {
            matrix.add(terminal, partner.applyAsInt(terminal), 1).add(partner.applyAsInt(terminal), terminal, 1);
        }
        return matrix.build();
    }
}
