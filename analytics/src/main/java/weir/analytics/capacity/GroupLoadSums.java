package weir.analytics.capacity;

import weir.analytics.frame.Frame;
import weir.analytics.frame.PeakedFrame;
import weir.analytics.frame.Shares;
import weir.fabric.Nanos;

/** The running sums behind one {@link GroupLoad}. */
final class GroupLoadSums {
    // Shares are floats, in which 0.9 is a little less than as a double.
    private final float threshold;
    private final ShareHistogram histogram = new ShareHistogram();
    private final IntervalUnion saturated = new IntervalUnion();
    private int mostLinks;
    private double linkSeconds;
    private double knownSeconds;
    private double busySeconds;
    private double peak;
    private double stallKnownSeconds;
    private double stalledSeconds;
    private boolean stallEstimated;
    private boolean countsMarks;
    private double packets;
    private double markedPackets;
    private double saturatedLinkSeconds;

    GroupLoadSums(double threshold) {
        this.threshold = (float) threshold;
    }

    void add(PeakedFrame peaked, int[] links) {
        Frame frame = peaked.mean();
        Shares utilization = frame.utilization();
        Shares stall = frame.stall();
        Shares marked = frame.marked();
        double longestSaturated = 0;
        for (int link : links) {
            if (utilization.isKnown(link)) {
                double share = utilization.get(link);
                double seconds = utilization.seconds(link);
                knownSeconds += seconds;
                busySeconds += utilization.unclamped(link) * seconds;
                peak = Math.max(peak, peaked.peakUtilization().get(link));
                histogram.add(share, seconds);
                if (share >= threshold) {
                    saturatedLinkSeconds += seconds;
                    longestSaturated = Math.max(longestSaturated, seconds);
                }
            }
            if (stall.isKnown(link)) {
                stallKnownSeconds += stall.seconds(link);
                stalledSeconds += stall.unclamped(link) * stall.seconds(link);
                stallEstimated |= stall.isEstimated(link);
            }
            if (marked.isKnown(link)) {
                countsMarks = true;
                packets += marked.weight(link);
                markedPackets += marked.unclamped(link) * marked.weight(link);
            }
        }
        if (longestSaturated > 0) {
            // A figure spans its frame, give or take jitter, and after missed sweeps the frames before it too.
            long reach = Math.round(longestSaturated * Nanos.PER_SECOND);
            saturated.add(Math.min(frame.startNanos(), frame.endNanos() - reach), frame.endNanos());
        }
        mostLinks = Math.max(mostLinks, links.length);
        linkSeconds += links.length * frame.seconds();
    }

    GroupLoad result(LinkGroup group) {
        return new GroupLoad(
                group,
                mostLinks,
                share(knownSeconds, linkSeconds),
                share(busySeconds, knownSeconds),
                Math.min(histogram.quantile(0.95), peak),
                ifKnown(peak),
                share(stallKnownSeconds, linkSeconds),
                share(stalledSeconds, stallKnownSeconds),
                stallEstimated,
                countsMarks && packets == 0 ? 0 : share(markedPackets, packets),
                ifKnown(saturatedLinkSeconds),
                ifKnown(Math.min(saturated.seconds(), saturatedLinkSeconds)));
    }

    private double ifKnown(double figure) {
        return knownSeconds > 0 ? figure : Double.NaN;
    }

    private static double share(double part, double whole) {
        return whole > 0 ? Math.min(1, part / whole) : Double.NaN;
    }
}
