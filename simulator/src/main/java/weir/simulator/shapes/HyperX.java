package weir.simulator.shapes;

import java.util.Arrays;
import java.util.stream.IntStream;
import weir.simulator.flit.Network;

/** Routers on a lattice, each linked to all that differ from it in one coordinate: a flattened butterfly, or Cascade. */
public final class HyperX extends Shape {
    private final Radix radix;
    private final int[] parallel;
    private final boolean mixesOrders;
    private final int[] firstPort;
    private final Network network;

    private HyperX(String name, int[] sizes, int[] parallel, int terminalsEach, boolean mixesOrders) {
        super(name);
        double routers = Radix.product(sizes);
        double degree = IntStream.range(0, sizes.length)
                .mapToDouble(d -> (sizes[d] - 1.0) * parallel[d])
                .sum();
        Network.checkSize(routers * terminalsEach, routers * degree);
        this.radix = new Radix(sizes);
        this.parallel = parallel;
        this.mixesOrders = mixesOrders;
        firstPort = new int[sizes.length];
        for (int dimension = 1; dimension < sizes.length; dimension++) {
            firstPort[dimension] = firstPort[dimension - 1] + (sizes[dimension - 1] - 1) * parallel[dimension - 1];
        }
        Network.Builder builder = new Network.Builder(radix.count());
        for (int router = 0; router < radix.count(); router++) {
            for (int terminal = 0; terminal < terminalsEach; terminal++) {
                builder.attach(router);
            }
            for (int dimension = 0; dimension < sizes.length; dimension++) {
                for (int port = 0; port < sizes[dimension] * parallel[dimension]; port++) {
                    int peer = radix.withDigit(router, dimension, port / parallel[dimension]);
                    if (peer != router) {
                        builder.connect(router, peer, 1);
                    }
                }
            }
        }
        network = builder.build();
    }

    static HyperX flattenedButterfly(String name, int[] sizes, int terminalsEach) {
        return new HyperX(name, sizes, Arrays.stream(sizes).map(size -> 1).toArray(), terminalsEach, false);
    }

    /** A group of Cray's Cascade: one link to each router of the row, and three to each of the column. */
    static HyperX cascade(String name, int row, int column, int terminalsEach) {
        return new HyperX(name, new int[] {row, column}, new int[] {1, 3}, terminalsEach, true);
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public int group(int router) {
        return radix.places() > 1 ? router / radix.size(0) : router;
    }

    public Radix coordinates() {
        return radix;
    }

    /** Whether minimal paths take the dimensions in either order, as Cascade's do. */
    public boolean mixesOrders() {
        return mixesOrders;
    }

    /** The most links between two routers. */
    public int widestBundle() {
        return Arrays.stream(parallel).max().orElseThrow();
    }

    /** A trunk to the target's coordinate in a dimension in which the two routers differ. */
    public int towards(int router, int target, int dimension, int whichOfBundle) {
        int wanted = radix.digit(target, dimension);
        int peer = wanted > radix.digit(router, dimension) ? wanted - 1 : wanted;
        int links = parallel[dimension];
        return network.trunk(router, firstPort[dimension] + peer * links + whichOfBundle % links);
    }
}
