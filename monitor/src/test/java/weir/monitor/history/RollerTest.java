package weir.monitor.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weir.analytics.capacity.Capacity;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Gap;
import weir.analytics.frame.Period;
import weir.analytics.frame.Shares;
import weir.analytics.load.FrameTotal;
import weir.analytics.load.TotalPoint;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.jobs.HostRule;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.envelope.SweepEncoder;
import weir.monitor.TimeRange;
import weir.store.DatabaseSettings;
import weir.store.Resolution;
import weir.store.Rollups;
import weir.store.Store;
import weir.store.TestDatabase;
import weir.store.TotalTable;

class RollerTest {
    private static final long SECOND = Nanos.PER_SECOND;
    private static final long SLOT = 10 * SECOND;

    /** A week's partition of hours, and with it one of minutes, begins here. */
    private static final long START = 2977 * Resolution.HOUR.partitionNanos();

    /** What a link of 200 Gb/s can send in a slot. */
    private static final long FULL_WORDS = 62_500_000_000L;

    private static final TestFabric TREE = TestFabric.tree(1, 2, 1);
    private static final Topology TOPOLOGY = TREE.topology();
    private static final PortId PORT = TREE.port("leaf0", 2);
    private static final Map<TestDatabase, DatabaseSettings> DATABASES = new EnumMap<>(TestDatabase.class);
    private static final Map<TestDatabase, Store> STORES = new EnumMap<>(TestDatabase.class);

