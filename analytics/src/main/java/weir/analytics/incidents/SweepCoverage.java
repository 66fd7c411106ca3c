package weir.analytics.incidents;

import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Gap;
import weir.fabric.PortId;
import weir.fabric.topology.Topology;

/** Judges where in a frame the lack of a finding means that nothing is wrong, rather than that nothing was read. */
final class SweepCoverage {
    private double bestShareRead;

    /** Call it for each of a fabric's sweeps in turn. */
    Predicate<PortId> of(@Nullable Frame frame) {
        // What belongs to the whole fabric, such as a guard or a clock, needs no counters.
        return read(frame).or(Finding.WHOLE_FABRIC::equals);
    }

    private Predicate<PortId> read(@Nullable Frame frame) {
        if (frame == null || frame.topology().linkCount() == 0) {
            return place -> false;
        }
        Topology topology = frame.topology();
        long read = IntStream.range(0, topology.linkCount())
                .filter(link -> isRead(frame, link))
                .count();
        double shareRead = (double) read / topology.linkCount();
        bestShareRead = Math.max(bestShareRead, shareRead);
        // A root shows only through its neighbours, so its own port is not enough.
        if (shareRead < bestShareRead / 2) {
            return place -> false;
        }
        return place -> {
            int node = topology.indexOf(place.guid());
            int link = topology.link(place);
            if (place.port() == 0 && node != Topology.ABSENT) {
                return topology.links(node).anyMatch(own -> isRead(frame, own));
            }
            return link == Topology.ABSENT ? shareRead >= 0.5 : isRead(frame, link);
        };
    }

    private static boolean isRead(Frame frame, int link) {
        return frame.utilization().isKnown(link)
                || frame.utilization().gap(link).orElseThrow() != Gap.MISSED;
    }
}
