package weir.fabric.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weir.fabric.TestFabric;

class LevelsTest {
    private static List<Integer> levels(TestFabric fabric, String... names) {
        Topology topology = fabric.topology();
        Levels levels = new Levels(topology);
        return Stream.of(names)
                .map(name -> levels.of(topology.indexOf(fabric.guid(name))))
                .toList();
    }

    @Test
    void aManagementHostDoesNotMakeASpineALeaf() {
        TestFabric fabric = TestFabric.tree(2, 3, 8).addHost("admin", "spine0");
        assertThat(levels(fabric, "admin", "leaf0", "spine0", "spine1")).containsExactly(0, 1, 2, 2);
    }

    @Test
    void norDoesStorageOnOneSpineOrOnAll() {
        TestFabric fabric = TestFabric.tree(2, 3, 4).addHost("a", "spine0").addHost("b", "spine0");
        assertThat(levels(fabric, "leaf0", "spine0", "spine1")).containsExactly(1, 2, 2);
        fabric.addHost("c", "spine1").addHost("d", "spine1");
        assertThat(levels(fabric, "leaf0", "spine0", "spine1")).containsExactly(1, 2, 2);
    }

    @Test
    void aLeafWhoseHostsAreOffStaysALeaf() {
        TestFabric fabric = TestFabric.tree(2, 3, 4)
                .addSwitch("idle")
                .cable("idle", "spine0")
                .cable("idle", "spine1");
        assertThat(levels(fabric, "idle")).containsExactly(1);
    }

    @Test
    void soDoesOneThatReachesOnlyHalfOfTheSpines() {
        TestFabric fabric = TestFabric.tree(4, 3, 4)
                .addSwitch("idle")
                .cable("idle", "spine0")
                .cable("idle", "spine2");
        assertThat(levels(fabric, "idle")).containsExactly(1);
    }

    @Test
    void aPodWhoseHostsAreOffHangsBelowTheCore() {
        TestFabric fabric = new TestFabric().addSwitch("core");
        for (String pod : List.of("a", "b", "c")) {
            fabric.addSwitch("spine-" + pod)
                    .addSwitch("leaf-" + pod)
                    .cable("core", "spine-" + pod)
                    .cable("spine-" + pod, "leaf-" + pod);
        }
        fabric.addHost("one", "leaf-a").addHost("two", "leaf-b");
        assertThat(levels(fabric, "core", "spine-c", "leaf-c")).containsExactly(3, 2, 1);
    }

    @Test
    void hostsOutsideThePodsLeaveTheCoresOnTop() {
        TestFabric fabric = TestFabric.pods(4, 4).addHost("admin", "core0-0");
        fabric.addSwitch("on cores").addSwitch("across");
        for (int i = 0; i < 4; i++) {
            fabric.addHost("disk" + i, "on cores").cable("on cores", "core" + i + "-1");
            fabric.addHost("login" + i, "across").cable("across", "spine" + i + "-2");
        }
        assertThat(levels(fabric, "core0-0", "core0-1", "core0-2", "core2-0", "core3-1"))
                .containsOnly(3);
        assertThat(levels(fabric, "on cores", "across", "leaf0-0")).containsOnly(1);
    }

    @Test
    void aBridgeToASmallZoneIsNoIdleLeaf() {
        TestFabric fabric = TestFabric.tree(4, 2, 2)
                .addSwitch("bridge")
                .addSwitch("far spine")
                .addSwitch("far leaf");
        fabric.cable("far leaf", "far spine")
                .cable("far spine", "bridge")
                .addHost("x", "far leaf")
                .addHost("y", "far leaf");
        IntStream.range(0, 4).forEach(spine -> fabric.cable("bridge", "spine" + spine));
        assertThat(levels(fabric, "bridge")).containsExactly(3);
    }
}
