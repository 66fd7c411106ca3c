package weir.monitor.history;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Gap;
import weir.analytics.frame.PeakedFrame;
import weir.fabric.PortId;
import weir.fabric.topology.Topology;
import weir.store.Resolution;

/**
 * One link over a period.
 *
 * @param loads has the link's figures: its means over the period, or those of the moment that was asked about
 * @param resolution of the longest points, or none if all come from sweeps
 */
public record LinkHistory(Frame loads, List<Point> points, Optional<Resolution> resolution) {
    /**
     * The time between two sweeps, or a minute or an hour with the highest figures of any frame in it. Unknown shares are NaN.
     *
     * @param gap why the utilization is unknown, else why the stall is
     */
    public record Point(
            long startNanos,
            long endNanos,
            double utilization,
            double stall,
            double marked,
            double peakUtilization,
            double peakStall,
            double peakMarked,
            @Nullable Gap gap) {
        static Point missed(long startNanos, long endNanos) {
            double none = Double.NaN;
            return new Point(startNanos, endNanos, none, none, none, none, none, none, Gap.MISSED);
        }

        static Point of(PeakedFrame peaked, PortId port, long startNanos) {
            Frame frame = peaked.mean();
            int link = frame.topology().link(port);
            if (link == Topology.ABSENT) {
                return missed(startNanos, frame.endNanos());
            }
            Gap gap = frame.utilization()
                    .gap(link)
                    .or(() -> frame.stall().gap(link))
                    .orElse(null);
            return new Point(
                    startNanos,
                    frame.endNanos(),
                    frame.utilization().get(link),
                    frame.stall().get(link),
                    frame.marked().get(link),
                    peaked.peakUtilization().get(link),
                    peaked.peakStall().get(link),
                    peaked.peakMarked().get(link),
                    gap);
        }
    }
}
