package weir.analytics.health;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import weir.analytics.Finding;
import weir.fabric.Guid;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/** Makes one fault of all SHARP aggregation nodes that have left switches which are still there. */
final class LostAggregationNodes {
    private final KnownCables inventory;
    private final List<FaultSpan> inherited;

    /** Those that were gone before a restart, with the time since which. The sweeps that had them may be gone too. */
    private final Map<FaultDetail.Aggregator, Long> goneBefore = new HashMap<>();

    LostAggregationNodes(KnownCables inventory, List<FaultSpan> open) {
        this.inventory = inventory;
        inherited = new ArrayList<>(open.stream()
                .filter(span -> span.worst().kind() == Fault.Kind.AGGREGATION_NODES_GONE)
                .toList());
    }

    /** @param isAway whether a switch is down, or has only just come back */
    void report(SweepContext scene, Predicate<Guid> isAway, Consumer<Fault> faults) {
        Topology topology = scene.topology();
        Map<Guid, FaultDetail.Aggregator> gone = new TreeMap<>();
        stillGone(scene).forEach(node -> gone.put(node.node(), node));
        inventory.gone().filter(inventory::isDown).forEach(link -> {
            Node node = topology.node(topology.source(link));
            Node owner = topology.node(topology.target(link));
            if (node.kind() == NodeKind.AGGREGATION_NODE) {
                gone.put(node.guid(), new FaultDetail.Aggregator(node.guid(), owner.guid(), owner.displayName()));
            }
        });
        gone.values()
                .removeIf(node -> isAway.test(node.switchGuid())
                        || topology.node(node.switchGuid()).isEmpty());
        if (!gone.isEmpty()) {
            long others = topology.nodes().stream()
                    .filter(node -> node.kind() == NodeKind.AGGREGATION_NODE && !gone.containsKey(node.guid()))
                    .count();
            faults.accept(scene.onFabric(
                    Fault.Kind.AGGREGATION_NODES_GONE,
                    Finding.Severity.WARNING,
                    gone.size(),
                    new FaultDetail.Aggregators(List.copyOf(gone.values()), gone.size() + (int) others)));
        }
    }

    private Set<FaultDetail.Aggregator> stillGone(SweepContext scene) {
        long now = scene.wallNanos();
        for (FaultSpan span : inherited) {
            if (now >= span.endNanos() && span.worst().detail() instanceof FaultDetail.Aggregators nodes) {
                nodes.gone().forEach(node -> goneBefore.put(node, span.worst().firstNanos()));
            }
        }
        inherited.removeIf(span -> now >= span.endNanos());
        goneBefore.values().removeIf(since -> now - since >= KnownCables.MEMORY_NANOS);
        goneBefore.keySet().removeIf(node -> isCabled(scene.topology(), node.node()));
        return goneBefore.keySet();
    }

    private boolean isCabled(Topology topology, Guid guid) {
        int node = topology.indexOf(guid);
        return node != Topology.ABSENT && !topology.links(node).allMatch(inventory::isDown);
    }
}
