package weir.simulator.networks;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.Topology;

/** Small fat trees of every shape, some with cables missing or slow. */
public final class TestTrees {
    private TestTrees() {}

    public static Topology intact(Random random) {
        int rails = 1 + random.nextInt(2);
        FatTree tree = random.nextBoolean()
                ? FatTree.twoLevel(rails * (2 + random.nextInt(3)), 4, 2 + random.nextInt(3))
                : FatTree.threeLevel(2 + random.nextInt(2), 2, 4, 2, 2);
        tree.adaptersPerHost(rails).cablesPerUplink(1 + random.nextInt(2));
        return (random.nextBoolean() ? tree.railOptimised() : tree).build();
    }

    public static Topology worn(Random random) {
        Topology tree = intact(random);
        int[] trunks =
                IntStream.range(0, tree.linkCount()).filter(tree::isTrunk).toArray();
        Topology cut = tree.without(List.of(tree.portId(trunks[random.nextInt(trunks.length)])));
        return Cabling.withRate(cut, cut.portId(random.nextInt(cut.linkCount())), new LinkRate(1, LinkSpeed.NDR));
    }
}
