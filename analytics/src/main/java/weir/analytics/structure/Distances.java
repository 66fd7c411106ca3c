package weir.analytics.structure;

import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.SwitchGraph;

/**
 * How far apart hosts are, and how many ways lead between them: one breadth-first search from each switch with hosts.
 *
 * @param diameter the most switch-to-switch cables that a shortest path between two hosts takes
 * @param shortestPaths per pair of switches with hosts; parallel cables count as different paths
 */
public record Distances(int diameter, Spread shortestPaths) {
    static @Nullable Distances of(SwitchGraph graph) {
        int diameter = 0;
        DoubleSummaryStatistics counts = new DoubleSummaryStatistics();
        for (int leaf : graph.leaves()) {
            SwitchGraph.Search search = graph.search(leaf);
            int[] hops = search.hops();
            double[] paths = new double[graph.size()];
            paths[leaf] = 1;
            for (int at : search.order()) {
                for (int slot = 0; slot < graph.neighbours(at).length; slot++) {
                    if (hops[graph.neighbours(at)[slot]] > hops[at]) {
                        paths[graph.neighbours(at)[slot]] += paths[at] * graph.cables(at)[slot];
                    }
                }
                if (at > leaf && graph.hostPorts(at) > 0) {
                    diameter = Math.max(diameter, hops[at]);
                    counts.accept(paths[at]);
                }
            }
        }
        Spread spread = Spread.of(counts);
        return spread == null ? null : new Distances(diameter, spread);
    }
}
