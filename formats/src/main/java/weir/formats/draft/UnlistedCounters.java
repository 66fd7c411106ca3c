package weir.formats.draft;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;
import weir.fabric.topology.Topology;

/**
 * What reports of errors say by leaving a counter out: on a port that was checked, it is at most its threshold. With the
 * usual threshold that is 0. A higher one stands in only where another report lists the counter, so that a rise is never
 * overstated.
 */
final class UnlistedCounters {
    private static final BitSet NONE = new BitSet();

    private final Topology topology;
    private final PortFinder finder;
    private final Map<PortId, BitSet> listedOnPort = new HashMap<>();
    private final Map<Guid, BitSet> listedOnNode = new HashMap<>();

    UnlistedCounters(Topology topology, PortFinder finder, List<Timeline.Entry> timeline) {
        this.topology = topology;
        this.finder = finder;
        for (Timeline.Entry entry : timeline) {
            if (entry.pass().summary != null) {
                finder.registersByPort(entry.pass()).forEach((port, registers) -> {
                    listedOnPort.computeIfAbsent(port, first -> new BitSet()).or(registers);
                    listedOnNode
                            .computeIfAbsent(port.guid(), first -> new BitSet())
                            .or(registers);
                });
            }
        }
    }

    /** The ports that this pass is known to have checked; none unless it is a report of errors. */
    Set<PortId> checked(Pass pass) {
        ErrorReport.Summary summary = pass.summary;
        if (summary == null) {
            return Set.of();
        }
        Set<PortId> ports = new LinkedHashSet<>(finder.registersByPort(pass).keySet());
        if (summary.nodes() > 0) {
            Set<Integer> nodes = new HashSet<>();
            ports.forEach(port -> nodes.add(topology.indexOf(port.guid())));
            nodes.addAll(scope(summary, nodes));
            nodes.stream()
                    .sorted()
                    .filter(node -> topology.node(node).ports().stream()
                            .noneMatch(port ->
                                    port.lid() != null && summary.failed().contains(port.lid())))
                    .flatMapToInt(topology::links)
                    .forEach(link -> ports.add(topology.portId(link)));
        }
        return ports;
    }

    /** A summary only counts nodes. They are known if they are all, or all switches, or all others, and no two of these. */
    private List<Integer> scope(ErrorReport.Summary summary, Set<Integer> listed) {
        List<List<Integer>> fitting = Stream.<IntPredicate>of(
                        node -> true, topology::isSwitch, node -> !topology.isSwitch(node))
                .filter(kind -> listed.stream().allMatch(kind::test))
                .map(kind -> IntStream.range(0, topology.nodeCount())
                        .filter(kind)
                        .boxed()
                        .toList())
                .filter(nodes -> nodes.size() == summary.nodes()
                        || (nodes.size() == topology.nodeCount() && nodes.size() < summary.nodes()))
                .filter(nodes -> nodes.stream().flatMapToInt(topology::links).count() <= summary.ports())
                .distinct()
                .toList();
        return fitting.size() == 1 ? fitting.get(0) : List.of();
    }

    /** @param read the registers of this checked port that have a value already */
    void forEach(ErrorReport.Summary summary, PortId port, BitSet read, ObjLongConsumer<Register> action) {
        summary.thresholds().forEach((counter, threshold) -> {
            if (has(read, counter) || (threshold != 0 && counter == Counter.XMIT_WAIT)) {
                return;
            }
            BitSet listed = threshold == 0
                    ? listedOnNode.getOrDefault(port.guid(), NONE)
                    : listedOnPort.getOrDefault(port, NONE);
            // A device without a wait counter is left out like one that never waited.
            if (has(listed, counter) || (threshold == 0 && counter != Counter.XMIT_WAIT)) {
                action.accept(listed.get(counter.extended().code()) ? counter.extended() : counter.basic(), threshold);
            }
        });
    }

    private static boolean has(BitSet registers, Counter counter) {
        return registers.get(counter.basic().code())
                || registers.get(counter.extended().code());
    }
}
