package weir.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import weir.analytics.frame.RolledBlock;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.envelope.SweepEncoder;
import weir.monitor.TimeRange;
import weir.monitor.history.FaultHistory;
import weir.monitor.history.History;
import weir.monitor.history.PastReports;
import weir.monitor.history.Roller;
import weir.monitor.history.StoredSweeps;
import weir.monitor.history.Totals;
import weir.monitor.live.LiveFabrics;
import weir.monitor.settings.SettingsRegistry;
import weir.simulator.networks.FatTree;
import weir.store.Resolution;
import weir.store.Rollup;
import weir.store.Rollups;
import weir.store.Store;
import weir.store.TotalTable;
import weir.store.embedded.EmbeddedPostgres;

/** What rollups cost to make, and how long a link's month and a fabric's totals take to read. */
final class QueriesBenchmark implements Benchmark {
    private static final long SECOND = Nanos.PER_SECOND;
    private static final long START = Nanos.of(Instant.parse("2026-01-01T00:00:00Z"));
    private static final int MONTH_HOURS = 720;
    private static final TimeRange MONTH = new TimeRange(START, START + MONTH_HOURS * Resolution.HOUR.nanos());
    private static final int RUNS = 5;

    @Override
    public String name() {
        return "queries";
    }

    @Override
    public void run(Path scratch, Figures figures) throws Exception {
        try (EmbeddedPostgres server = EmbeddedPostgres.start(scratch.resolve("postgres"));
                Store store = Store.open(server.settings());
                Connection connection = DriverManager.getConnection(
                        server.settings().jdbcUrl(),
                        server.settings().user(),
                        server.settings().password());
                Statement sql = connection.createStatement()) {
            making(store, sql, figures);
            linkMonth(store, sql, figures);
            totals(store, sql, figures);
        }
    }

    private static void linkMonth(Store store, Statement sql, Figures figures) throws Exception {
        FabricId fabric = new FabricId("month");
        Topology topology = FatTree.threeLevel(12, 12, 12, 12, 12).build();
        sweep(store, fabric, topology, 0, 3);
        new Roller(store, new StoredSweeps(store), id -> FabricSettings.NONE).catchUp();
        repeatFirstHour(new Rollups(store), sql, fabric);
        sql.execute("""
                CREATE UNLOGGED TABLE one_port AS SELECT second, random() AS utilization, random() AS stall
                FROM generate_series(1, %d) AS second""".formatted(MONTH_HOURS * 3600));
        sql.execute("ANALYZE");

        History history = new History(store, new StoredSweeps(store), id -> FabricSettings.NONE);
        Random links = new Random(1);
        Callable<?> month = () -> expect(
                MONTH_HOURS,
                history.link(fabric, topology.portId(links.nextInt(topology.linkCount())), MONTH)
                        .orElseThrow()
                        .points());
        double baseline = Figures.medianSeconds(3, () -> sql.execute("""
                SELECT avg(utilization), max(utilization), avg(stall), max(stall)
                FROM one_port GROUP BY second / 3600"""));
        String rows = "Its samples alone, a row each";
        figures.compare("The first month asked for", 1e3 * Figures.seconds(month), rows, 1e3 * baseline, "ms");
        figures.compare(
                "A link's month among " + topology.linkCount() + " ports",
                1e3 * Figures.medianSeconds(RUNS, month),
                rows,
                1e3 * baseline,
                "ms");
    }

    /** Fills the month with hours like the first, each figure varied by up to a tenth. */
    private static void repeatFirstHour(Rollups rollups, Statement sql, FabricId fabric) throws SQLException {
        Rollup first = rollups.first(fabric, Resolution.HOUR).orElseThrow();
        List<RolledBlock> blocks = new ArrayList<>();
        rollups.read(List.of(first), null, (hour, found) -> blocks.addAll(found));
        sql.execute("""
                INSERT INTO weir.rollup_due (fabric, span_seconds, start_nanos)
                SELECT '%s', 3600, %d + hour * %d FROM generate_series(0, %d) AS hour""".formatted(fabric.value(), START, Resolution.HOUR.nanos(), MONTH_HOURS - 1));
        SplittableRandom random = new SplittableRandom(1);
        for (int hour = 0; hour < MONTH_HOURS; hour++) {
            rollups.makeNext(
                    Rollups.Patience.NONE,
                    key -> Optional.of(new Rollups.Made(
                            new Rollup(
                                    key,
                                    key.startNanos(),
                                    key.endNanos(),
                                    first.readings(),
                                    first.provenance(),
                                    first.topology()),
                            blocks.stream().map(block -> varied(block, random)).toList(),
                            () -> rollups.topology(fabric, first.topology()))));
        }
    }

    private static RolledBlock varied(RolledBlock block, SplittableRandom random) {
        float[] cells = block.cells().clone();
        for (int cell = 0; cell < cells.length; cell++) {
            cells[cell] *= (float) random.nextDouble(0.9, 1);
        }
        return new RolledBlock(block.ports(), cells);
    }

