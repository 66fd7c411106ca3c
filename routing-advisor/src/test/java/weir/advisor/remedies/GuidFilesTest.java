package weir.advisor.remedies;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.TestFabric;
import weir.fabric.demand.Roles;
import weir.fabric.topology.NodeKind;

class GuidFilesTest {
    @Test
    void lightHostsAndHostsOnASpineAreIo() {
        TestFabric fabric = TestFabric.tree(2, 3, 8)
                .addHost("login1", "leaf0")
                .addHost("manager", "spine0")
                .add("sharp", NodeKind.AGGREGATION_NODE)
                .cable("leaf1", "sharp")
                .addSwitch("spare")
                .cable("spare", "spine1");
        GuidFiles files = GuidFiles.of(fabric.topology(), new Roles(List.of(new Roles.Rule("login*", "login", 0.1))));
        assertThat(files.roots()).containsExactly(fabric.guid("leaf0"));
        assertThat(files.compute()).hasSize(24);
        assertThat(files.io())
                .map(port -> new Guid(port.value() - 1))
                .containsExactly(fabric.guid("login1"), fabric.guid("manager"));
        assertThat(files.settings("/r", "/c")).contains("routing_engine updn,nue", "root_guid_file /r");
    }

    @Test
    void theSpinesAreRootsWhileAllHostsAreOnLeaves() {
        GuidFiles files = GuidFiles.of(TestFabric.tree(2, 3, 8).topology(), Roles.NONE);
        assertThat(GuidFiles.text(files.roots())).isEqualTo("0xf00d000000000010\n0xf00d000000000020\n");
        assertThat(files.settings("/r", "/c")).contains("routing_engine ftree,updn", "cn_guid_file /c");
        assertThat(files.refusal()).isEmpty();
    }

    @Test
    void aHostOnACoreSwitchMakesALeafTheRootAndNotThatSwitch() {
        TestFabric fabric = new TestFabric();
        IntStream.range(0, 6).forEach(core -> fabric.addSwitch("core" + core));
        for (int pod = 0; pod < 4; pod++) {
            for (int plane = 0; plane < 3; plane++) {
                String middle = "middle" + pod + plane;
                fabric.addSwitch(middle).cable(middle, "core" + 2 * plane).cable(middle, "core" + (2 * plane + 1));
            }
            for (String leaf : List.of("leaf" + pod + "a", "leaf" + pod + "b")) {
                fabric.addSwitch(leaf);
                for (int port = 0; port < 6; port++) {
                    fabric.addHost(leaf + "-" + port, leaf).cable(leaf, "middle" + pod + port % 3);
                }
            }
        }
        fabric.addHost("manager", "core0");

        assertThat(GuidFiles.of(fabric.topology(), Roles.NONE).roots()).containsExactly(fabric.guid("leaf0a"));
    }

    @Test
    void aHostOnASpineOfASmallTreeDoesNotHideTheTree() {
        TestFabric fabric = TestFabric.tree(2, 3, 2).addHost("manager", "spine1");
        assertThat(GuidFiles.of(fabric.topology(), Roles.NONE).roots()).containsExactly(fabric.guid("leaf0"));
    }

    @Test
    void aCableBetweenLeavesOrASplitIsRefusedWithItsReason() {
        GuidFiles crossed =
                GuidFiles.of(TestFabric.tree(3, 4, 8).cable("leaf0", "leaf1").topology(), Roles.NONE);
        assertThat(crossed.refusal().orElseThrow()).contains("within a level");
        assertThat(crossed.settings("/r", "/c")).isEmpty();
        TestFabric split = TestFabric.tree(3, 4, 8).addSwitch("island").addHost("castaway", "island");
        assertThat(GuidFiles.of(split.topology(), Roles.NONE).refusal().orElseThrow())
                .contains("split");
    }

    @Test
    void aRingHasNoRoots() {
        TestFabric ring = new TestFabric();
        IntStream.range(0, 5).forEach(node -> ring.addSwitch("s" + node).addHost("h" + node, "s" + node));
        IntStream.range(0, 5).forEach(node -> ring.cable("s" + node, "s" + (node + 1) % 5));
        assertThat(GuidFiles.of(ring.topology(), Roles.NONE).roots()).isEmpty();
    }
}
