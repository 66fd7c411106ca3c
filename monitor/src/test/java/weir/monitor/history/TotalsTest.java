package weir.monitor.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import weir.analytics.frame.Framer;
import weir.analytics.load.FrameTotal;
import weir.analytics.load.TotalPoint;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.WaitUnit;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.monitor.TimeRange;
import weir.store.Store;
import weir.store.TestDatabase;

/** Two hosts on a tree of 200 Gb/s links, each of which sends for half of the time and waits for a quarter. */
class TotalsTest {
    private static final long SECOND = Nanos.PER_SECOND;
    private static final Topology TREE = TestFabric.tree(1, 2, 1).topology();
    private static final TimeRange ALWAYS = new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE);

    private static Store store;
    private static Totals totals;

    @BeforeAll
    static void open() {
        store = Store.open(TestDatabase.PLAIN.create());
        totals = new Totals(store, id -> FabricSettings.NONE);
    }

    @AfterAll
    static void close() {
        totals.close();
        store.close();
    }

    @Test
    void aBlockedFlowCountsOnceHoweverManyHopsWait() {
        FrameTotal total = total(OptionalInt.empty(), link -> true, 1);

        assertThat(total.trafficGbps()).isCloseTo(200, within(1e-3));
        assertThat(total.waitGbps()).isCloseTo(100, within(1e-3));
        assertThat(total.waitAtAdapters()).isTrue();
        assertThat(total.portsRead()).isEqualTo(total.ports()).isEqualTo(8);
    }

    @Test
    void withoutTheAdaptersTheWorstLinkStandsIn() {
        FrameTotal total = total(OptionalInt.empty(), link -> TREE.isSwitch(TREE.source(link)), 1);

        assertThat(total.trafficGbps()).isCloseTo(200, within(1e-3));
        assertThat(total.waitGbps()).isCloseTo(50, within(1e-3));
        assertThat(total.waitAtAdapters()).isFalse();
        assertThat(total.portsRead()).isEqualTo(6);
    }

    @Test
    void clearedCountersDoNotPassForAQuietFabric() {
        Framer framer = new Framer(OptionalInt.empty());
        assertThat(framer.next(sweep(1, link -> true, link -> link == 0 ? 0 : 1)))
                .isEmpty();
        Sweep cleared = sweep(2, link -> true, link -> 0);

        FrameTotal total = FrameTotal.of(cleared, framer.next(cleared).orElseThrow(), OptionalInt.empty());

        assertThat(total.trafficGbps()).isNaN();
        assertThat(total.waitGbps()).isNaN();
    }

    @Test
    void aFailedSweepIsUnknownAndASilenceIsAGap() {
        FabricId id = new FabricId("gaps");
        totals.accept(id, total(OptionalInt.empty(), link -> false, 1));
        totals.accept(id, total(OptionalInt.empty(), link -> true, 60));

        List<TotalPoint> points = totals.of(id, ALWAYS);

        assertThat(points).extracting(point -> point.endNanos() / SECOND).containsExactly(1L, 59L, 60L);
        assertThat(points).extracting(TotalPoint::seconds).containsExactly(1.0, 0.0, 1.0);
        assertThat(points).extracting(point -> Double.isNaN(point.lostGbps())).containsExactly(true, true, false);
        assertThat(points.get(0).trafficGbps()).isNaN();
    }

    @Test
    void aWrongWaitUnitIsMendedForThePast() {
        FabricId id = new FabricId("unit");
        totals.accept(id, total(OptionalInt.of(16), link -> true, 1));
        assertThat(lost(totals, id)).isCloseTo(100, within(1e-3));

        try (Totals later = new Totals(store, fabric -> FabricSettings.routed(null, 4))) {
            assertThat(lost(later, id)).isCloseTo(50, within(1e-3));
        }
    }

    @Test
    void aLongPeriodKeepsItsPeakAndItsMeanUntilTheFabricIsDeleted() {
        FabricId id = new FabricId("long");
        for (long end : IntStream.concat(IntStream.rangeClosed(1, 2000), IntStream.of(7))
                .toArray()) {
            double lost = end == 777 ? 4000 : 0;
            totals.accept(id, new FrameTotal(end - 1, end, 100, lost, lost / 8, true, end == 5 ? 3 : 8, 8));
        }

        List<TotalPoint> points = totals.of(id, ALWAYS);

        assertThat(points).hasSizeBetween(Totals.MAX_POINTS / 2, Totals.MAX_POINTS);
        assertThat(points.stream().mapToDouble(TotalPoint::peakLostGbps).max()).hasValue(4000);
        assertThat(points.stream().mapToInt(TotalPoint::portsRead).min()).hasValue(3);
        assertThat(points.stream()
                        .mapToDouble(point -> point.lostGbps() * point.seconds())
                        .sum())
                .isCloseTo(4000e-9, within(1e-12));
        assertThat(totals.of(id, new TimeRange(10, 13)))
                .extracting(TotalPoint::endNanos)
                .containsExactly(11L, 12L, 13L);

        store.delete(id);
        assertThat(totals.of(id, ALWAYS)).isEmpty();
    }

    private static double lost(Totals from, FabricId id) {
        return from.of(id, ALWAYS).get(0).lostGbps();
    }

    private static FrameTotal total(OptionalInt waitBytes, IntPredicate isRead, long second) {
        Framer framer = new Framer(waitBytes);
        assertThat(framer.next(sweep(0, isRead))).isEmpty();
        Sweep last = sweep(second, isRead);
        return FrameTotal.of(last, framer.next(last).orElseThrow(), waitBytes);
    }

    private static Sweep sweep(long second, IntPredicate isRead) {
        return sweep(second, isRead, link -> second);
    }

    private static Sweep sweep(long second, IntPredicate isRead, IntToLongFunction secondsCounted) {
        Readings.Builder readings = new Readings.Builder();
        IntStream.range(0, TREE.linkCount()).filter(isRead).forEach(link -> {
            long bytes = secondsCounted.applyAsLong(link) * 25_000_000_000L;
            int row = readings.add(TREE.portId(link), ReadTime.wall(second * SECOND));
            readings.set(row, Counter.XMIT_DATA.extended(), bytes / 2 / Counter.BYTES_PER_DATA_WORD)
                    .set(row, Counter.RCV_DATA.extended(), bytes / 2 / Counter.BYTES_PER_DATA_WORD)
                    .set(row, Counter.XMIT_WAIT.extended(), bytes / 4 / WaitUnit.USUAL_BYTES);
        });
        return new Sweep(new Slot(second * SECOND, SECOND), FabricState.of(TREE), readings.build(), List.of());
    }
}
