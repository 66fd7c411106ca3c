package weir.ingest.agents;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import weir.fabric.PortId;
import weir.fabric.counters.Register;

/**
 * Whom to ask for the counters of congestion control: a switch for PortXmitConCtrl, an adapter for PortRcvConCtrl. No
 * capability mask promises them, and they cost a request for each port, so they are tried first. Safe for several threads.
 *
 * <p>A model is tried at the one agent that gave its {@linkplain Ticks Tick}, which runs no subnet manager. Once that has
 * answered, each agent of the model is asked for one port now and then. Only when a counter has been seen above zero is
 * congestion control in use; from then on every port is read in every sweep. Until then nothing is kept, since a chip
 * that answers with zeros may not count at all.
 */
public final class CongestionCounters {
    /** So many sweeps pass between two looks at an agent, while no counter has moved. */
    private static final int SWEEPS_A_LOOK = 6;

    private static final int MOST_FAILURES = 3;

    private final Ticks ticks;
    private final Set<Ticks.Model> offering = ConcurrentHashMap.newKeySet();
    private final Map<PortId, Integer> failures = new ConcurrentHashMap<>();
    private final AtomicInteger turn = new AtomicInteger();
    private volatile boolean inUse;

    public CongestionCounters(Ticks ticks) {
        this.ticks = ticks;
    }

    /** Called between sweeps. */
    public void nextSweep() {
        turn.incrementAndGet();
    }

    public List<Integer> portsToAsk(Agent agent) {
        boolean offered = offering.contains(Ticks.Model.of(agent));
        if (!(offered || ticks.cameFrom(agent)) || failures.getOrDefault(agent.id(), 0) >= MOST_FAILURES) {
            return List.of();
        }
        List<Integer> ports = List.copyOf(agent.ports().keySet());
        if (offered && inUse) {
            return ports;
        }
        // Agents take turns, so that no sweep is longer than the others.
        int phase = turn.get() + agent.lid().value();
        return offered && Math.floorMod(phase, SWEEPS_A_LOOK) != 0
                ? List.of()
                : List.of(ports.get(Math.floorMod(phase / SWEEPS_A_LOOK, ports.size())));
    }

    /** Notes the answers by port, once it is certain who gave them, and returns those that belong in the sweep. */
    public Map<Integer, Map<Register, Long>> asked(Agent agent, Map<Integer, Map<Register, Long>> answers) {
        if (!answers.isEmpty()) {
            offering.add(Ticks.Model.of(agent));
            failures.remove(agent.id());
        } else {
            failures.merge(agent.id(), 1, Integer::sum);
        }
        if (!inUse
                && answers.values().stream()
                        .flatMap(port -> port.values().stream())
                        .anyMatch(value -> value != 0)) {
            inUse = true;
        }
        return inUse ? answers : Map.of();
    }

    public boolean areInUse() {
        return inUse;
    }

    /** Under a new topology, those that did not answer may be asked again. */
    public void renew() {
        failures.clear();
    }
}
