package weir.analytics.frame;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import weir.fabric.counters.Counter;
import weir.fabric.counters.WaitUnit;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;

/** Turns rollups into frames on one topology, applying the units. Ports that it lacks are passed over. */
public final class Unrolling {
    private final FabricState state;
    private final IdentityHashMap<RolledPorts, int[]> links = new IdentityHashMap<>();

    public Unrolling(Topology topology) {
        state = FabricState.of(topology);
    }

    /** @param waitBytes overrides the wait unit that each port reported */
    public PeakedFrame frame(long startNanos, long endNanos, List<RolledBlock> blocks, OptionalInt waitBytes) {
        int count = state.topology().linkCount();
        Figure utilization = new Figure(RolledBlock.SENT, new Shares(count), new Shares(count));
        Figure stall = new Figure(RolledBlock.WAITED, new Shares(count), new Shares(count));
        for (RolledBlock block : blocks) {
            int[] linkOfRow = links.computeIfAbsent(block.ports(), this::linksOf);
            for (int row = 0; row < linkOfRow.length; row++) {
                int link = linkOfRow[row];
                if (link == Topology.ABSENT) {
                    continue;
                }
                int given = waitBytes.orElse(block.ports().waitBytes()[row]);
                utilization.set(link, block, row, Counter.BYTES_PER_DATA_WORD);
                stall.set(link, block, row, WaitUnit.of(state.topology(), link, given));
                if (given == 0) {
                    stall.mean.estimate(link, utilization.mean);
                }
            }
        }
        List<Figure> marks = IntStream.range(0, Marks.FIGURES)
                .mapToObj(figure -> marks(figure, blocks))
                .toList();
        Marks means = Marks.of(figure -> marks.get(figure).mean);
        return new PeakedFrame(
                new Frame(state, startNanos, endNanos, utilization.mean, stall.mean, means, Map.of()),
                utilization.peak,
                stall.peak,
                Marks.of(figure -> marks.get(figure).peak).marked());
    }

    private Figure marks(int figure, List<RolledBlock> blocks) {
        int column = RolledBlock.marks(figure);
        if (blocks.stream().noneMatch(block -> block.hasMarks(figure))) {
            return new Figure(column, Shares.NONE, Shares.NONE);
        }
        int count = state.topology().linkCount();
        Figure out = new Figure(column, new Shares(count), new Shares(count));
        for (RolledBlock block : blocks) {
            int[] linkOfRow = links.computeIfAbsent(block.ports(), this::linksOf);
            for (int row = 0; row < linkOfRow.length; row++) {
                int link = linkOfRow[row];
                if (link == Topology.ABSENT) {
                    continue;
                }
                if (block.hasMarks(figure) && block.isKnown(column, row)) {
                    double packets = block.packets(figure, row);
                    double seconds = block.seconds(column, row);
                    double share = packets > 0 ? block.rise(column, row) / packets : 0;
                    out.mean.setOfPackets(link, share, packets, seconds, block.isEstimated(figure, row));
                    out.peak.set(link, block.peak(column, row), seconds);
                } else {
                    out.setGap(link, block.hasMarks(figure) ? block.gap(column, row) : Gap.UNSUPPORTED);
                }
            }
        }
        return out;
    }

    private int[] linksOf(RolledPorts ports) {
        return IntStream.range(0, ports.size())
                .map(row -> state.topology().link(ports.portId(row)))
                .toArray();
    }

    private record Figure(int counter, Shares mean, Shares peak) {
        void set(int link, RolledBlock block, int row, int bytesPerCount) {
            if (block.isKnown(counter, row)) {
                double full = RolledBlock.fullCountsPerSecond(block.ports().gbps()[row], bytesPerCount);
                double seconds = block.seconds(counter, row);
                mean.set(link, block.rise(counter, row) / seconds / full, seconds);
                peak.set(link, block.peak(counter, row) / full, seconds);
            } else {
                setGap(link, block.gap(counter, row));
            }
        }

        void setGap(int link, Gap gap) {
            mean.setGap(link, gap);
            peak.setGap(link, gap);
        }
    }
}
