package weir.analytics.load;

import java.util.OptionalInt;
import weir.analytics.frame.Frame;
import weir.fabric.counters.Readings;
import weir.fabric.counters.WaitUnit;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

/**
 * A whole fabric over one frame, in a few figures. Unknown ones are NaN.
 *
 * <p>A flow is carried by every link of its path, and stalls every link behind the one that blocks it. So both are
 * counted once, where traffic enters: at the adapters. Where most adapters' wait counters are not read, the one link
 * that waited most stands in for the rest, which counts no flow twice but misses all other congestion trees.
 *
 * @param trafficGbps what the adapters sent
 * @param waitGbps what could have been sent in the time spent waiting, by each port's own wait unit
 * @param waitCountGbps the same, if a count of waiting were one byte on every port
 */
public record FrameTotal(
        long startNanos,
        long endNanos,
        double trafficGbps,
        double waitGbps,
        double waitCountGbps,
        boolean waitAtAdapters,
        int portsRead,
        int ports) {
    /** A frame of more slots than this bridges time in which nobody swept, and stands only for its last slot. */
    private static final int MAX_SLOTS = 3;

    /**
     * Takes time linear in the number of ports.
     *
     * @param sweep the one that ended the frame
     * @param framedWith the wait unit that overrode the ports' own when the frame was made
     */
    public static FrameTotal of(Sweep sweep, Frame frame, OptionalInt framedWith) {
        Topology topology = frame.topology();
        Readings readings = sweep.readings();
        Waiting atAdapters = new Waiting();
        Waiting worst = new Waiting();
        int portsRead = 0;
        int withRate = 0;
        for (int row = 0; row < readings.size(); row++) {
            int link = topology.link(readings.portId(row));
            if (link == Topology.ABSENT) {
                continue;
            }
            portsRead++;
            withRate += frame.utilization().isKnown(link) ? 1 : 0;
            if (frame.stall().isKnown(link)) {
                int reported = readings.waitBytes(row);
                int ownUnit = WaitUnit.of(topology, link, reported);
                double countShare = frame.stall().asCounted(link) / framedWith.orElse(ownUnit);
                double share = reported > 0
                        ? countShare * ownUnit
                        : WaitUnit.bounded(
                                countShare * ownUnit, frame.utilization().get(link));
                double gbps = topology.gbps(link);
                worst.raise(share * gbps, countShare * gbps);
                if (leavesAdapter(topology, link)) {
                    atAdapters.add(share * gbps, countShare * gbps);
                }
            }
        }

        int adapterPorts = 0;
        int sending = 0;
        double traffic = 0;
        for (int link = 0; link < topology.linkCount(); link++) {
            if (leavesAdapter(topology, link)) {
                adapterPorts++;
                sending += frame.utilization().isKnown(link) ? 1 : 0;
                traffic += frame.gbpsOrZero(link);
            }
        }

        // When counters are cleared only idle ports keep a figure, and their sum would pass for a quiet fabric.
        boolean hasTraffic = sending > 0 && 2 * withRate > portsRead;
        boolean adaptersTell = 2 * atAdapters.links > adapterPorts;
        Waiting waiting = adaptersTell ? atAdapters : worst;
        boolean hasWaiting = adaptersTell || 2 * worst.links > portsRead;
        long slot = sweep.slot().lengthNanos();
        boolean afterSilence = frame.endNanos() - frame.startNanos() > MAX_SLOTS * slot;
        return new FrameTotal(
                afterSilence ? frame.endNanos() - slot : frame.startNanos(),
                frame.endNanos(),
                hasTraffic ? traffic : Double.NaN,
                hasWaiting ? waiting.gbps : Double.NaN,
                hasWaiting ? waiting.countGbps : Double.NaN,
                adaptersTell,
                portsRead,
                topology.linkCount());
    }

    private static boolean leavesAdapter(Topology topology, int link) {
        return !topology.isSwitch(topology.source(link));
    }

    private static final class Waiting {
        private int links;
        private double gbps;
        private double countGbps;

        void add(double linkGbps, double linkCountGbps) {
            links++;
            gbps += linkGbps;
            countGbps += linkCountGbps;
        }

        void raise(double linkGbps, double linkCountGbps) {
            links++;
            gbps = Math.max(gbps, linkGbps);
            countGbps = Math.max(countGbps, linkCountGbps);
        }
    }
}
