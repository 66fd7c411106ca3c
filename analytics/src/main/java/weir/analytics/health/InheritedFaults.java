package weir.analytics.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.Topology;

/**
 * The faults that held when Weir last watched. The sweeps that first showed them may be gone, as when a switch died
 * weeks ago, so each holds until a later sweep shows that it is over.
 */
final class InheritedFaults {
    private final List<FaultSpan> spans;
    private final long flapHoldNanos;
    private final KnownCables cables;
    private final PortResponses responses;

    /** Nodes that were seen without an active cable. They are back with their cables, whether or not they are read. */
    private final Set<Guid> uncabled = new HashSet<>();

    InheritedFaults(List<FaultSpan> spans, Duration flapHold, KnownCables cables, PortResponses responses) {
        this.spans = new ArrayList<>(spans);
        this.cables = cables;
        this.responses = responses;
        flapHoldNanos = flapHold.toNanos();
    }

    void report(SweepContext sweep, Consumer<Fault> faults) {
        long now = sweep.wallNanos();
        for (Iterator<FaultSpan> all = spans.iterator(); all.hasNext(); ) {
            FaultSpan span = all.next();
            Fault fault = span.worst();
            if (now < span.endNanos()) {
                continue;
            }
            boolean holds = sweep.topology().nodeCount() == 0 || holds(fault, sweep);
            if (now == span.endNanos() || (holds && fault.kind() == Fault.Kind.FLAPPING)) {
                faults.accept(fault);
            } else if (holds) {
                faults.accept(fault.during(fault.firstNanos(), now));
            } else {
                all.remove();
            }
        }
    }

    /** For a cable whose downs up to then no longer count. */
    void forgive(PortId port, long nanos) {
        spans.removeIf(span -> span.worst().kind() == Fault.Kind.FLAPPING
                && span.worst().ports().contains(port)
                && span.worst().firstNanos() <= nanos);
    }

    boolean isDown(Guid node) {
        return spans.stream()
                .map(FaultSpan::worst)
                .anyMatch(fault -> fault.kind() == Fault.Kind.SWITCH_DOWN
                        && fault.port().guid().equals(node));
    }

    private boolean holds(Fault fault, SweepContext sweep) {
        Topology topology = sweep.topology();
        int link = topology.link(fault.port());
        boolean isUp = link != Topology.ABSENT && !cables.isGone(link);
        boolean isRecent = sweep.wallNanos() - fault.firstNanos() < KnownCables.MEMORY_NANOS;
        return switch (fault.kind()) {
            case SWITCH_DOWN, SWITCH_SILENT, HOST_DOWN -> isAway(fault.port().guid(), topology, isRecent);
            case VANISHED -> link == Topology.ABSENT && isRecent;
            case DEGRADED -> isUp && topology.gbps(link) == fault.figures().gbps();
            case FLAPPING -> sweep.wallNanos() - fault.lastNanos() < flapHoldNanos;
            default -> false;
        };
    }

    private boolean isAway(Guid guid, Topology topology, boolean isRecent) {
        int node = topology.indexOf(guid);
        if (node == Topology.ABSENT || topology.links(node).allMatch(cables::isGone)) {
            uncabled.add(guid);
            return isRecent;
        }
        return !uncabled.contains(guid)
                && topology.links(node)
                        .noneMatch(link -> responses.everAnswered(link) && responses.missedSweeps(link) == 0);
    }
}
