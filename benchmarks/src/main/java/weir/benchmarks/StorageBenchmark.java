package weir.benchmarks;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.store.DatabaseSettings;
import weir.store.Store;
import weir.store.embedded.EmbeddedPostgres;

/** Bytes on disk and write speed of busy ports, beside a table with a row for each port that binary COPY fills. */
final class StorageBenchmark implements Benchmark {
    private static final FabricId FABRIC = new FabricId("busy");
    private static final List<Register> REGISTERS = Stream.of(
                    Counter.XMIT_DATA, Counter.RCV_DATA, Counter.XMIT_PACKETS, Counter.RCV_PACKETS, Counter.XMIT_WAIT)
            .map(Counter::extended)
            .toList();
    private static final byte[] COPY_HEADER =
            "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);

    /** Twice the slots that share a baseline, so that differences reach their full width. */
    private static final int SIZE_SWEEPS = 256;

    private static final int SIZE_PORTS = 2_000;
    private static final int SPEED_PORTS = 100_000;
    private static final int WARM_SWEEPS = 15;
    private static final int TIMED_SWEEPS = 21;

    @Override
    public String name() {
        return "storage";
    }

    @Override
    public void run(Path scratch, Figures figures) throws Exception {
        try (EmbeddedPostgres server = EmbeddedPostgres.start(scratch.resolve("postgres"))) {
            DatabaseSettings database = server.settings();
            try (Connection connection =
                            DriverManager.getConnection(database.jdbcUrl(), database.user(), database.password());
                    Statement sql = connection.createStatement()) {
                double rowBytes = speed(database, sql, figures);
                for (int blockPorts : new int[] {40, 64, 96, 128, 160}) {
                    for (int seconds : new int[] {1, 10}) {
                        figures.compare(
                                "A sample, in blocks of " + blockPorts + " ports every " + seconds + " s",
                                bytesPerSample(database, sql, new BusyPorts(SIZE_PORTS, blockPorts, seconds)),
                                "A row per port",
                                rowBytes,
                                "bytes");
                    }
                }
            }
        }
    }

    /** The two take turns with the same sweeps. Returns the bytes that a row per port took. */
    private static double speed(DatabaseSettings database, Statement sql, Figures figures) throws Exception {
        sql.execute("""
                CREATE SCHEMA by_port;
                CREATE TABLE by_port.sample (slot_nanos bigint, guid bigint, port integer, wall_nanos bigint,
                    xmit_data bigint, rcv_data bigint, xmit_packets bigint, rcv_packets bigint, xmit_wait bigint,
                    PRIMARY KEY (guid, port, slot_nanos));
                CREATE INDEX ON by_port.sample (slot_nanos)""");
        BusyPorts ports = new BusyPorts(SPEED_PORTS, 96, 1);
        double[] blocks = new double[TIMED_SWEEPS];
        double[] rows = new double[TIMED_SWEEPS];
        try (Store store = Store.open(database)) {
            for (int turn = -WARM_SWEEPS; turn < TIMED_SWEEPS; turn++) {
                List<Message> sweep = ports.next();
                blocks[Math.max(turn, 0)] = Figures.seconds(() -> {
                    store.write(sweep);
                    return sweep;
                });
                rows[Math.max(turn, 0)] = Figures.seconds(() -> copyRows(sql.getConnection(), sweep, ports.count()));
            }
            Arrays.sort(blocks);
            Arrays.sort(rows);
            figures.compare(
                    "Writing " + ports.count() + " ports to " + (store.usesTimescale() ? "TimescaleDB" : "PostgreSQL"),
                    ports.count() / blocks[TIMED_SWEEPS / 2] / 1e6,
                    "A row per port",
                    ports.count() / rows[TIMED_SWEEPS / 2] / 1e6,
                    "million samples/s");
        }
        double bytes = bytes(sql);
        sql.execute("DROP SCHEMA by_port CASCADE");
        return (bytes - bytes(sql)) / ports.count() / (WARM_SWEEPS + TIMED_SWEEPS);
    }

    private static double bytesPerSample(DatabaseSettings database, Statement sql, BusyPorts ports)
            throws SQLException {
        sql.execute("DROP SCHEMA weir CASCADE");
        try (Store store = Store.open(database)) {
            double empty = bytes(sql);
            for (int sweep = 0; sweep < SIZE_SWEEPS; sweep++) {
                store.write(ports.next());
            }
            return (bytes(sql) - empty) / ports.count() / SIZE_SWEEPS;
        }
    }

