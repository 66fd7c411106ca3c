package weir.analytics.health;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import weir.analytics.signal.Sign;
import weir.fabric.Guid;
import weir.fabric.counters.Counter;
import weir.fabric.plan.PlannedEnd;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Topology;

/** What only some kinds of fault have. In JSON the fields alone tell these apart, so no two share a field's name. */
@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
@JsonSubTypes({
    @JsonSubTypes.Type(FaultDetail.ErrorLimit.class),
    @JsonSubTypes.Type(FaultDetail.Rates.class),
    @JsonSubTypes.Type(FaultDetail.Counters.class),
    @JsonSubTypes.Type(FaultDetail.State.class),
    @JsonSubTypes.Type(FaultDetail.OtherEnd.class),
    @JsonSubTypes.Type(FaultDetail.Host.class),
    @JsonSubTypes.Type(FaultDetail.Others.class),
    @JsonSubTypes.Type(FaultDetail.Absent.class),
    @JsonSubTypes.Type(FaultDetail.Surroundings.class),
    @JsonSubTypes.Type(FaultDetail.Unmatched.class),
    @JsonSubTypes.Type(FaultDetail.Managers.class),
    @JsonSubTypes.Type(FaultDetail.Changes.class),
    @JsonSubTypes.Type(FaultDetail.FallBack.class),
    @JsonSubTypes.Type(FaultDetail.Aggregators.class),
    @JsonSubTypes.Type(FaultDetail.Signs.class)
})
public sealed interface FaultDetail {
    /**
     * @param leastRate the bit error rate, or on a link of unknown speed the least that it can be
     * @param stopped whether the errors have been absent for longer than chance explains
     */
    record ErrorLimit(double leastRate, double limit, boolean stopped) implements FaultDetail {
        public ErrorLimit(double leastRate, double limit) {
            this(leastRate, limit, false);
        }
    }

    /** Both are written as in {@code 4xHDR} or {@code 200 Gb/s}. */
    record Rates(String rate, String expectedRate, Baseline baseline) implements FaultDetail {}

    /** Where an expected rate comes from. */
    enum Baseline {
        PLAN,
        PAST,
        PEERS,
        BOTH_ENDS
    }

    /** What gives cause for an early warning, at the fault's end and at its peer. */
    record Signs(List<Sign> signs, List<Sign> peerSigns) implements FaultDetail {}

    record Counters(List<Counter> counters) implements FaultDetail {}

    record State(LinkState state) implements FaultDetail {}

    /** Where the cable led before, or should lead. */
    record OtherEnd(CableEnd other) implements FaultDetail {}

    record Host(String host, CableEnd switchPort) implements FaultDetail {}

    /** The switches that fell silent with this one; or the adapters on a dead one that lacks its {@link Surroundings}. */
    record Others(int others) implements FaultDetail {}

    /** What a dead switch was cabled to. */
    record Surroundings(int adapters, List<String> hosts, List<Guid> switches) implements FaultDetail {
        public static Surroundings of(Topology topology, int node, IntFunction<Optional<String>> hostOfNode) {
            int[] far = topology.links(node).map(topology::target).toArray();
            return new Surroundings(
                    (int) Arrays.stream(far).filter(topology::isHost).count(),
                    Arrays.stream(far)
                            .filter(topology::isHost)
                            .mapToObj(hostOfNode)
                            .flatMap(Optional::stream)
                            .distinct()
                            .toList(),
                    Arrays.stream(far)
                            .filter(topology::isSwitch)
                            .distinct()
                            .mapToObj(other -> topology.node(other).guid())
                            .toList());
        }
    }

    /** A planned end whose node is not in the fabric. */
    record Absent(PlannedEnd absent) implements FaultDetail {}

    /** Why the first of the plan's rows could not be checked. */
    record Unmatched(String reason) implements FaultDetail {}

    /** The names of the subnet managers at fault, and of those that stand by. */
    record Managers(List<String> managers, List<String> standbys) implements FaultDetail {}

    /** Changes of the master, or of its routing engine, that followed each other closely, oldest first. */
    record Changes(List<Change> changes) implements FaultDetail {
        Change last() {
            return changes.get(changes.size() - 1);
        }
    }

    /** @param nanos the first sweep that showed it */
    record Change(long nanos, String from, String to) {}

    /** @param engineInForce null if unknown */
    record FallBack(String failedEngine, @Nullable String engineInForce) implements FaultDetail {}

    /** The aggregation nodes that have left, and how many there were with them. */
    record Aggregators(List<Aggregator> gone, int total) implements FaultDetail {}

    record Aggregator(Guid node, Guid switchGuid, String switchName) {}
}