    private static void totals(Store store, Statement sql, Figures figures) throws Exception {
        sql.execute("""
                INSERT INTO weir.total SELECT 'month', at - 1000000000, at, random(), random(), random(), true, 9, 9
                FROM generate_series(%d, %d, 1000000000) AS at""".formatted(START + SECOND, MONTH.toNanos()));
        sql.execute("ANALYZE weir.total");
        TotalTable table = new TotalTable(store);
        LongFunction<Callable<?>> since = from ->
                () -> expect(600, table.points(new FabricId("month"), from, MONTH.toNanos(), 600, OptionalInt.empty()));
        double frames = 1e3 * Figures.seconds(since.apply(START));
        sql.execute("""
                INSERT INTO weir.total_rollup
                SELECT fabric, span, (end_nanos - 1) / (span * 1000000000::bigint), min(start_nanos), max(end_nanos),
                    sum(seconds), sum(traffic_seconds), sum(traffic_sum), max(peak_traffic_gbps), sum(wait_seconds),
                    sum(wait_sum), sum(wait_count_sum), max(peak_wait_gbps), max(peak_wait_count_gbps), true, 9, 9
                FROM weir.total_frame, unnest(ARRAY[60, 3600]) AS span WHERE fabric = 'month' GROUP BY 1, 2, 3""");
        sql.execute("ANALYZE weir.total_rollup");
        for (int hours : new int[] {1, 9, 24 * 24, MONTH_HOURS}) {
            figures.compare(
                    "A fabric's totals for " + hours + " h",
                    1e3 * Figures.medianSeconds(RUNS, since.apply(MONTH.toNanos() - hours * Resolution.HOUR.nanos())),
                    "The month from a row a frame",
                    frames,
                    "ms");
        }
    }

    /** A minute and its hour are timed after a few sweeps that warm up, by the CPU time of this process and of the database's. */
    private static void making(Store store, Statement sql, Figures figures) throws Exception {
        FabricId fabric = new FabricId("large");
        Topology topology = FatTree.threeLevel(35, 22, 22, 22, 22).build();
        Roller roller = new Roller(store, new StoredSweeps(store), id -> FabricSettings.NONE);
        sweep(store, fabric, topology, -5, 0);
        roller.catchUp();
        sweep(store, fabric, topology, 1, 60);
        sql.execute("DELETE FROM weir.rollup_due WHERE start_nanos <> " + START);
        double making = cpuSeconds(sql, roller::catchUp);
        TimeRange minute = new TimeRange(START, START + Resolution.MINUTE.nanos());
        double reading = cpuSeconds(
                sql, () -> new History(store, new StoredSweeps(store), id -> FabricSettings.NONE).mean(fabric, minute));
        figures.compare(
                "Rolling up " + topology.linkCount() + " ports a second",
                making / 60,
                "Reading their mean from the sweeps",
                reading / 60,
                "cores");
        restart(store, sql, fabric, reading, figures);
    }

    /** @param minute the CPU time of reading the mean of the fabric's 60 sweeps */
    private static void restart(Store store, Statement sql, FabricId fabric, double minute, Figures figures)
            throws SQLException {
        SettingsRegistry settings = new SettingsRegistry(store, FabricSettings.NONE);
        History history = new History(store, new StoredSweeps(store), settings::of);
        try (FaultHistory faults = new FaultHistory(store, history);
                Totals totals = new Totals(store, settings::of)) {
            LiveFabrics live = new LiveFabrics(settings, history, faults, totals, status -> status);
            String baseline = "Reading the mean of 60 sweeps";
            figures.compare(
                    "Taking them up after a restart",
                    cpuSeconds(sql, () -> live.restore(fabric)),
                    baseline,
                    minute,
                    "s");
            live.stop();
            long last = live.require(fabric).slot().startNanos();
            PastReports past = new PastReports(history, faults);
            figures.compare(
                    "Their report at a past moment",
                    cpuSeconds(sql, () -> past.at(fabric, last)),
                    baseline,
                    minute,
                    "s");
        }
    }

    private static double cpuSeconds(Statement sql, Runnable work) throws SQLException {
        List<ProcessHandle> processes = new ArrayList<>(List.of(ProcessHandle.current()));
        try (ResultSet backends = sql.executeQuery("SELECT pid FROM pg_stat_activity")) {
            while (backends.next()) {
                ProcessHandle.of(backends.getLong(1)).ifPresent(processes::add);
            }
        }
        LongSupplier nanos = () -> processes.stream()
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .mapToLong(Duration::toNanos)
                .sum();
        long before = nanos.getAsLong();
        work.run();
        return Nanos.toSeconds(nanos.getAsLong() - before);
    }

    /** Stores a sweep a second, in which every traffic counter rises unevenly and the error counters stand still. */
    private static void sweep(Store store, FabricId fabric, Topology topology, int first, int last) {
        SweepEncoder encoder =
                new SweepEncoder(fabric, new Origin("a", "mad", Provenance.SIMULATED), RoutingMode.STATIC);
        FabricState state = FabricState.of(topology);
        SplittableRandom random = new SplittableRandom(first);
        List<Counter> counters = Arrays.stream(Counter.values())
                .filter(counter -> counter.kind() == Counter.Kind.TRAFFIC || counter.kind() == Counter.Kind.ERROR)
                .toList();
        for (int second = first; second <= last; second++) {
            Slot slot = new Slot(START + second * SECOND, SECOND);
            Readings.Builder readings = new Readings.Builder(topology.linkCount());
            for (int link = 0; link < topology.linkCount(); link++) {
                int row = readings.add(
                        topology.portId(link), ReadTime.wall(slot.startNanos() + random.nextLong(SECOND / 200)));
                long step = (long) (topology.gbps(link) * SECOND / 100);
                for (Counter counter : counters) {
                    boolean moves = counter.kind() == Counter.Kind.TRAFFIC;
                    readings.set(
                            row, counter.extended(), moves ? (100L + second) * step + random.nextLong(step / 2) : 0);
                }
            }
            store.write(encoder.encode(new Sweep(slot, state, readings.build(), List.of())));
        }
    }

    private static List<?> expect(int size, List<?> points) {
        if (points.size() != size) {
            throw new IllegalStateException("expected " + size + " points, but got " + points.size());
        }
        return points;
    }
}
