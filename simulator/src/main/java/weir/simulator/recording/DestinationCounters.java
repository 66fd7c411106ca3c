package weir.simulator.recording;

import java.util.Arrays;
import java.util.stream.IntStream;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.sweep.Slot;
import weir.simulator.flit.Tap;

/** Follows DestC for every pair of routers, at a cost of routers² a reading. */
final class DestinationCounters {
    private final int routers;
    private final long[] totals;
    private final long[] unreportedBytes;
    private final long[] peaks;
    private final long[] tops;
    private final Blueprint blueprint;

    DestinationCounters(Blueprint blueprint) {
        this.blueprint = blueprint;
        routers = blueprint.shape().network().routers();
        totals = new long[routers * routers];
        unreportedBytes = new long[routers * routers];
        peaks = new long[routers];
        tops = new long[routers];
    }

    void read(Tap.Counters counters) {
        for (int router = 0, pair = 0; router < routers; router++) {
            long peak = 0;
            for (int destination = 0; destination < routers; destination++, pair++) {
                long total = counters.entered(router, destination);
                long added = total - totals[pair];
                totals[pair] = total;
                unreportedBytes[pair] += added * blueprint.flitBytes();
                if (destination != router) {
                    peak = Math.max(peak, added);
                    tops[router] = Math.max(tops[router], total);
                }
            }
            peaks[router] += peak;
        }
    }

    /** The flits to each interval's busiest other router, summed over the intervals. */
    long peakFlits(int router) {
        return peaks[router];
    }

    /** The most flits to any one other router since the start. */
    long topFlits(int router) {
        return tops[router];
    }

    /** The traffic since the last report. */
    SwitchTraffic report(Slot span) {
        SwitchTraffic traffic = new SwitchTraffic(
                IntStream.range(0, routers).mapToObj(blueprint::guid).toList(), span, unreportedBytes);
        Arrays.fill(unreportedBytes, 0);
        return traffic;
    }
}
