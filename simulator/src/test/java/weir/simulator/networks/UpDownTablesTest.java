package weir.simulator.networks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.Workload;

class UpDownTablesTest {
    @Property(seed = "1", tries = 60)
    void deliverEveryLidFromEverySwitchWithoutACreditLoop(@ForAll long seed) {
        Topology tree = TestTrees.worn(new Random(seed));
        ForwardingTables tables = UpDownTables.shuffled(tree, seed);
        Graph<Integer, DefaultEdge> turns = new DefaultDirectedGraph<>(DefaultEdge.class);
        for (int from :
                IntStream.range(0, tree.nodeCount()).filter(tree::isSwitch).toArray()) {
            for (int to = 0; to < tree.nodeCount(); to++) {
                List<Integer> path = walk(tree, tables, from, to);
                for (int hop = 1; hop < path.size(); hop++) {
                    Graphs.addEdgeWithVertices(turns, path.get(hop - 1), path.get(hop));
                }
            }
            Node self = tree.node(from);
            assertThat(tables.of(self.guid())
                            .orElseThrow()
                            .port(self.lid(0).orElseThrow().value()))
                    .isZero();
        }
        assertThat(new CycleDetector<>(turns).detectCycles()).isFalse();
    }

    @Property(seed = "1", tries = 30)
    void takeShortestPathsBetweenHostsOfAnIntactTree(@ForAll long seed) {
        Topology tree = TestTrees.intact(new Random(seed));
        ForwardingTables tables = UpDownTables.of(tree);
        int[] uplinks = IntStream.range(0, tree.linkCount())
                .filter(link -> !tree.isSwitch(tree.source(link)))
                .toArray();
        for (int to : uplinks) {
            int[] hops = TestFabric.hopsTo(tree, tree.target(to));
            for (int from : uplinks) {
                assertThat(walk(tree, tables, tree.target(from), tree.source(to)))
                        .hasSize(hops[tree.target(from)] + 1);
            }
        }
    }

    @Test
    void carryAllToAllOnAFullThreeLevelTreeAtLineRate() {
        Topology tree = FatTree.threeLevel(4, 4, 4, 4, 4).build();
        FlowModel model = FlowModel.withTables(tree, UpDownTables.of(tree), 1);
        model.start(Workload.allToAll("all", model.hosts().names()).at(400));
        assertThat(model.advance(1).jobSpeed("all")).isCloseTo(1, within(1e-6));
    }

    @Test
    void nameASwitchThatIsCutOff() {
        Topology tree = FatTree.twoLevel(3, 1, 1).build();
        Topology cut = tree.without(List.of(Cabling.port(tree, "leaf-02", "spine-01")));
        assertThatThrownBy(() -> UpDownTables.of(cut)).hasMessage("leaf-02 is cut off");
    }

    private static List<Integer> walk(Topology tree, ForwardingTables tables, int from, int to) {
        int lid = tree.node(to).lid(1).orElseThrow().value();
        List<Integer> path = new ArrayList<>();
        int node = from;
        while (node != to) {
            int link = tree.link(
                    node, tables.of(tree.node(node).guid()).orElseThrow().port(lid));
            path.add(link);
            assertThat(path.size()).isLessThan(tree.nodeCount());
            node = tree.target(link);
        }
        return path;
    }
}
