package weir.analytics.jobs;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Window;
import weir.fabric.Nanos;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;

/**
 * A job on the fabric during a window.
 *
 * @param hosts for each host that matched, in the scheduler's order, the links that leave its adapters, by rail
 * @param frames the frames of the window in which it ran for most of the time, or failing those at all
 */
public record PlacedJob(Job job, List<int[]> hosts, BitSet frames) {
    /** Every job that ran in the window, in the order in which they appear. */
    public static List<PlacedJob> in(Window window, Hosts hosts) {
        return new Placer(hosts).jobsIn(window);
    }

    public static boolean ranIn(Job job, Frame frame) {
        return job.ranBetween(Nanos.toInstant(frame.startNanos()), Nanos.toInstant(frame.endNanos()));
    }

    /** Without the frames that it shares with whatever had its hosts before or after, unless it has no others. */
    public PlacedJob inWholeFrames(Window window) {
        return covering(1, window);
    }

    PlacedJob covering(double share, Window window) {
        BitSet kept = new BitSet();
        frames.stream().forEach(index -> {
            Frame frame = window.frames().get(index);
            kept.set(index, job.shareOf(frame.startNanos(), frame.endNanos()) >= share);
        });
        return kept.isEmpty() ? this : new PlacedJob(job, hosts, kept);
    }

    /** The mean of a figure of each frame, over the time in which it ran. */
    public double average(Window window, IntToDoubleFunction ofFrame) {
        return window.average(frame -> frames.get(frame) ? ofFrame.applyAsDouble(frame) : 0)
                / window.average(frame -> frames.get(frame) ? 1 : 0);
    }

    /** The links that leave all its adapters. */
    public IntStream links() {
        return hosts.stream().flatMapToInt(Arrays::stream);
    }
}
