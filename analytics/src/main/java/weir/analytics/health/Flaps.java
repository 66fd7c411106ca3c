package weir.analytics.health;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import weir.analytics.Finding.Severity;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.topology.Topology;

/**
 * Finds links that keep going down. It counts each end's downs over the hold time, and takes off those that a restart
 * or {@linkplain CableWork work on the cable} explains. A host has restarted if its counters were cleared or all its cables went down together. A switch has
 * restarted if most of its inter-switch links (ISLs) went down together: a clearing alone is only someone's tool.
 */
final class Flaps {
    /** The longest that a node takes to restart. */
    static final long RESTART_NANOS = Duration.ofMinutes(15).toNanos();

    /** The ends of cables that fail together are read within this time of each other. */
    private static final long TOGETHER_NANOS = Duration.ofSeconds(30).toNanos();

    /** Power off, firmware, network boot and driver may each take the link down. */
    private static final int DOWNS_PER_RESTART = 4;

    private static final int ENOUGH = 2;

    /** A host that reloads its driver takes the link down twice, and need not clear anything. */
    private static final int ENOUGH_FACING_A_HOST = 3;

    /** More than two plain reboots, for a far end that cannot be asked. */
    private static final int ENOUGH_UNCONFIRMED = 5;

    private record Held(Fault fault, long lastDown) {}

    private final long holdNanos;
    private final ErrorTrack downs;
    private final PortResponses presence;
    private final CableWork work;
    private final Map<PortId, Held> held = new HashMap<>();

    Flaps(Duration hold, ErrorTrack downs, PortResponses presence, CableWork work) {
        this.work = work;
        this.holdNanos = hold.toNanos();
        this.downs = downs;
        this.presence = presence;
    }

    void report(SweepContext scene, Consumer<Fault> faults) {
        downs.risen().forEach(link -> judge(scene, link));
        held.values().removeIf(flap -> scene.clock() - flap.lastDown() >= holdNanos);
        held.values().forEach(flap -> faults.accept(flap.fault()));
    }

    /** For a cable whose downs so far no longer count. */
    void forgive(PortId port) {
        held.remove(port);
    }

    private void judge(SweepContext scene, int link) {
        PortId port = scene.topology().portId(link);
        Held before = held.get(port);
        CounterRises tally = work.ownDowns(port, downs.tally(link).orElseThrow(), before != null);
        if (tally.total() < ENOUGH || scene.clock() - tally.last().to() > RESTART_NANOS) {
            return;
        }
        long lastDown = tally.last().to();
        if (before != null && before.lastDown() == lastDown) {
            return;
        }
        int enough = enough(scene.topology(), link, lastDown);
        if (tally.total() < enough && before == null) {
            return;
        }
        long count = tally.total() - explained(scene, link, tally);
        if (count >= (before == null ? enough : 1)) {
            int far = scene.topology().reverse(link);
            boolean farCountsToo = downs.tally(far).map(CounterRises::total).orElse(0L) >= ENOUGH;
            long covered = downs.coveredNanos(link, tally, scene.clock());
            Fault fault = scene.onCable(
                    Fault.Kind.FLAPPING,
                    farCountsToo && !scene.isStableEnd(link) ? far : link,
                    Severity.CRITICAL,
                    Fault.Figures.counted((double) count, Nanos.toSeconds(covered)),
                    null);
            held.put(
                    port,
                    new Held(
                            fault.during(tally.first().wallNanos(), tally.last().wallNanos()), lastDown));
        }
    }

    private int enough(Topology topology, int link, long lastDown) {
        int far = topology.reverse(link);
        boolean answeredSince = presence.answeredAt(far) >= lastDown;
        if (topology.isSwitch(topology.target(link))) {
            return answeredSince || !presence.everAnswered(far) ? ENOUGH : ENOUGH_UNCONFIRMED;
        }
        return answeredSince ? ENOUGH_FACING_A_HOST : ENOUGH_UNCONFIRMED;
    }

    private long explained(SweepContext scene, int link, CounterRises tally) {
        return Math.min(
                tally.total(),
                explainedBy(scene, scene.topology().reverse(link), tally, DOWNS_PER_RESTART)
                        + explainedBy(scene, link, tally, 1));
    }

    /** How many of the downs are due to restarts of the node at which this link starts. */
    private long explainedBy(SweepContext scene, int link, CounterRises tally, int downsPerRestart) {
        int node = scene.topology().source(link);
        long explained = 0;
        long nearAClearing = 0;
        for (CounterRises.Rise down : tally.rises()) {
            boolean cleared = presence.clearingsNear(link, down.from(), down.to(), RESTART_NANOS) > 0;
            if (scene.topology().isSwitch(node)) {
                boolean restarted = lostMostIsls(scene.topology(), node, down.from(), down.to(), cleared ? 1 : 2);
                explained += restarted ? Math.min(down.count(), DOWNS_PER_RESTART) : 0;
            } else if (lostEveryCable(scene, node, down)) {
                explained += down.count();
            } else if (cleared) {
                nearAClearing += down.count();
            }
        }
        long restarts =
                presence.clearingsNear(link, tally.first().from(), tally.last().to(), RESTART_NANOS);
        return explained + Math.min(nearAClearing, restarts * downsPerRestart);
    }

    /** Whether its neighbours saw most of the switch's ISLs, and at least so many, go down in this time. */
    boolean lostMostIsls(Topology topology, int node, long start, long end, int atLeast) {
        int isls = 0;
        int lost = 0;
        for (int link = topology.firstLink(node); link < topology.endLink(node); link++) {
            if (topology.isTrunk(link)) {
                isls++;
                lost += downs.roseNear(topology.reverse(link), start, end, TOGETHER_NANOS) ? 1 : 0;
            }
        }
        return lost >= atLeast && 2 * lost > isls;
    }

    private boolean lostEveryCable(SweepContext scene, int adapter, CounterRises.Rise down) {
        int[] links = scene.linksOfHost(adapter);
        return links.length > 1
                && !scene.planes().areOneCable(links)
                && Arrays.stream(links)
                        .map(scene.topology()::reverse)
                        .allMatch(link -> downs.roseNear(link, down.from(), down.to(), TOGETHER_NANOS));
    }

    /** Whether the cable has gone down since that time or just before, which makes errors and discards of its own. */
    boolean disturbedSince(SweepContext scene, int link, long clock) {
        return downs.roseNear(link, clock, scene.clock(), TOGETHER_NANOS)
                || downs.roseNear(scene.topology().reverse(link), clock, scene.clock(), TOGETHER_NANOS);
    }
}
