package weir.analytics.frame;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.WaitUnit;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

/**
 * Sums frames, or shorter rollups, into one rollup, in time linear in their ports. It starts from frames so that the
 * rules for cleared, stuck and missed counters are those of {@link Framer}, and takes the units out again.
 *
 * <p>Sums are kept by port, so a cable that is gone by the end keeps what it carried. If a link's rate or wait unit
 * changes, its earlier counts are scaled to the new one, which keeps the shares right.
 */
public final class Rolling {
    private final Map<PortId, Port> ports = new HashMap<>();
    private Topology topology = Topology.EMPTY;
    private Port[] byLink = new Port[0];

    /**
     * @param sweep the one that ended the frame
     * @param framedWith the wait unit that overrode the ports' own when the frame was made
     */
    public void add(Sweep sweep, Frame frame, OptionalInt framedWith) {
        adopt(frame.topology());
        Readings readings = sweep.readings();
        int[] reported = new int[byLink.length];
        for (int row = 0; row < readings.size(); row++) {
            int link = topology.link(readings.portId(row));
            if (link != Topology.ABSENT) {
                reported[link] = readings.waitBytes(row);
            }
        }
        for (int link = 0; link < byLink.length; link++) {
            Port port = byLink[link];
            port.setWaitBytes(reported[link]);
            int unit = WaitUnit.of(topology, link, framedWith.orElse(reported[link]));
            port.sent.add(
                    frame.utilization(), link, RolledBlock.fullCountsPerSecond(port.gbps, Counter.BYTES_PER_DATA_WORD));
            port.waited.add(frame.stall(), link, RolledBlock.fullCountsPerSecond(port.gbps, unit));
        }
        for (int figure = 0; figure < Marks.FIGURES; figure++) {
            Shares shares = frame.marks().all().get(figure);
            for (int link = 0; !shares.isNone() && link < byLink.length; link++) {
                byLink[link].marks(figure).add(shares, link);
            }
        }
    }

    /** Adds a part of a shorter rollup. Give those oldest first, and no frames beside them. */
    public void add(RolledBlock block) {
        for (int row = 0; row < block.ports().size(); row++) {
            add(block, row);
        }
    }

    /** Takes from another rollup of the same time only the ports that have no figure here. */
    public void fillFrom(RolledBlock block) {
        for (int row = 0; row < block.ports().size(); row++) {
            Port port = ports.get(block.ports().portId(row));
            if (port == null || (port.sent.seconds == 0 && port.waited.seconds == 0)) {
                add(block, row);
            }
        }
    }

    /** A block for each switch with its adapters. */
    public List<RolledBlock> blocks() {
        Map<Guid, List<Port>> byAnchor = new TreeMap<>();
        ports.values()
                .forEach(port -> byAnchor.computeIfAbsent(port.anchor, first -> new ArrayList<>())
                        .add(port));
        return byAnchor.entrySet().stream()
                .map(group -> block(group.getKey(), group.getValue()))
                .toList();
    }

    private static RolledBlock block(Guid anchor, List<Port> members) {
        members.sort(Comparator.comparing(port -> port.id));
        int markFigures = IntStream.range(0, Marks.FIGURES)
                .filter(figure -> members.stream().anyMatch(port -> port.marks[figure] != null))
                .map(figure -> figure + 1)
                .max()
                .orElse(0);
        RolledBlock block = RolledBlock.empty(
                new RolledPorts(
                        anchor,
                        members.stream()
                                .mapToLong(port -> port.id.guid().value())
                                .toArray(),
                        members.stream().mapToInt(port -> port.id.port()).toArray(),
                        members.stream().mapToDouble(port -> port.gbps).toArray(),
                        members.stream().mapToInt(port -> port.waitBytes).toArray()),
                markFigures);
        for (int row = 0; row < members.size(); row++) {
            members.get(row).sent.writeTo(block, RolledBlock.SENT, row);
            members.get(row).waited.writeTo(block, RolledBlock.WAITED, row);
            for (int figure = 0; figure < markFigures; figure++) {
                MarkSum sum = members.get(row).marks[figure];
                if (sum != null) {
                    sum.writeTo(block, figure, row);
                } else {
                    block.setGap(RolledBlock.marks(figure), row, Gap.UNSUPPORTED);
                }
            }
        }
        return block;
    }

