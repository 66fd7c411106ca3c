package weir.fabric.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.fabric.TestFabric;

class SwitchGraphTest {
    @Property(seed = "1", tries = 60)
    void hopsPartsAndBridgesAgreeWithTheirDefinitions(@ForAll long seed) {
        Random random = new Random(seed);
        TestFabric fabric = new TestFabric();
        int size = 1 + random.nextInt(9);
        IntStream.range(0, size).forEach(at -> fabric.addSwitch("s" + at));
        for (int cable = random.nextInt(2 * size); cable > 0; cable--) {
            fabric.cable("s" + random.nextInt(size), "s" + random.nextInt(size));
        }
        Topology topology = fabric.topology();
        SwitchGraph graph = topology.switches();
        List<int[]> parts = graph.parts(SwitchGraph.Edges.ALL);
        int[] part = graph.membership(parts);
        int[] hops = graph.search(0).hops();
        for (int at = 1; at < size; at++) {
            int nearest = Arrays.stream(graph.neighbours(at))
                    .map(other -> hops[other])
                    .min()
                    .orElse(0);
            assertThat(hops[at]).isEqualTo(part[at] == part[0] ? nearest + 1 : SwitchGraph.UNREACHED);
        }
        for (int link = 0; link < topology.linkCount(); link++) {
            SwitchGraph rest = topology.without(List.of(topology.portId(link))).switches();
            assertThat(graph.isBridge(link))
                    .isEqualTo(rest.parts(SwitchGraph.Edges.ALL).size() > parts.size());
        }
    }

    @Test
    void aCableThatCouldBeFasterIsTakenOutToo() {
        Topology whole = TestFabric.tree(1, 1, 0).topology();
        Cable cable = whole.cable(0);
        Cable slow = new Cable(cable.a(), cable.b(), LinkRate.parse("1xHDR"), TestFabric.HDR, LinkState.ACTIVE);
        assertThat(new Topology(whole.nodes(), List.of(slow))
                        .without(List.of(cable.b()))
                        .cables())
                .isEmpty();
    }
}
