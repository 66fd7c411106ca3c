package weir.analytics.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.analytics.load.HotLinks;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

class MarksTest {
    private static final Register DATA = Counter.XMIT_DATA.extended();
    private static final Register PACKETS = Counter.XMIT_PACKETS.extended();
    private static final Register ARRIVED = Counter.RCV_PACKETS.extended();
    private static final Register MARKED = Counter.MARKED_PACKETS.extended();
    private static final Register CONGESTED = Counter.XMIT_TIME_CONGESTED.basic();
    private static final Register FECN = Counter.RCV_FECN.basic();
    private static final Register BECN = Counter.RCV_BECN.basic();

    private final TestFabric fabric = TestFabric.tree(1, 2, 1);
    private final Topology topology = fabric.topology();
    private final PortId uplink = fabric.port("leaf0", 2);
    private final PortId other = fabric.port("leaf1", 2);
    private final PortId adapter = fabric.port("host0 mlx5_0", 1);
    private final int link = topology.link(uplink);
    private final Framer framer = new Framer(OptionalInt.empty());
    private final List<Frame> frames = new ArrayList<>();
    private final List<Sweep> sweeps = new ArrayList<>();

    private void sweep(Map<PortId, Map<Register, Long>> ports) {
        long nanos = sweeps.size() * Nanos.PER_SECOND;
        Readings.Builder readings = new Readings.Builder();
        ports.forEach((port, values) -> {
            int row = readings.add(port, ReadTime.wall(nanos));
            values.forEach((register, value) -> readings.set(row, register, value));
        });
        Sweep sweep =
                new Sweep(new Slot(nanos, Nanos.PER_SECOND), FabricState.of(topology), readings.build(), List.of());
        sweeps.add(sweep);
        framer.next(sweep).ifPresent(frames::add);
    }

    private Shares marked(Register first, long value, Register second, long secondValue) {
        sweep(Map.of(uplink, Map.of(first, value, second, secondValue), other, Map.of(DATA, 0L)));
        return frames.isEmpty() ? Shares.NONE : last().marked();
    }

    private Frame last() {
        return frames.get(frames.size() - 1);
    }

    @Test
    void aMeanIsOfPacketsAndAnIdleLinkReadsZero() {
        marked(PACKETS, 0, MARKED, 0);
        assertThat(marked(PACKETS, 100, MARKED, 50).get(link)).isCloseTo(0.5, within(1e-6));
        assertThat(marked(PACKETS, 100, MARKED, 50).get(link)).isZero();
        assertThat(marked(PACKETS, 1000, MARKED, 50).isEstimated(link)).isFalse();

        Window window = new Window(frames);
        assertThat(window.marked(link, 0)).isCloseTo(0.5, within(1e-6));
        assertThat(window.mean().marked().get(link)).isCloseTo(0.05, within(1e-6));
        assertThat(window.mean().marked().gap(topology.link(other))).contains(Gap.UNSUPPORTED);
        assertThat(window.mean().notified().anyKnown()).isFalse();
        assertThat(HotLinks.marking(window.mean(), 5)).containsExactly(link);
    }

    @Test
    void aMissedReadingIsBridgedAndAClearedOrWildOneIsUnknown() {
        marked(PACKETS, 100, MARKED, 0);
        assertThat(marked(PACKETS, 200, CONGESTED, 7).gap(link)).contains(Gap.MISSED);
        assertThat(marked(PACKETS, 500, MARKED, 100).get(link)).isCloseTo(0.25, within(1e-6));
        assertThat(marked(PACKETS, 300, MARKED, 110).gap(link)).contains(Gap.CLEARED);
        assertThat(marked(PACKETS, 310, MARKED, 900).gap(link)).contains(Gap.IMPLAUSIBLE);
    }

    @Test
    void withoutACountOfPacketsTheyAreTakenAsFull() {
        marked(DATA, 0, MARKED, 0);
        Shares shares = marked(DATA, 1024 * 200, MARKED, 20);
        assertThat(shares.get(link)).isCloseTo(0.1, within(1e-6));
        assertThat(shares.isEstimated(link)).isTrue();
    }

