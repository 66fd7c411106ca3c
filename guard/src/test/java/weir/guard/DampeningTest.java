package weir.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.topology.Topology;

class DampeningTest {
    private static final long SECOND = 1_000_000_000;

    private final TestFabric tree = TestFabric.tree(2, 2, 1);
    private final Topology up = tree.topology();
    private final PortId link = tree.port("spine0", 1);
    private final Dampening dampening = new Dampening();

    /** The seconds for which the link stays unused after it was down from that second for a minute. */
    private long flap(long second, Topology down) {
        dampening.note(up, second * SECOND);
        dampening.note(down, (second + 1) * SECOND);
        dampening.note(up, (second + 60) * SECOND);
        return LongStream.range(second + 60, second + 4000)
                .filter(now -> dampening.suppressed(now * SECOND).contains(link))
                .count();
    }

    @Test
    void eachFlapDoublesTheWaitUntilAQuietHour() {
        Topology down = DrainedLinks.without(up, List.of(link));

        assertThat(LongStream.of(0, 100, 200, 300, 5000).map(second -> flap(second, down)))
                .containsExactly(4L, 8L, 16L, 32L, 4L);
    }

    @Test
    void theLinksOfASwitchThatRebootedAreUsedAtOnce() {
        Topology withoutSpine = new Topology(
                up.nodes().stream()
                        .filter(node -> !node.guid().equals(link.guid()))
                        .toList(),
                up.cables().stream()
                        .filter(cable -> !cable.a().guid().equals(link.guid()))
                        .toList());

        assertThat(flap(0, withoutSpine)).isZero();
    }
}
