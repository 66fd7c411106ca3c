package weir.simulator.routing;

import weir.simulator.flit.Hop;
import weir.simulator.flit.Network;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Senses;

/** A minimal path, with each choice among equal links made at random. A packet's state is its mark. */
record Minimal(Network network, MinimalPaths ways, int lanes) implements Routing {

    @Override
    public long route(int router, int destination, int state, Senses senses) {
        int target = network.exit(destination);
        if (router == target) {
            int mark = Math.max(state, 1);
            return ways.fixesTerminalLanes()
                    ? hop(network.ejection(destination), mark)
                    : Hop.of(network.ejection(destination), 0, lanes, mark);
        }
        int trunk = ways.next(router, target, ways.variants() > 1 ? senses.random(ways.variants()) : 0);
        return hop(trunk, ways.mark(trunk, target, state));
    }

    private long hop(int channel, int mark) {
        return Hop.inClass(channel, ways.laneClass(mark), ways.classes(), lanes, mark);
    }

    @Override
    public boolean injectsAtRandom() {
        return ways.fixesTerminalLanes();
    }
}
