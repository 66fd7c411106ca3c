package weir.ingest.agents;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.WaitUnit;
import weir.fabric.topology.Node;

/**
 * The Ticks of a fabric's chips, and whom to ask for them. A Tick belongs to the model of chip, so one answer serves all
 * nodes with that device id. Safe for several threads.
 *
 * <p>A port that runs a subnet manager is never asked. ibsim has no PortSamplesControl and hands the request to the
 * manager, whose preload library then crashes on a class for which it has no agent.
 */
public final class Ticks {
    /** In PortInfo's CapabilityMask. A standby sets it too. */
    private static final int IS_SM = 0x2;
    /** Some models never answer. */
    private static final int MOST_FAILURES = 3;

    /** A node without a device id is a model of its own. */
    record Model(int deviceId, @Nullable Guid only) {
        static Model of(Agent agent) {
            Node node = agent.node();
            return new Model(node.deviceId(), node.deviceId() == 0 ? node.guid() : null);
        }
    }

    private final Map<Model, Integer> known = new ConcurrentHashMap<>();
    private final Set<PortId> givers = ConcurrentHashMap.newKeySet();
    private final Map<Model, Integer> failures = new ConcurrentHashMap<>();
    private final Set<PortId> tried = ConcurrentHashMap.newKeySet();

    /** Whether a port with this CapabilityMask may be sent PortSamplesControl. */
    public static boolean mayAsk(long capabilityMask) {
        return (capabilityMask & IS_SM) == 0;
    }

    public boolean wants(Agent agent) {
        Model model = Model.of(agent);
        return !known.containsKey(model)
                && !tried.contains(agent.id())
                && failures.getOrDefault(model, 0) < MOST_FAILURES;
    }

    /** Notes that the agent may not be asked, which says nothing of its model. */
    public void passOver(Agent agent) {
        tried.add(agent.id());
    }

    /**
     * Notes the answer, once it is certain who gave it.
     *
     * @param tick null if there was none
     */
    public void asked(Agent agent, @Nullable Integer tick) {
        tried.add(agent.id());
        if (tick != null) {
            if (known.put(Model.of(agent), tick) == null) {
                givers.add(agent.id());
            }
        } else {
            failures.merge(Model.of(agent), 1, Integer::sum);
        }
    }

    /** Whether this agent was the first of its model to give a Tick. */
    boolean cameFrom(Agent agent) {
        return givers.contains(agent.id());
    }

    /** The wait unit of one of the agent's cabled ports, or 0 if unknown. */
    public int waitBytes(Agent agent, int port) {
        Integer tick = known.get(Model.of(agent));
        return tick == null
                ? 0
                : WaitUnit.ofTick(
                        tick, Objects.requireNonNull(agent.ports().get(port)).lanes());
    }

    /** Under a new topology, those that gave no Tick may be asked once more. */
    public void renew() {
        tried.clear();
        failures.clear();
    }
}