    /** Every lasting table that is not the server's own, with its indexes. */
    private static double bytes(Statement sql) throws SQLException {
        try (ResultSet size = sql.executeQuery("""
                SELECT sum(pg_total_relation_size(oid)) FROM pg_class
                WHERE relkind = 'r' AND relpersistence = 'p' AND relnamespace <> 'pg_catalog'::regnamespace""")) {
            size.next();
            return size.getDouble(1);
        }
    }

    private static long copyRows(Connection connection, List<Message> sweep, int ports)
            throws SQLException, IOException {
        int columns = 4 + REGISTERS.size();
        ByteBuffer rows = ByteBuffer.allocate((ports + 1) * (Short.BYTES + columns * (Integer.BYTES + Long.BYTES)));
        rows.put(COPY_HEADER);
        for (Message message : sweep) {
            if (message instanceof Message.Block block) {
                Readings readings = block.readings();
                for (int row = 0; row < readings.size(); row++) {
                    rows.putShort((short) columns);
                    rows.putInt(Long.BYTES).putLong(block.slot().startNanos());
                    rows.putInt(Long.BYTES).putLong(readings.guid(row).value());
                    rows.putInt(Integer.BYTES).putInt(readings.port(row));
                    rows.putInt(Long.BYTES).putLong(readings.time(row).wallNanos());
                    for (Register register : REGISTERS) {
                        rows.putInt(Long.BYTES).putLong(readings.value(row, register));
                    }
                }
            }
        }
        rows.putShort((short) -1);
        return connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn(
                        "COPY by_port.sample FROM STDIN (FORMAT binary)",
                        new ByteArrayInputStream(rows.array(), 0, rows.position()));
    }

    /** Ports of 400 Gb/s whose counters start anywhere and move at 50 to 100% of their top rate, each read apart. */
    private static final class BusyPorts {
        private static final double WORDS = 400e9 / Byte.SIZE / Counter.BYTES_PER_DATA_WORD;
        private static final double PACKETS = 400e9 / Byte.SIZE / 4096;
        private static final double WAIT_TICKS = 400e9 / Byte.SIZE / 8;
        private static final double[] TOP_RATES = {WORDS, WORDS, PACKETS, PACKETS, WAIT_TICKS};
        private static final long READ_SPREAD_NANOS = 5_000_000;
        private static final Origin ORIGIN = new Origin("collector", "mad", Provenance.SIMULATED);

        private final SplittableRandom random = new SplittableRandom(1);
        private final int blocks;
        private final int blockPorts;
        private final int seconds;
        private final long[] counters;
        private long slotNanos = Nanos.of(Instant.parse("2026-01-01T00:00:00Z"));

        BusyPorts(int atLeast, int blockPorts, int seconds) {
            this.blockPorts = blockPorts;
            this.seconds = seconds;
            blocks = (atLeast + blockPorts - 1) / blockPorts;
            counters =
                    random.longs((long) count() * REGISTERS.size(), 0, 1L << 58).toArray();
        }

        int count() {
            return blocks * blockPorts;
        }

        List<Message> next() {
            Slot slot = new Slot(slotNanos, seconds * Nanos.PER_SECOND);
            slotNanos += slot.lengthNanos();
            List<Message> sweep = new ArrayList<>();
            int at = 0;
            for (int block = 1; block <= blocks; block++) {
                Readings.Builder readings = new Readings.Builder(blockPorts);
                for (int port = 1; port <= blockPorts; port++) {
                    long read = slot.startNanos() + random.nextLong(READ_SPREAD_NANOS);
                    int row = readings.add(new PortId(new Guid(block), port), new ReadTime(read, read, 1));
                    for (int i = 0; i < TOP_RATES.length; i++, at++) {
                        counters[at] += (long) (TOP_RATES[i] * seconds * random.nextDouble(0.5, 1));
                        readings.set(row, REGISTERS.get(i), counters[at]);
                    }
                }
                sweep.add(new Message.Block(FABRIC, ORIGIN, slot, new Guid(block), readings.build()));
            }
            sweep.add(new Message.SweepEnd(
                    FABRIC, ORIGIN, slot, blocks, count(), 0, RoutingMode.STATIC, Map.of(), List.of(), false));
            return sweep;
        }
    }
}
