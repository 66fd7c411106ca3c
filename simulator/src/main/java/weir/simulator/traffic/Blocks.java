package weir.simulator.traffic;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.simulator.flit.Network;

/** The terminals, gathered by their router or its group. Only blocks that have terminals are counted, in rising order. */
final class Blocks {
    private final int[][] members;
    private final int[] blockOf;

    Blocks(Network network, IntUnaryOperator keyOfRouter) {
        Map<Integer, List<Integer>> byKey = IntStream.range(0, network.terminals())
                .boxed()
                .collect(Collectors.groupingBy(
                        terminal -> keyOfRouter.applyAsInt(network.entry(terminal)),
                        TreeMap::new,
                        Collectors.toList()));
        members = byKey.values().stream()
                .map(block -> block.stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
        blockOf = new int[network.terminals()];
        for (int block = 0; block < members.length; block++) {
            for (int terminal : members[block]) {
                blockOf[terminal] = block;
            }
        }
    }

    int count() {
        return members.length;
    }

    /** Each terminal's block. */
    int[] ofTerminals() {
        return blockOf.clone();
    }

    /** Each packet goes to a random terminal of the block that lies this far ahead. */
    TrafficPattern shiftedBy(int distance) {
        return (source, random) -> {
            int[] targets = members[(blockOf[source] + distance) % members.length];
            return targets[random.nextInt(targets.length)];
        };
    }

    /** The terminal at the same place in another block, counting round if that is smaller. */
    int counterpart(int terminal, IntUnaryOperator otherBlock) {
        int[] targets = members[otherBlock.applyAsInt(blockOf[terminal])];
        return targets[Arrays.binarySearch(members[blockOf[terminal]], terminal) % targets.length];
    }
}
