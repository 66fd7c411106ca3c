package weir.guard;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Topology;

/** Keeps routes off a link that has just come back, for twice as long after each further flap. */
final class Dampening {
    private static final Duration FIRST_WAIT = Duration.ofSeconds(4);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);
    private static final Duration FORGIVEN_AFTER = Duration.ofHours(1);

    /** @param downNanos when it was last seen to be down */
    private record Flaps(Duration upTimeNeeded, long downNanos) {}

    private final Map<PortId, Flaps> flaps = new HashMap<>();
    private Topology last = Topology.EMPTY;

    synchronized void note(Topology now, long nanos) {
        flaps.values().removeIf(known -> nanos - known.downNanos() > FORGIVEN_AFTER.toNanos());
        flaps.replaceAll((port, known) -> now.link(port) == Topology.ABSENT || last.link(port) == Topology.ABSENT
                ? new Flaps(known.upTimeNeeded(), nanos)
                : known);
        for (Cable cable : last.cables()) {
            // The links of a switch that has gone are not at fault.
            if (now.link(cable.a()) == Topology.ABSENT && isSwitch(now, cable.a()) && isSwitch(now, cable.b())) {
                Flaps before = flaps.get(cable.a());
                Duration wait =
                        before == null ? FIRST_WAIT : before.upTimeNeeded().multipliedBy(2);
                flaps.put(cable.a(), new Flaps(wait.compareTo(LONGEST_WAIT) < 0 ? wait : LONGEST_WAIT, nanos));
            }
        }
        last = now;
    }

    /** One end of each link that is up but not yet trusted. */
    synchronized Set<PortId> suppressed(long nanos) {
        return flaps.entrySet().stream()
                .filter(each -> last.link(each.getKey()) != Topology.ABSENT
                        && nanos - each.getValue().downNanos()
                                < each.getValue().upTimeNeeded().toNanos())
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static boolean isSwitch(Topology topology, PortId port) {
        int node = topology.indexOf(port.guid());
        return node != Topology.ABSENT && topology.isSwitch(node);
    }
}
