package weir.ingest.perfquery;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import weir.fabric.PortId;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;
import weir.ingest.agents.Agent;
import weir.ingest.agents.CongestionCounters;
import weir.ingest.agents.Ticks;

/** What earlier sweeps learnt of each agent, so that it is not asked again. Safe for several threads. */
final class AgentMemory {
    final Ticks ticks = new Ticks();
    final CongestionCounters congestion = new CongestionCounters(ticks);

    private final Set<PortId> answered = ConcurrentHashMap.newKeySet();
    private final Set<PortId> mute = ConcurrentHashMap.newKeySet();
    private final Set<PortId> doubted = ConcurrentHashMap.newKeySet();

    /** Under a new topology, what was refused may be asked once more. */
    void renew(Topology topology) {
        ticks.renew();
        congestion.renew();
        mute.clear();
        for (Set<PortId> ports : List.of(answered, doubted)) {
            ports.removeIf(port -> topology.indexOf(port.guid()) == Topology.ABSENT);
        }
    }

    /** Whether this is an aggregation node that has never answered. It need not, so its silence is no problem. */
    boolean isMute(Agent agent) {
        return mute.contains(agent.id());
    }

    void asked(Agent agent, boolean gaveAnswer) {
        if (gaveAnswer) {
            answered.add(agent.id());
        } else if (agent.node().kind() == NodeKind.AGGREGATION_NODE && !answered.contains(agent.id())) {
            mute.add(agent.id());
        }
    }

    /** Whether the last check did not find the agent at its LID. */
    boolean isDoubted(Agent agent) {
        return doubted.contains(agent.id());
    }

    void checked(Agent agent, boolean found) {
        if (found) {
            doubted.remove(agent.id());
        } else {
            doubted.add(agent.id());
        }
    }
}