    private void add(RolledBlock block, int row) {
        RolledPorts layout = block.ports();
        Port port = port(layout.portId(row), layout.anchor(), layout.gbps()[row]);
        if (block.isKnown(RolledBlock.WAITED, row)) {
            port.setWaitBytes(layout.waitBytes()[row]);
        }
        port.sent.add(block, RolledBlock.SENT, row);
        port.waited.add(block, RolledBlock.WAITED, row);
        for (int figure = 0; figure < Marks.FIGURES && block.hasMarks(figure); figure++) {
            port.marks(figure).add(block, figure, row);
        }
    }

    private void adopt(Topology next) {
        if (!next.equals(topology)) {
            byLink = new Port[next.linkCount()];
            for (int link = 0; link < byLink.length; link++) {
                boolean toSwitch = !next.isSwitch(next.source(link)) && next.isSwitch(next.target(link));
                Guid anchor = next.node(toSwitch ? next.target(link) : next.source(link))
                        .guid();
                byLink[link] = port(next.portId(link), anchor, next.gbps(link));
            }
        }
        topology = next;
    }

    private Port port(PortId id, Guid anchor, double gbps) {
        Port port = ports.computeIfAbsent(id, first -> new Port(id, anchor));
        port.setRate(gbps);
        return port;
    }

    private static final class Port {
        private final PortId id;
        private final Guid anchor;
        private final Sum sent = new Sum();
        private final Sum waited = new Sum();
        private final @Nullable MarkSum[] marks = new MarkSum[Marks.FIGURES];
        private double gbps = Double.NaN;
        private int waitBytes;

        Port(PortId id, Guid anchor) {
            this.id = id;
            this.anchor = anchor;
        }

        MarkSum marks(int figure) {
            MarkSum sum = marks[figure];
            if (sum == null) {
                sum = new MarkSum();
                marks[figure] = sum;
            }
            return sum;
        }

        void setRate(double next) {
            if (Double.isNaN(next)) {
                return;
            }
            if (!Double.isNaN(gbps)) {
                sent.scale(next / gbps);
                waited.scale(next / gbps);
            }
            gbps = next;
        }

        /** A unit that is reported late, or no longer, is the same unit all along. */
        void setWaitBytes(int next) {
            if (next > 0 && next != waitBytes) {
                waited.scale(waitBytes > 0 ? (double) waitBytes / next : 1);
                waitBytes = next;
            }
        }
    }

    static final class Sum {
        private double rise;
        private double seconds;
        private double peak;
        private Gap reason = Gap.MISSED;

        void add(Shares shares, int link, double fullCountsPerSecond) {
            if (shares.isKnown(link)) {
                double perSecond = shares.asCounted(link) * fullCountsPerSecond;
                add(perSecond * shares.seconds(link), shares.seconds(link), perSecond);
            } else {
                lack(shares.gap(link).orElseThrow());
            }
        }

        void add(RolledBlock block, int counter, int row) {
            if (block.isKnown(counter, row)) {
                add(block.rise(counter, row), block.seconds(counter, row), block.peak(counter, row));
            } else {
                lack(block.gap(counter, row));
            }
        }

        void lack(Gap gap) {
            if (reason == Gap.MISSED) {
                reason = gap;
            }
        }

        void add(double counts, double overSeconds, double highest) {
            rise += counts;
            seconds += overSeconds;
            peak = Math.max(peak, highest);
        }

        void scale(double factor) {
            rise *= factor;
            peak *= factor;
        }

        void writeTo(RolledBlock block, int counter, int row) {
            if (seconds > 0) {
                block.set(counter, row, rise, seconds, peak);
            } else {
                block.setGap(counter, row, reason);
            }
        }
    }
}