    @Test
    void timeInCongestionBoundsTheShareUntilItsCounterSticks() {
        marked(DATA, 0, CONGESTED, 0);
        // A tick is two data words.
        Shares shares = marked(DATA, 1_000_000, CONGESTED, 100_000);
        assertThat(shares.get(link)).isCloseTo(0.2, within(1e-6));
        assertThat(shares.isEstimated(link)).isTrue();
        assertThat(marked(DATA, 2_000_000, CONGESTED, 9_000_000).unclamped(link))
                .isOne();
        assertThat(marked(DATA, 3_000_000, CONGESTED, CONGESTED.highest()).gap(link))
                .contains(Gap.STUCK);
    }

    @Test
    void anAdaptersCountsTellOfTheLinksThatLeaveAndEnterItButNameNoPort() {
        for (long step = 0; step < 2; step++) {
            Map<Register, Long> counts =
                    Map.of(PACKETS, 1000 * step, BECN, 10 * step, ARRIVED, 500 * step, FECN, 100 * step);
            sweep(Map.of(adapter, counts, uplink, counts));
        }
        int leaving = topology.link(adapter);
        assertThat(last().notified().get(leaving)).isCloseTo(0.01, within(1e-6));
        assertThat(last().notified().gap(link)).contains(Gap.UNSUPPORTED);
        assertThat(last().arrivedMarked().get(topology.reverse(leaving))).isCloseTo(0.2, within(1e-6));
        assertThat(last().arrivedMarked().isKnown(leaving)).isFalse();
        assertThat(last().marked().anyKnown()).isFalse();
    }

    @Property(seed = "1", tries = 100)
    void rollupsOfRollupsHaveTheMeansAndPeaksOfTheirFrames(@ForAll long seed) {
        MarksTest run = new MarksTest();
        Random random = new Random(seed);
        Map<PortId, List<Register>> counted = Map.of(
                uplink,
                List.of(PACKETS, MARKED),
                other,
                List.of(DATA, CONGESTED),
                adapter,
                List.of(PACKETS, BECN, ARRIVED, FECN));
        Map<PortId, Map<Register, Long>> totals = new HashMap<>();
        int firstWithCounters = random.nextInt(14);
        for (int step = 0; step <= 12; step++) {
            Map<PortId, Map<Register, Long>> read = new HashMap<>();
            for (PortId port : List.of(uplink, other, adapter)) {
                Map<Register, Long> own = totals.computeIfAbsent(port, first -> new HashMap<>());
                counted.get(port)
                        .forEach(register ->
                                own.merge(register, random.nextLong(register.bits() == 64 ? 900 : 300), Long::sum));
                if (step >= firstWithCounters && random.nextInt(5) > 0) {
                    read.put(port, own);
                }
            }
            run.sweep(read);
        }
        Rolling hour = new Rolling();
        for (int first = 0; first < 12; first += 4) {
            Rolling minute = new Rolling();
            for (int frame = first; frame < first + 4; frame++) {
                minute.add(run.sweeps.get(frame + 1), run.frames.get(frame), OptionalInt.empty());
            }
            minute.blocks().forEach(hour::add);
        }
        PeakedFrame rolled = new Unrolling(topology).frame(0, 1, hour.blocks(), OptionalInt.empty());
        Frame mean = Period.meanOf(run.frames).orElseThrow();
        for (int each = 0; each < topology.linkCount(); each++) {
            int at = each;
            for (int figure = 0; figure < Marks.FIGURES; figure++) {
                Shares expected = mean.marks().all().get(figure);
                Shares actual = rolled.mean().marks().all().get(figure);
                assertThat(actual.gap(at)).isEqualTo(expected.gap(at));
                assertThat(actual.orZero(at)).isCloseTo(expected.orZero(at), within(1e-5));
                assertThat(actual.weight(at)).isCloseTo(expected.weight(at), within(1e-2));
                assertThat(actual.isEstimated(at)).isEqualTo(expected.isEstimated(at));
            }
            double peak = run.frames.stream()
                    .mapToDouble(frame -> frame.marked().orZero(at))
                    .max()
                    .orElseThrow();
            assertThat(rolled.peakMarked().orZero(at)).isCloseTo(peak, within(1e-6));
        }
    }

    @Test
    void aFabricWithoutMarksStoresNoneOfTheirColumns() {
        marked(DATA, 0, PACKETS, 0);
        marked(DATA, 9, PACKETS, 1);
        Rolling rolling = new Rolling();
        rolling.add(sweeps.get(1), last(), OptionalInt.empty());
        assertThat(rolling.blocks())
                .allSatisfy(block ->
                        assertThat(block.cells()).hasSize(6 * block.ports().size()));
    }
}