    @AfterAll
    static void close() {
        STORES.values().forEach(Store::close);
    }

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void rollupsHaveTheMeansAndPeaksOfTheRawFramesInWhateverOrderSweepsCome(TestDatabase database) {
        for (int seed = 0; seed < 2; seed++) {
            Site site = new Site(database, "random" + seed);
            Random random = new Random(31L * database.ordinal() + seed);
            List<List<Message>> sweeps = site.encode(troubledSweeps(random));
            site.store.write(sweeps.get(0));
            Collections.shuffle(sweeps, random);
            for (int from = 0; from < sweeps.size(); from += 16) {
                site.store.write(sweeps.subList(from, Math.min(from + 16, sweeps.size())).stream()
                        .flatMap(List::stream)
                        .toList());
                site.roller.catchUp();
            }
            List<Frame> raw = new ArrayList<>();
            site.history.frames(site.id, slots(-100, 100), frame -> raw.add(frame.mean()));
            assertThat(raw).hasSize(47);
            site.dropRaw();

            assertAgree(site, raw, Resolution.MINUTE, 8);
            site.execute("DELETE FROM weir.rollup WHERE span_seconds = 60 AND fabric = '" + site.id + "'");
            assertAgree(site, raw, Resolution.HOUR, 2);
        }
    }

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void aPeriodIsReadAtTheResolutionThatSuitsItAndIsLeft(TestDatabase database) {
        Site site = new Site(database, "long");
        // Two minutes on each of three days, then a minute that has not been rolled up.
        for (int day : new int[] {0, 1, 7}) {
            site.write(burst(day * 8640, 12, PORT));
        }
        site.roller.catchUp();
        site.write(burst(7 * 8640, 18, PORT));

        assertThat(site.link(slots(0, 12)).resolution()).isEmpty();
        assertThat(site.link(slots(0, 8660)).resolution()).contains(Resolution.MINUTE);
        LinkHistory week = site.link(slots(0, 8 * 8640));
        assertThat(week.resolution()).contains(Resolution.HOUR);
        assertThat(week.points())
                .extracting(point -> (point.endNanos() - point.startNanos()) / SLOT)
                .containsExactly(12L, 8628L, 12L, 51828L, 12L, 1L, 1L, 1L, 1L, 1L, 1L);
        assertThat(week.points().get(0).utilization()).isCloseTo(1 / 12.0, within(1e-6));
        assertThat(week.points().get(0).peakUtilization()).isCloseTo(1, within(1e-6));
        assertThat(week.points().get(1).gap()).isEqualTo(Gap.MISSED);

        assertThat(site.rollups.rolledUpTo(site.id)).isLessThan(START + 7 * 8640 * SLOT);
        site.roller.catchUp();
        assertThat(site.rollups.rolledUpTo(site.id)).isEqualTo(Long.MAX_VALUE);
        site.dropRaw();
        assertThat(site.link(slots(0, 6)).resolution()).contains(Resolution.MINUTE);
        Capacity capacity = new Capacity(HostRule.DEFAULT, Capacity.DEFAULT_THRESHOLD);
        site.history.frames(site.id, slots(0, 12), capacity::add);
        assertThat(capacity.report().orElseThrow().groups())
                .anyMatch(group ->
                        group.peakUtilization() > 0.999 && Math.abs(group.meanUtilization() - 1 / 12.0) < 1e-6);

        assertThat(site.rollups.dropBefore(Resolution.MINUTE, START + 8640 * SLOT + 1))
                .isTrue();
        assertThat(site.link(slots(8640, 8646)).resolution()).contains(Resolution.MINUTE);
        assertThat(site.link(slots(0, 6)).resolution()).contains(Resolution.HOUR);
        assertThat(site.history.traffic(site.id, Set.of(PORT.guid()), slots(0, 6)))
                .singleElement()
                .satisfies(point -> assertThat(point.sentGbps()).isCloseTo(200 / 12.0, within(1e-4)));

        site.rollups.dropBefore(Resolution.HOUR, START + 7 * 8640 * SLOT);
        assertThat(site.history.link(site.id, PORT, slots(0, 6))).isEmpty();
        assertThat(site.link(slots(0, 8 * 8640)).points()).hasSize(2 + 1 + 3);
    }

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void totalsAreTheSameByFramesMinutesAndHoursAndCountNoFrameTwice(TestDatabase database) {
        Site site = new Site(database, "totals");
        TotalTable table = new TotalTable(site.store);
        Random random = new Random(5);
        List<TotalTable.Row> rows = IntStream.range(0, 36)
                .mapToObj(slot -> {
                    double waiting = slot % 5 == 0 ? Double.NaN : random.nextDouble();
                    double traffic = slot % 7 == 0 ? Double.NaN : random.nextDouble();
                    long start = START + slot * SLOT;
                    return new TotalTable.Row(
                            site.id,
                            new FrameTotal(start, start + SLOT, traffic, 8 * waiting, waiting, true, slot, 40));
                })
                .toList();
        table.write(rows.subList(10, 36));
        table.write(rows);
        DoubleSummaryStatistics traffic = rows.stream()
                .mapToDouble(row -> row.total().trafficGbps())
                .filter(Double::isFinite)
                .summaryStatistics();
        DoubleSummaryStatistics lost = rows.stream()
                .mapToDouble(row -> 2 * row.total().waitCountGbps())
                .filter(Double::isFinite)
                .summaryStatistics();
        TotalPoint whole = new TotalPoint(
                START,
                START + 36 * SLOT,
                360,
                traffic.getAverage(),
                traffic.getMax(),
                lost.getAverage(),
                lost.getMax(),
                true,
                0,
                40);
        IntFunction<List<TotalPoint>> points =
                most -> table.points(site.id, START, Long.MAX_VALUE, most, OptionalInt.of(2));

        assertThat(points.apply(100)).hasSize(36);
        for (int left : new int[] {6, 1}) {
            site.execute(
                    left == 6 ? "DELETE FROM weir.total" : "DELETE FROM weir.total_rollup WHERE span_seconds = 60");
            assertThat(points.apply(100)).hasSize(left);
            assertThat(points.apply(1))
                    .singleElement()
                    .usingRecursiveComparison()
                    .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-9, Double.class)
                    .isEqualTo(whole);
        }
    }

    @Test
    void aSweepThatComesAfterRetentionAddsToARollupAndTakesNothingAway() {
        Site site = new Site(TestDatabase.PLAIN, "late");
        PortId other = TREE.port("leaf1", 2);
        site.write(burst(0, 6, PORT));
        site.roller.catchUp();
        site.dropRaw();
        site.write(burst(0, 3, PORT, other));
        site.roller.catchUp();
        site.dropRaw();
        site.write(burst(4, 1, PORT));
        site.roller.catchUp();
        site.dropRaw();

        Frame mean = site.history.mean(site.id, slots(0, 6));
        assertThat(mean.utilization().get(TOPOLOGY.link(PORT))).isCloseTo(1 / 6.0, within(1e-6));
        assertThat(mean.utilization().get(TOPOLOGY.link(other))).isCloseTo(1 / 3.0, within(1e-6));
    }

    @Test
    void aWaitUnitGivenLaterMendsTheRollups() {
        Site site = new Site(TestDatabase.PLAIN, "unit");
        site.write(burst(0, 6, PORT));
        site.roller.catchUp();
        site.dropRaw();
        History mended = new History(site.store, new StoredSweeps(site.store), id -> FabricSettings.routed(null, 16));

        assertThat(site.link(slots(0, 6)).points().get(0).peakStall()).isCloseTo(0.2, within(1e-6));
        assertThat(mended.link(site.id, PORT, slots(0, 6))
                        .orElseThrow()
                        .points()
                        .get(0)
                        .peakStall())
                .isCloseTo(0.4, within(1e-6));
    }

    @Test
    void oneProcessRollsAtATimeAndMissesNoSweepThatIsStoredMeanwhile() {
        Site site = new Site(TestDatabase.PLAIN, "shared");
        site.write(burst(1, 2, PORT));
        site.rollups.makeNext(Rollups.Patience.NONE, key -> {
            assertThat(key.startNanos()).isEqualTo(START);
            assertThat(new Rollups(site.store).makeNext(Rollups.Patience.NONE, again -> Optional.empty()))
                    .isFalse();
            site.write(burst(1, 3, PORT));
            return Optional.empty();
        });
        site.roller.catchUp();

        assertThat(site.rollups.first(site.id, Resolution.MINUTE).orElseThrow().lastNanos())
                .isEqualTo(START + 4 * SLOT);
    }

    @Test
    void aMinuteThatFailsStaysDueAndLetsOthersGoOn() {
        Site site = new Site(TestDatabase.PLAIN, "failing");
        site.write(burst(1, 11, PORT));
        assertThatThrownBy(() -> site.rollups.makeNext(Rollups.Patience.NONE, key -> {
                    throw new IllegalStateException("unreadable");
                }))
                .hasMessage("unreadable");
        site.roller.catchUp();

        assertThat(site.rollups.rolledUpTo(site.id)).isLessThan(START);
        assertThat(site.rollups.first(site.id, Resolution.MINUTE).orElseThrow().lastNanos())
                .isEqualTo(START + 12 * SLOT);
    }

    @Test
    void aReplayGetsNoRollups() {
        Site site = new Site(TestDatabase.PLAIN, "replayed");
        site.execute("INSERT INTO weir.fabric VALUES ('replayed');"
                + "INSERT INTO weir.replay VALUES ('replayed', 'a', 'b', 0, NULL, 'DONE', 0)");
        site.write(burst(0, 6, PORT));
        site.roller.catchUp();

        assertThat(site.rollups.first(site.id, Resolution.MINUTE)).isEmpty();
        assertThat(site.link(slots(0, 6)).points()).hasSize(6);
    }

    private static void assertAgree(Site site, List<Frame> raw, Resolution resolution, int rollups) {
        Map<Long, List<Frame>> groups =
                raw.stream().collect(Collectors.groupingBy(f -> resolution.startOf(f.endNanos())));
        Frame rawMean = Period.meanOf(raw).orElseThrow();
        Frame rolledMean = site.history.mean(site.id, slots(-100, 100));
        for (int link = 0; link < TOPOLOGY.linkCount(); link++) {
            assertSame(rolledMean.utilization().get(link), rawMean.utilization().get(link));
            assertSame(rolledMean.stall().get(link), rawMean.stall().get(link));
            LinkHistory history = site.history
                    .link(site.id, TOPOLOGY.portId(link), slots(-100, 100))
                    .orElseThrow();
            assertThat(history.resolution()).contains(resolution);
            assertThat(history.points()).hasSize(rollups);
            for (LinkHistory.Point point : history.points()) {
                List<Frame> frames = Objects.requireNonNull(groups.get(resolution.startOf(point.endNanos())));
                Frame mean = Period.meanOf(frames).orElseThrow();
                assertSame(point.utilization(), mean.utilization().get(link));
                assertSame(point.stall(), mean.stall().get(link));
                assertSame(point.peakUtilization(), peak(frames, Frame::utilization, link));
                assertSame(point.peakStall(), peak(frames, Frame::stall, link));
                assertThat(Optional.ofNullable(point.gap()))
                        .isEqualTo(mean.stall().gap(link));
            }
        }
    }

    private static void assertSame(double actual, double expected) {
        assertThat(Double.isNaN(actual) ? -1 : actual).isCloseTo(Double.isNaN(expected) ? -1 : expected, within(1e-5));
    }

    private static double peak(List<Frame> frames, Function<Frame, Shares> figure, int link) {
        return frames.stream()
                .mapToDouble(frame -> figure.apply(frame).get(link))
                .filter(share -> !Double.isNaN(share))
                .max()
                .orElse(Double.NaN);
    }

    /** Eight minutes around the start of an hour, in which ports are missed, cleared and stuck, and counters leap. */
    private static List<Sweep> troubledSweeps(Random random) {
        long[] sent = new long[TOPOLOGY.linkCount()];
        long[] waited = new long[sent.length];
        boolean[] missed = new boolean[sent.length];
        List<Sweep> sweeps = new ArrayList<>();
        for (int slot = -23; slot <= 24; slot++) {
            Readings.Builder readings = new Readings.Builder();
            for (int link = 0; link < sent.length; link++) {
                sent[link] += random.nextLong(FULL_WORDS) + (random.nextInt(30) == 0 ? 100 * FULL_WORDS : 0);
                waited[link] = Math.min(0xffff_ffffL, waited[link] + random.nextLong(1L << 29));
                if (random.nextInt(30) == 0) {
                    sent[link] = 0;
                    waited[link] = 0;
                }
                missed[link] = !missed[link] && random.nextInt(10) == 0;
                if (!missed[link]) {
                    long now = START + slot * SLOT + random.nextLong(SECOND);
                    int row = readings.add(TOPOLOGY.portId(link), new ReadTime(now, now, 1));
                    readings.set(row, Counter.XMIT_DATA.extended(), sent[link])
                            .set(row, Counter.XMIT_WAIT.basic(), waited[link])
                            .waitBytes(row, 4 * (link % 3));
                }
            }
            sweeps.add(sweep(slot, readings));
        }
        return sweeps;
    }

    /** The ports are full, and wait a fifth of the time, in the second of these frames alone. */
    private static List<Sweep> burst(int firstSlot, int frames, PortId... ports) {
        List<Sweep> sweeps = new ArrayList<>();
        for (int slot = 0; slot <= frames; slot++) {
            Readings.Builder readings = new Readings.Builder();
            for (PortId port : ports) {
                int row = readings.add(port, ReadTime.wall(START + (firstSlot + slot) * SLOT));
                readings.set(row, Counter.XMIT_DATA.extended(), slot < 2 ? 0 : FULL_WORDS)
                        .set(row, Counter.XMIT_WAIT.extended(), slot < 2 ? 0 : FULL_WORDS / 10);
            }
            sweeps.add(sweep(firstSlot + slot, readings));
        }
        return sweeps;
    }

    private static Sweep sweep(int slot, Readings.Builder readings) {
        return new Sweep(new Slot(START + slot * SLOT, SLOT), FabricState.of(TOPOLOGY), readings.build(), List.of());
    }

    private static TimeRange slots(long from, long to) {
        return new TimeRange(START + from * SLOT, START + to * SLOT);
    }

    /** A fabric of its own in a shared database. */
    private static final class Site {
        final FabricId id;
        final DatabaseSettings settings;
        final Store store;
        final Rollups rollups;
        final Roller roller;
        final History history;

        Site(TestDatabase database, String name) {
            id = new FabricId(name);
            settings = DATABASES.computeIfAbsent(database, TestDatabase::create);
            store = STORES.computeIfAbsent(database, first -> Store.open(settings));
            rollups = new Rollups(store);
            roller = new Roller(store, new StoredSweeps(store), id -> FabricSettings.NONE);
            history = new History(store, new StoredSweeps(store), id -> FabricSettings.NONE);
        }

        List<List<Message>> encode(List<Sweep> sweeps) {
            SweepEncoder encoder =
                    new SweepEncoder(id, new Origin("a", "mad", Provenance.MEASURED), RoutingMode.STATIC);
            return sweeps.stream().map(encoder::encode).collect(Collectors.toCollection(ArrayList::new));
        }

        void write(List<Sweep> sweeps) {
            store.write(encode(sweeps).stream().flatMap(List::stream).toList());
        }

        LinkHistory link(TimeRange range) {
            return history.link(id, PORT, range).orElseThrow();
        }

        void dropRaw() {
            for (String table : List.of("block", "sweep_end", "manifest", "piece")) {
                execute("DELETE FROM weir." + table + " WHERE fabric = '" + id + "'");
            }
        }

        void execute(String sql) {
            TestDatabase.execute(settings, sql);
        }
    }
}
