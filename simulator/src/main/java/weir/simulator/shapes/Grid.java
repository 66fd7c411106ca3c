package weir.simulator.shapes;

import java.util.Arrays;
import weir.simulator.flit.Network;

/** A mesh or a torus, with a terminal on each router. A hypercube is a mesh with two routers in each dimension. */
public final class Grid extends Shape {
    private final Radix radix;
    private final boolean wraps;
    private final Network network;
    private final int[] trunks;

    Grid(String name, int[] sizes, boolean wraps) {
        super(name);
        double routers = Radix.product(sizes);
        Network.checkSize(
                routers,
                Arrays.stream(sizes)
                        .mapToDouble(k -> 2 * routers * (wraps ? k : k - 1) / k)
                        .sum());
        this.radix = new Radix(sizes);
        this.wraps = wraps;
        trunks = new int[radix.count() * sizes.length * 2];
        Network.Builder builder = new Network.Builder(radix.count());
        int made = 0;
        for (int router = 0; router < radix.count(); router++) {
            builder.attach(router);
            for (int dimension = 0; dimension < sizes.length; dimension++) {
                for (boolean up : new boolean[] {true, false}) {
                    int next = radix.digit(router, dimension) + (up ? 1 : -1);
                    int wrapped = Math.floorMod(next, sizes[dimension]);
                    if (wraps || next == wrapped) {
                        builder.connect(router, radix.withDigit(router, dimension, wrapped), 1);
                        trunks[slot(router, dimension, up)] = made++;
                    }
                }
            }
        }
        network = builder.build();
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

    public boolean wraps() {
        return wraps;
    }

    /** The trunk of the shorter way to the target's coordinate in a dimension in which the two routers differ. */
    public int towards(int router, int target, int dimension, boolean upOnTie) {
        int ahead = radix.digit(target, dimension) - radix.digit(router, dimension);
        int size = radix.size(dimension);
        int twiceUpwards = 2 * Math.floorMod(ahead, size);
        boolean up = wraps ? twiceUpwards < size || (twiceUpwards == size && upOnTie) : ahead > 0;
        return trunks[slot(router, dimension, up)];
    }

    private int slot(int router, int dimension, boolean up) {
        return (router * radix.places() + dimension) * 2 + (up ? 0 : 1);
    }
}
