package weir.analytics.health;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding.Severity;
import weir.fabric.PortId;
import weir.fabric.topology.Topology;

/**
 * Finds cables that now lead elsewhere. A new node in the place of one that is gone is a replacement, not a move. Where
 * the plan covers a port, the plan judges it instead.
 */
final class MovedCables {
    private record Move(Fault fault, PortId from, PortId to, long clock) {}

    private final long holdNanos;
    private final Map<PortId, Move> moves = new HashMap<>();

    MovedCables(Duration hold) {
        holdNanos = hold.toNanos();
    }

    void compare(SweepContext before, SweepContext scene) {
        Topology now = scene.topology();
        Map<PortId, Move> earlier = Map.copyOf(moves);
        moves.entrySet().removeIf(move -> !move.getValue().to().equals(peer(now, move.getKey())));
        for (int link = 0; link < now.linkCount(); link++) {
            // The adapter's end comes first: it is the host that was plugged in elsewhere.
            if (!scene.isStableEnd(link) && !note(before, scene, link, earlier)) {
                note(before, scene, now.reverse(link), earlier);
            }
        }
    }

    /** Whether this end had a cable to another port before. */
    private boolean note(SweepContext before, SweepContext scene, int link, Map<PortId, Move> earlier) {
        Topology now = scene.topology();
        PortId port = now.portId(link);
        PortId to = now.portId(now.reverse(link));
        PortId from = peer(before.topology(), port);
        if (from == null || from.equals(to)) {
            return false;
        }
        boolean replaced =
                now.indexOf(from.guid()) == Topology.ABSENT && before.topology().indexOf(to.guid()) == Topology.ABSENT;
        Move last = earlier.get(port);
        boolean movedBack = last != null && last.from().equals(to);
        if (!replaced
                && !movedBack
                && !scene.racks().plans(port)
                && !scene.racks().plans(to)) {
            Fault fault = scene.onCable(
                    Fault.Kind.MOVED,
                    link,
                    Severity.WARNING,
                    Fault.Figures.NONE,
                    new FaultDetail.OtherEnd(before.end(from)));
            moves.put(port, new Move(fault, from, to, scene.clock()));
        }
        return true;
    }

    static @Nullable PortId peer(Topology topology, PortId port) {
        int link = topology.link(port);
        return link == Topology.ABSENT ? null : topology.portId(topology.reverse(link));
    }

    void report(SweepContext scene, Consumer<Fault> faults) {
        moves.values().removeIf(move -> scene.clock() - move.clock() >= holdNanos);
        moves.values().forEach(move -> faults.accept(move.fault()));
    }
}
