package weir.ingest.mad;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fabric.sweep.Slot;
import weir.fabric.topology.NodeKind;
import weir.ingest.agents.Agent;

/** What earlier sweeps learnt of one agent, so that it is not asked again. Only confirmed visits add to it. */
final class AgentCache {
    final Agent agent;
    /** The cabled ports, rising. Arrays by port follow this order. */
    final int[] ports;

    final List<Integer> freePorts;

    @Nullable
    Capabilities capabilities;

    /** Whether the last visit found the agent at its LID. */
    boolean confirmed;
    /** Whether the last visit got no reply at all. */
    boolean silent;

    private boolean errorsRead;
    private long errorsReadNanos;

    AgentCache(Agent agent) {
        this.agent = agent;
        ports = agent.ports().keySet().stream().mapToInt(Integer::intValue).toArray();
        freePorts = agent.freePorts();
    }

    /** Whether this is an aggregation node that has never answered. It need not, so its silence is no problem. */
    boolean mayStayMute() {
        return capabilities == null && agent.node().kind() == NodeKind.AGGREGATION_NODE;
    }

    /** Periods are counted on the slots' clock, so that all agents have their errors read in the same sweep. */
    boolean errorsDue(Slot slot, Duration period) {
        return !errorsRead
                || period.isZero()
                || Math.floorDiv(slot.startNanos(), period.toNanos())
                        != Math.floorDiv(errorsReadNanos, period.toNanos());
    }

    void errorsRead(Slot slot) {
        errorsRead = true;
        errorsReadNanos = slot.startNanos();
    }
}
