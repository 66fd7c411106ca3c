package weir.simulator.shapes;

import weir.simulator.flit.Network;

/** A butterfly or an omega network: n stages of k-by-k routers, with one path from each terminal to each. One-way. */
public final class Multistage extends Shape {
    private final Radix positions;
    private final Network network;

    /** @param shuffles a perfect shuffle before each stage, as in the omega network */
    Multistage(String name, int arity, int stages, boolean shuffles) {
        super(name);
        double lines = Math.pow(arity, stages);
        Network.checkSize(lines, lines * (stages - 1));
        positions = Radix.uniform(arity, stages - 1);
        int width = positions.count();
        Network.Builder builder = new Network.Builder(stages * width);
        for (int terminal = 0; terminal < width * arity; terminal++) {
            builder.attach(shuffles ? terminal % width : terminal / arity, (stages - 1) * width + terminal / arity, 1);
        }
        for (int router = 0; router < (stages - 1) * width; router++) {
            int stage = router / width;
            for (int port = 0; port < arity; port++) {
                int next = shuffles
                        ? (router % width * arity + port) % width
                        : positions.withDigit(router % width, place(stage), port);
                builder.connect(router, (stage + 1) * width + next, 1);
            }
        }
        network = builder.build();
    }

    @Override
    public Network network() {
        return network;
    }

    /** Destination-tag routing: each stage reads one digit of the last router's position, the highest first. */
    public int towards(int router, int lastRouter) {
        int width = positions.count();
        return network.trunk(router, positions.digit(lastRouter % width, place(router / width)));
    }

    private int place(int stage) {
        return positions.places() - 1 - stage;
    }
}
