package weir.json.analysis;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.health.FaultDetail;
import weir.analytics.health.ManagementText;
import weir.fabric.Nanos;
import weir.fabric.management.Management;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;
import weir.json.topology.ManagerJson;
import weir.monitor.query.ManagedSubnet;

/**
 * A fabric's subnet managers, routing engine and SHARP aggregation nodes.
 *
 * @param time of the sweep that told this
 * @param sentence the state in words
 * @param master null unless there is exactly one
 * @param standbys how many answer; null if unknown
 * @param managers all that are known, masters first
 * @param countedAt when the activity counts were read, which is every ten minutes while nothing changes
 * @param faults those of the managers and of SHARP
 */
public record SubnetManagerJson(
        Instant time,
        Management.Mastery state,
        String sentence,
        @Nullable ManagerJson master,
        @Nullable Integer standbys,
        List<ManagerJson> managers,
        @Nullable Instant countedAt,
        EngineJson engine,
        AggregationJson aggregationNodes,
        List<FaultJson> faults) {
    public static SubnetManagerJson of(ManagedSubnet subnet) {
        Management known = subnet.management();
        Topology topology = subnet.topology();
        return new SubnetManagerJson(
                Nanos.toInstant(subnet.sweepNanos()),
                known.mastery(),
                ManagementText.state(known, topology),
                known.masters().size() == 1 ? ManagerJson.of(known.masters().get(0), topology) : null,
                known.complete() || !known.standbys().isEmpty()
                        ? known.standbys().size()
                        : null,
                Stream.concat(known.masters().stream(), known.managers().stream())
                        .distinct()
                        .map(manager -> ManagerJson.of(manager, topology))
                        .toList(),
                known.countedNanos() == 0 ? null : Nanos.toInstant(known.countedNanos()),
                new EngineJson(
                        known.engine().inForce(),
                        known.engine().configured(),
                        known.engine().fellBackFrom().orElse(null)),
                AggregationJson.of(subnet),
                subnet.faults().stream()
                        .map(fault -> FaultJson.of(fault, List.of()))
                        .toList());
    }

    /**
     * @param inForce null if unknown
     * @param configured the engines that the master tries in turn; empty if unknown, or left to its default
     * @param fellBackFrom the engine that should be in force, and has failed
     */
    public record EngineJson(
            @Nullable String inForce,
            List<String> configured,
            @Nullable String fellBackFrom) {}

    /** @param gone those that have left switches which are still there; in a period, the most at one time */
    public record AggregationJson(int present, int gone) {
        static AggregationJson of(ManagedSubnet subnet) {
            Topology topology = subnet.topology();
            long present = IntStream.range(0, topology.nodeCount())
                    .filter(node -> topology.node(node).kind() == NodeKind.AGGREGATION_NODE
                            && topology.endLink(node) > topology.firstLink(node))
                    .count();
            int gone = subnet.faults().stream()
                    .mapToInt(fault -> fault.detail() instanceof FaultDetail.Aggregators nodes
                            ? nodes.gone().size()
                            : 0)
                    .sum();
            return new AggregationJson((int) present, gone);
        }
    }
}
