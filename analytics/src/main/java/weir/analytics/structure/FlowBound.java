package weir.analytics.structure;

import java.util.Arrays;
import weir.fabric.topology.SwitchGraph;

/**
 * A lower bound on the bisection of a connected fabric, from a routing (the embedding argument of Leighton).
 *
 * <p>Place the switches so that x of the n adapter ports are on the smaller side, and let each of those send one unit to
 * each of the others. If no edge then carries more than c times its capacity, the cut has at least x(n − x)/c. An edge
 * carries no more than it does when all send to all; nor more than x times its <em>intake</em>, the sum over
 * destinations of the largest share that any one source sends across it; nor, since the routing is symmetric, more than
 * n − x times the intake of its reverse. The intakes make the bound tight on a regular tree. The bound is the least,
 * over x, of that cut plus the slowest adapters that even the halves.
 *
 * <p>The routing takes every shortest path, in proportion to the product of its capacities.
 */
final class FlowBound {
    /** Intakes need every pair's route. Where that takes more steps than this, the bound does without them. */
    private static final long MAX_STEPS = 300_000_000;

    private final SwitchGraph graph;
    private final int[] leaves;
    private final int[] firstEdge;
    private final int[] head;
    private final double[] capacity;
    private final double[] load;
    private final double[] intake;
    private boolean hasIntakes = true;

    // The routing to the destination in hand: each switch's onward edges, and their shares.
    private final int[] onward;
    private final int[] onwardEnd;
    private final double[] share;

    private FlowBound(SwitchGraph graph) {
        this.graph = graph;
        leaves = graph.leaves();
        firstEdge = new int[graph.size() + 1];
        graph.all().forEach(at -> firstEdge[at + 1] = firstEdge[at] + graph.neighbours(at).length);
        head = graph.all()
                .mapToObj(graph::neighbours)
                .flatMapToInt(Arrays::stream)
                .toArray();
        capacity = graph.all()
                .mapToObj(graph::gbps)
                .flatMapToDouble(Arrays::stream)
                .toArray();
        load = new double[head.length];
        intake = new double[head.length];
        onward = new int[head.length];
        onwardEnd = new int[graph.size()];
        share = new double[head.length];
    }

    static double gbps(SwitchGraph graph) {
        FlowBound bound = new FlowBound(graph);
        for (int destination : bound.leaves) {
            SwitchGraph.Search search = graph.search(destination);
            bound.route(search);
            bound.addLoads(search.order(), graph.hostPorts(destination));
            bound.hasIntakes = bound.hasIntakes && bound.addIntakes(graph.hostPorts(destination));
        }
        return bound.least();
    }

    private void route(SwitchGraph.Search search) {
        // Logarithms, since a product along a long path outgrows a double.
        double[] logWeight = new double[graph.size()];
        int[] hops = search.hops();
        for (int at : search.order()) {
            int end = firstEdge[at];
            double sum = 0;
            for (int edge = firstEdge[at]; edge < firstEdge[at + 1]; edge++) {
                if (hops[head[edge]] < hops[at]) {
                    onward[end++] = edge;
                    double relative = logWeight[head[edge]] - logWeight[head[onward[firstEdge[at]]]];
                    share[edge] = relative == 0 ? capacity[edge] : capacity[edge] * Math.exp(relative);
                    sum += share[edge];
                }
            }
            onwardEnd[at] = end;
            for (int i = firstEdge[at]; i < end; i++) {
                share[onward[i]] /= sum;
            }
            logWeight[at] = sum == 0 ? 0 : Math.log(sum) + logWeight[head[onward[firstEdge[at]]]];
        }
    }

    private void addLoads(int[] nearestFirst, int receivers) {
        double[] flow = new double[graph.size()];
        for (int rank = nearestFirst.length - 1; rank > 0; rank--) {
            int at = nearestFirst[rank];
            flow[at] += (double) graph.hostPorts(at) * receivers;
            for (int i = firstEdge[at]; i < onwardEnd[at]; i++) {
                load[onward[i]] += flow[at] * share[onward[i]];
                flow[head[onward[i]]] += flow[at] * share[onward[i]];
            }
        }
    }

    /** False if it gave up. */
    private boolean addIntakes(int receivers) {
        double[] largest = new double[graph.size()];
        double[] flow = new double[graph.size()];
        int[] seenFrom = new int[graph.size()];
        Arrays.fill(seenFrom, -1);
        int[] queue = new int[graph.size()];
        long steps = 0;
        for (int source : leaves) {
            int queued = 0;
            queue[queued++] = source;
            flow[source] = 1;
            for (int taken = 0; taken < queued; taken++) {
                int at = queue[taken];
                for (int i = firstEdge[at]; i < onwardEnd[at]; i++) {
                    int to = head[onward[i]];
                    flow[to] += flow[at] * share[onward[i]];
                    if (seenFrom[to] != source) {
                        seenFrom[to] = source;
                        queue[queued++] = to;
                    }
                }
                steps += onwardEnd[at] - firstEdge[at];
                largest[at] = Math.max(largest[at], flow[at]);
                flow[at] = 0;
            }
            if (steps * leaves.length > MAX_STEPS) {
                return false;
            }
        }
        for (int at = 0; at < graph.size(); at++) {
            for (int i = firstEdge[at]; i < onwardEnd[at]; i++) {
                intake[onward[i]] += receivers * largest[at] * share[onward[i]];
            }
        }
        return true;
    }

    private double least() {
        double[] rates = graph.hostGbps().sorted().toArray();
        int[] reverse = graph.all()
                .flatMap(a -> Arrays.stream(graph.neighbours(a)).map(b -> firstEdge[b] + graph.slot(b, a)))
                .toArray();
        double least = Double.POSITIVE_INFINITY;
        double crossingGbps = 0;
        for (int crossing = 0; crossing <= rates.length / 2; crossing++) {
            int few = rates.length / 2 - crossing;
            double many = rates.length - few;
            double congestion = 0;
            for (int edge = 0; edge < head.length; edge++) {
                double most = hasIntakes
                        ? Math.min(load[edge], Math.min(few * intake[edge], many * intake[reverse[edge]]))
                        : load[edge];
                congestion = Math.max(congestion, most / capacity[edge]);
            }
            least = Math.min(least, crossingGbps + (few == 0 ? 0 : few * many / congestion));
            crossingGbps += rates[crossing];
        }
        return least;
    }
}
