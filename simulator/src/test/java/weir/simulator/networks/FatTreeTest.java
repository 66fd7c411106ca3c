package weir.simulator.networks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

class FatTreeTest {
    @Test
    void railsLeadToLeavesOfTheirOwn() {
        Topology tree = FatTree.twoLevel(8, 3, 2)
                .adaptersPerHost(4)
                .railOptimised()
                .storageHosts(2)
                .build();
        assertThat(new Hosts(tree, HostRule.DEFAULT).names())
                .containsExactly("gpu-001", "gpu-002", "gpu-003", "gpu-004", "store-01", "store-02");
        assertThat(Cabling.port(tree, "leaf-03", "gpu-002 mlx5_2").port()).isEqualTo(2);
        PortId store = Cabling.port(tree, "leaf-08", "store-02 mlx5_3");
        assertThat(tree.node(store.guid())
                        .flatMap(node -> node.port(store.port()))
                        .map(Port::label))
                .contains("1/2/1");
    }

    @Test
    void threeLevelsHaveTheirNodesAndCables() {
        Topology tree = FatTree.threeLevel(4, 2, 2, 2, 2).build();
        assertThat(tree.nodeCount()).isEqualTo(16 + 8 + 8 + 4);
        assertThat(tree.cables()).hasSize(48).allMatch(cable -> cable.rate().gbps() == 400);
        assertThat(tree.nodes().stream().map(node -> node.lid(1).orElseThrow())).doesNotHaveDuplicates();
    }

    @Test
    void refusesShapesThatCannotBeBuilt() {
        assertThatThrownBy(() -> FatTree.twoLevel(2, 4, 0)).hasMessageContaining("0 spines");
        assertThatThrownBy(() -> FatTree.twoLevel(2, 4, 2).adaptersPerHost(3).build())
                .hasMessageContaining("multiple");
        assertThatThrownBy(() -> FatTree.twoLevel(2, 300, 2).build()).hasMessageContaining("port 255");
    }
}
