package weir.simulator.routing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import weir.simulator.flit.Hop;
import weir.simulator.flit.Network;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Senses;

/**
 * The channel dependence graph (Dally and Seitz, 1987) of a routing as it is coded. Every packet is followed through
 * every answer that the senses could give, and each lane it may hold depends on each that it may ask for next.
 */
final class Dependences {
    final Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);

    private final Network network;
    private final Routing routing;
    private final int lanes;
    private final Set<List<Integer>> joined = new HashSet<>();
    private int longestPath;

    Dependences(Network network, Routing routing, int lanes) {
        this.network = network;
        this.routing = routing;
        this.lanes = lanes;
        for (int destination = 0; destination < network.terminals(); destination++) {
            Map<Long, Integer> remaining = new HashMap<>();
            for (int entry : IntStream.range(0, network.terminals())
                    .map(network::entry)
                    .distinct()
                    .toArray()) {
                for (long hop : answers(entry, destination, Routing.FRESH)) {
                    longestPath = Math.max(longestPath, follow(hop, destination, remaining));
                }
            }
        }
    }

    boolean hasCycle() {
        return new CycleDetector<>(graph).detectCycles();
    }

    /** In trunks. */
    int longestPath() {
        return longestPath;
    }

    private int follow(long hop, int destination, Map<Long, Integer> remaining) {
        int channel = Hop.channel(hop);
        if (!network.isTrunk(channel)) {
            assertThat(channel).isEqualTo(network.ejection(destination));
            return 0;
        }
        Integer known = remaining.putIfAbsent(hop, -1);
        if (known != null) {
            assertThat(known).as("a packet that goes round in a circle").isPositive();
            return known;
        }
        int longest = 0;
        for (long next : answers(network.target(channel), destination, Hop.state(hop))) {
            join(hop, next);
            longest = Math.max(longest, follow(next, destination, remaining));
        }
        remaining.put(hop, longest + 1);
        return longest + 1;
    }

    private void join(long held, long wanted) {
        if (joined.add(List.of((int) (held >> Integer.SIZE), (int) (wanted >> Integer.SIZE)))) {
            lanesOf(held).forEach(from -> lanesOf(wanted).forEach(to -> Graphs.addEdgeWithVertices(graph, from, to)));
        }
    }

    private IntStream lanesOf(long hop) {
        int first = Hop.channel(hop) * lanes + Hop.firstLane(hop);
        return IntStream.range(first, first + Hop.laneCount(hop));
    }

    private Set<Long> answers(int router, int destination, int state) {
        Set<Long> hops = new HashSet<>();
        EveryAnswer senses = new EveryAnswer();
        do {
            long hop = routing.route(router, destination, state, senses);
            if (network.source(Hop.channel(hop)) != router
                    || Hop.firstLane(hop) + Hop.laneCount(hop) > lanes
                    || Hop.state(hop) == Routing.FRESH) {
                throw new AssertionError("an impossible hop at router " + router + " for terminal " + destination);
            }
            hops.add(hop);
        } while (senses.nextRound());
        return hops;
    }

    /** Counts through all sequences of draws and decisions, like an odometer. */
    private static final class EveryAnswer implements Senses {
        private final List<int[]> valuesAndBounds = new ArrayList<>();
        private int asked;

        boolean nextRound() {
            asked = 0;
            while (!valuesAndBounds.isEmpty()) {
                int[] last = valuesAndBounds.get(valuesAndBounds.size() - 1);
                if (++last[0] < last[1]) {
                    return true;
                }
                valuesAndBounds.remove(valuesAndBounds.size() - 1);
            }
            return false;
        }

        @Override
        public int random(int bound) {
            if (asked == valuesAndBounds.size()) {
                valuesAndBounds.add(new int[] {0, bound});
            }
            return valuesAndBounds.get(asked++)[0];
        }

        @Override
        public boolean decide(boolean byLoad) {
            return random(2) == 0;
        }

        @Override
        public int queue(int channel) {
            return 0;
        }

        @Override
        public int pastQueue(int channel) {
            return 0;
        }

        @Override
        public double localImpact(int router, int destinationRouter) {
            return 0;
        }

        @Override
        public double globalImpact(int channel) {
            return 0;
        }
    }
}
