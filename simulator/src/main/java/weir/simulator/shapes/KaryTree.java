package weir.simulator.shapes;

import weir.simulator.flit.Network;

/**
 * A k-ary n-tree (Petrini and Vanneschi, 1997): n levels of k^(n-1) routers, the leaves first. Between levels l and
 * l + 1, routers are linked if their positions differ in digit l alone.
 */
public final class KaryTree extends Shape {
    private final int arity;
    private final Radix positions;
    private final Network network;

    KaryTree(String name, int arity, int levels) {
        super(name);
        double terminals = Math.pow(arity, levels);
        Network.checkSize(terminals, 2 * terminals * (levels - 1));
        this.arity = arity;
        positions = Radix.uniform(arity, levels - 1);
        int width = positions.count();
        Network.Builder builder = new Network.Builder(levels * width);
        for (int terminal = 0; terminal < width * arity; terminal++) {
            builder.attach(terminal / arity);
        }
        for (int router = 0; router < levels * width; router++) {
            int level = router / width;
            for (int digit = 0; level > 0 && digit < arity; digit++) {
                builder.connect(router, (level - 1) * width + positions.withDigit(router % width, level - 1, digit), 1);
            }
            for (int digit = 0; level < levels - 1 && digit < arity; digit++) {
                builder.connect(router, (level + 1) * width + positions.withDigit(router % width, level, digit), 1);
            }
        }
        network = builder.build();
    }

    @Override
    public Network network() {
        return network;
    }

    public int arity() {
        return arity;
    }

    /** Down if the leaf lies below the router, else up by the given one of its ports. */
    public int towards(int router, int leaf, int upPort) {
        int level = router / positions.count();
        if (positions.agreeFrom(level, router % positions.count(), leaf)) {
            return network.trunk(router, positions.digit(leaf, level - 1));
        }
        return network.trunk(router, (level > 0 ? arity : 0) + upPort);
    }
}
