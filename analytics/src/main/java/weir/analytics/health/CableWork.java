package weir.analytics.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import weir.analytics.Finding.Severity;
import weir.fabric.PortId;
import weir.fabric.topology.Topology;

/**
 * Tells a technician's work from a cable's own trouble, by the operator's marks and by what Weir itself has advised.
 * Both ends of a cable are noted alike.
 */
final class CableWork {
    /** Each end is pulled once, and perhaps once more. A cable that goes down more often flaps by itself. */
    private static final int DOWNS_OF_A_RESEAT = 4;

    /** For so long advice is still acted on after its fault has ended, and a cable may then be out of its port. */
    private static final long VISIT_NANOS = Duration.ofMinutes(15).toNanos();

    /** A cable that comes back sooner did so by itself. */
    private static final long WALK_NANOS = Duration.ofMinutes(5).toNanos();

    private static final long SETTLING_NANOS = CableMark.SETTLING.toNanos();

    private static final Set<Fault.Kind> MADE_BY_HAND = EnumSet.of(
            Fault.Kind.FLAPPING, Fault.Kind.VANISHED, Fault.Kind.INACTIVE, Fault.Kind.DEGRADED, Fault.Kind.DISCARDS);

    /** The time in which a reseat is to be expected, on the scene's clock. */
    private record Expected(long from, long until) {
        Expected and(Expected later) {
            return new Expected(from, later.until);
        }
    }

    private final long holdNanos;
    private final KnownCables cables;
    private final Set<CableMark> followed = new HashSet<>();
    private final Map<PortId, CableMark.Work> marked = new HashMap<>();
    private final Map<PortId, Long> forgivenUntil = new HashMap<>();
    private final Set<PortId> settling = new HashSet<>();
    private final Map<PortId, Expected> expected = new HashMap<>();

    CableWork(Duration flapHold, KnownCables cables) {
        holdNanos = flapHold.toNanos();
        this.cables = cables;
    }

    /**
     * Follows the marks that have come due.
     *
     * @return those of them that forgive the cable's downs so far
     */
    List<CableMark> follow(SweepContext scene, List<CableMark> marks) {
        List<CableMark> forgiving = new ArrayList<>();
        for (CableMark mark : marks) {
            if (mark.nanos() < scene.wallNanos() && followed.add(mark)) {
                if (mark.work() == CableMark.Work.DONE
                        || (isOutOfService(mark.end()) && mark.work() != CableMark.Work.OUT_OF_SERVICE)) {
                    forgiving.add(mark);
                    long left = mark.work() == CableMark.Work.DONE
                            ? Math.max(0, mark.nanos() + SETTLING_NANOS - scene.wallNanos())
                            : 0;
                    Stream.of(mark.end(), mark.peer()).forEach(end -> forgivenUntil.put(end, scene.clock() + left));
                }
                Stream.of(mark.end(), mark.peer()).forEach(end -> note(end, mark.work()));
            }
        }
        settling.stream()
                .filter(end -> isGone(scene.topology(), end))
                .forEach(end -> forgivenUntil.put(end, scene.clock() + SETTLING_NANOS));
        settling.removeIf(end -> forgivenUntil.getOrDefault(end, 0L) <= scene.clock());
        forgivenUntil.values().removeIf(until -> scene.clock() - until > holdNanos);
        expected.values().removeIf(time -> scene.clock() - time.until() > holdNanos);
        return forgiving;
    }

    private void note(PortId end, CableMark.Work work) {
        settling.remove(end);
        marked.remove(end);
        switch (work) {
            case DONE -> {
                settling.add(end);
                expected.remove(end);
            }
            case EXPECTED, OUT_OF_SERVICE -> marked.put(end, work);
            case NONE -> {}
        }
    }

    /** Takes a sweep's faults. Those that are cured by reseating make a technician's visit likely. */
    void expectVisits(SweepContext scene, List<Fault> faults) {
        Expected soon = new Expected(scene.clock(), scene.clock() + VISIT_NANOS);
        marked.keySet().forEach(end -> expected.merge(end, soon, Expected::and));
        for (Fault fault : faults) {
            boolean advises = switch (fault.kind()) {
                // Its own downs cannot be told from a reseat's.
                case FLAPPING -> false;
                case VANISHED -> scene.wallNanos() - fault.firstNanos() >= WALK_NANOS;
                default -> true;
            };
            if (advises && fault.blamesCable()) {
                fault.ports().forEach(end -> expected.merge(end, soon, Expected::and));
            }
        }
    }

    /** Whether what a port has counted since that time may stem from before a repair, or from the repair itself. */
    boolean isForgiven(PortId port, long fromClock) {
        return fromClock < forgivenUntil.getOrDefault(port, Long.MIN_VALUE);
    }

    /** The downs that count against the cable. One that is known to flap gets no allowance for a reseat. */
    CounterRises ownDowns(PortId port, CounterRises downs, boolean flaps) {
        CounterRises unforgiven = downs.without(down -> isForgiven(port, down.from()));
        Expected visit = expected.get(port);
        if (visit == null || flaps) {
            return unforgiven;
        }
        CounterRises own = unforgiven.without(down -> down.to() > visit.from() && down.from() < visit.until());
        return unforgiven.total() - own.total() <= DOWNS_OF_A_RESEAT ? own : unforgiven;
    }

    /** The fault, as no more than worth knowing if work on the cable explains it. */
    Fault review(SweepContext scene, Fault fault) {
        PortId port = fault.port();
        boolean explained = MADE_BY_HAND.contains(fault.kind())
                && (isOutOfService(port)
                        || settling.contains(port)
                        || (fault.kind() != Fault.Kind.FLAPPING && wasJustPulled(scene, port)));
        return explained ? fault.at(Severity.INFO) : fault;
    }

    private boolean wasJustPulled(SweepContext scene, PortId port) {
        Expected visit = expected.get(port);
        int link = scene.topology().link(port);
        if (visit == null || link == Topology.ABSENT || !cables.isGone(link)) {
            return false;
        }
        long gone = cables.goneNanos(link, scene.clock());
        long pulled = scene.clock() - gone;
        return gone < VISIT_NANOS && visit.from() < pulled && pulled <= visit.until();
    }

    private boolean isOutOfService(PortId port) {
        return marked.get(port) == CableMark.Work.OUT_OF_SERVICE;
    }

    private boolean isGone(Topology topology, PortId port) {
        int link = topology.link(port);
        return link == Topology.ABSENT || cables.isGone(link);
    }
}
