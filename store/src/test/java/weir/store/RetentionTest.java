package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.store.Samples.ORIGIN;
import static weir.store.Samples.SECOND;
import static weir.store.Samples.START;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.Message;

class RetentionTest {
    private static final FabricId LIVE = new FabricId("live");
    private static final FabricId OTHER = new FabricId("other");
    private static final long HOUR = 3600;
    private static final long DAY = 24 * HOUR;
    private static final long AMPLE = 20L << 30;

    @Nested
    class OnPostgres extends Contract {
        OnPostgres() {
            super(TestDatabase.PLAIN);
        }
    }

    @Nested
    class OnTimescale extends Contract {
        OnTimescale() {
            super(TestDatabase.TIMESCALE);
        }
    }

    /** Times are seconds after {@link Samples#START}. Raw data is kept for a day, minutes for 10 and hours for 100. */
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class Contract {
        private final TestDatabase kind;
        private DatabaseSettings database;
        private Store store;

        Contract(TestDatabase kind) {
            this.kind = kind;
        }

        @BeforeAll
        void open() {
            database = kind.create();
            store = Store.open(database);
        }

        @AfterAll
        void close() {
            store.close();
        }

        @BeforeEach
        void empty() {
            store.fabrics().forEach(store::delete);
            enforce(1000 * DAY, AMPLE);
            store.transact("set the length", sql -> {
                Chunks.of(sql, store.usesTimescale()).setLength(5);
                sql.connection().commit();
            });
        }

        @Test
        void oldCountersGoOnceTheyAreRolledUp() {
            sweep(LIVE, 0, 1, HOUR, 2 * DAY, 3 * DAY - 1, 3 * DAY);

            enforce(3 * DAY, AMPLE);
            assertThat(seconds(LIVE)).hasSize(6);

            rollUp();
            enforce(3 * DAY, AMPLE);
            assertThat(seconds(LIVE)).containsExactly(2 * DAY, 3 * DAY - 1, 3 * DAY);
            assertThat(store.firstSlotNanos(LIVE)).contains(nanos(2 * DAY));
            assertThat(chunkMinutes()).hasSize(3);
            assertThat(retention(AMPLE).measure(0).oldestRawNanos()).hasValue(nanos(2 * DAY));
        }

        @Test
        void theOldestGoesForTheBudgetEvenIfNotRolledUpButNeverTheNewest() {
            sweep(OTHER, 0, 1, 2);
            for (long hour = 0; hour < 4; hour++) {
                sweep(LIVE, LongStream.range(hour * HOUR, hour * HOUR + 30).toArray());
            }
            long now = 3 * HOUR + 30;
            DiskUse before = retention(AMPLE).measure(0);

            retention(AMPLE).enforce(nanos(now), (long) (0.95 * AMPLE) - before.tableBytes() + before.rawBytes() / 10);
            assertThat(seconds(LIVE)).hasSize(90).startsWith(HOUR);
            assertThat(store.firstSlotNanos(LIVE)).contains(nanos(HOUR));
            assertThat(retention(AMPLE).measure(0).rawBytes()).isLessThan(before.rawBytes() * 9 / 10);

            enforce(now, 1);
            assertThat(seconds(LIVE)).hasSize(30).startsWith(3 * HOUR);
            assertThat(seconds(OTHER)).containsExactly(1L, 2L);
        }

        @Test
        void sweepsDatedInTheFutureAreNotTheNewestAndGoFirstForTheBudget() {
            long year = 365 * DAY;
            sweep(LIVE, 0, HOUR, HOUR + 1, year, year + 1, year + 2);
            rollUp();
            enforce(3 * DAY, AMPLE);
            assertThat(seconds(LIVE)).containsExactly(HOUR, HOUR + 1, year, year + 1, year + 2);

            enforce(3 * DAY, 1);
            assertThat(seconds(LIVE)).containsExactly(HOUR, HOUR + 1);
        }

        @Test
        void aReplayStaysWholeAtAnyAgeThoughItSharesAChunk() {
            replay(OTHER, 3 * DAY);
            sweep(OTHER, 0, 1, 2, 3);
            sweep(LIVE, 0, 1, 3 * DAY - 1, 3 * DAY);
            rollUp();

            enforce(3 * DAY, AMPLE);
            assertThat(seconds(LIVE)).containsExactly(3 * DAY - 1, 3 * DAY);
            assertThat(seconds(OTHER)).containsExactly(0L, 1L, 2L, 3L);
            assertThat(store.firstSlotNanos(OTHER)).contains(START);

            sql("INSERT INTO weir.total_rollup VALUES ('other', 60, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, true, 1, 1)");
            makeRollups();
            enforce(500 * DAY, AMPLE);
            assertThat(seconds(OTHER)).hasSize(4);
            assertThat(sql("SELECT fabric FROM weir.total_rollup")).containsExactly("other");

            enforce(500 * DAY, 1);
            assertThat(store.fabrics()).containsExactly(LIVE);
            assertThat(chunkMinutes()).hasSize(2);
        }

        @Test
        void forTheBudgetAReplayGoesBeforeAnyMonitoredCounters() {
            replay(OTHER, 2 * HOUR);
            sweep(OTHER, -DAY);
            sweep(LIVE, 0, 3 * HOUR, 5 * HOUR - 1, 5 * HOUR);
            List<Long> leftByThen = new ArrayList<>();

            new Retention(store, policy(1), replay -> {
                        leftByThen.addAll(seconds(LIVE));
                        store.delete(replay.fabric());
                    })
                    .enforce(nanos(5 * HOUR), 0);

            assertThat(leftByThen).containsExactly(0L, 3 * HOUR, 5 * HOUR - 1, 5 * HOUR);
            assertThat(store.fabrics()).containsExactly(LIVE);
        }

        @Test
        void aFullWeirTakesASmallRecordingAndGivesUpNoHistoryForIt() {
            replay(OTHER, 0);
            sweep(OTHER, LongStream.range(-DAY, -DAY + 100).toArray());
            sweep(LIVE, 0, 3 * HOUR, 5 * HOUR - 1, 5 * HOUR);
            long recorded = new ReplayTable(store).bytes();
            long tables = retention(AMPLE).measure(0).tableBytes();
            long beside = (long) (0.95 * AMPLE) - tables + recorded / 2;

            retention(AMPLE).enforce(nanos(5 * HOUR), beside);

            assertThat(recorded).isGreaterThan(100 * UploadRoom.BYTES_A_SWEEP);
            assertThat(seconds(LIVE)).hasSize(4);
            assertThat(seconds(OTHER)).hasSize(100);
            assertThat(retention(AMPLE).roomForUploads(nanos(5 * HOUR), beside).freeBytes())
                    .isEqualTo(AMPLE / 50 - recorded);
            UploadRoom ample = retention(AMPLE).roomForUploads(nanos(5 * HOUR), 0);
            assertThat(ample.freeBytes()).isEqualTo((long) (0.8 * AMPLE) - ample.usedBytes());
        }

        @Test
        void whatNothingNeedsGoesAndALateBlockBringsItsOwnBack() {
            Digest old = document(0, new byte[] {7}, new byte[] {8});
            Digest lasting = document(0, new byte[] {8}, new byte[] {9});
            document(600, new byte[] {8}, new byte[] {9});
            Message.Block removedSwitch = Samples.block(LIVE, ORIGIN, 0, 5);
            store.write(List.of(removedSwitch, end(0, 1, old), end(3 * DAY, 1, lasting)));
            sweep(LIVE, 0, 3 * DAY - 1, 3 * DAY);
            rollUp();

            enforce(3 * DAY, AMPLE);
            assertThat(store.document(LIVE, old)).isEmpty();
            assertThat(store.document(LIVE, lasting)).isPresent();
            assertThat(sql("SELECT since_nanos FROM weir.manifest")).containsExactly(Long.toString(nanos(600)));
            assertThat(sql("SELECT content FROM weir.piece")).containsExactlyInAnyOrder("\\x08", "\\x09");
            assertThat(sql("SELECT anchor FROM weir.series")).containsExactly("99");
            assertThat(sql("SELECT layout_id, window_nanos FROM weir.baseline ORDER BY 2"))
                    .isEqualTo(sql("SELECT DISTINCT layout_id, window_nanos FROM weir.block ORDER BY 2"));

            // The first removal took a layout too, and the second takes only a baseline.
            for (int round = 0; round < 2; round++) {
                sweep(LIVE, 0);
                try (Store uncached = Store.open(database)) {
                    assertThat(seconds(uncached, LIVE)).startsWith(0L);
                }
                rollUp();
                enforce(3 * DAY, AMPLE);
            }
        }

        @Test
        void totalsStayWithTheMinutesAndEndedIncidentsWithTheHours() {
            sweep(LIVE, 1, 2 * DAY, 2 * DAY + 1);
            rollUp();
            makeRollups();
            sql("INSERT INTO weir.total VALUES ('live', %d, %d, 1, 1, 1, true, 1, 1)".formatted(START, nanos(1)));
            sql("""
                    INSERT INTO weir.incident (fabric, number, guid, port, family, start_nanos, last_seen_nanos, open,
                        kind, severity, sentence, jobs, node_name, provenance, settled)
                    SELECT 'live', n, 1, n, '', %d, %d, n = 2, '', '', '', '{}', '', '', n <> 2
                    FROM generate_series(1, 3) n""".formatted(START, nanos(1)));
            String left = """
                    SELECT (SELECT count(*) FROM weir.rollup), (SELECT count(*) FROM weir.total),
                        (SELECT array_agg(number ORDER BY number) FROM weir.incident)""";

            enforce(5 * DAY, AMPLE);
            assertThat(sql(left)).containsExactly("2|1|{1,2,3}");
            enforce(11 * DAY, AMPLE);
            assertThat(sql(left)).containsExactly("1|0|{1,2,3}");
            enforce(108 * DAY, AMPLE);
            assertThat(sql(left)).containsExactly("0|0|{2,3}");
        }

        @Test
        void forTheBudgetRollupsGoOnceTheirPartitionHasEnded() {
            makeRollups();
            Rollups rollups = new Rollups(store);
            long minutesEnd = rollups.firstDropNanos(Resolution.MINUTE).orElseThrow();
            long hoursEnd = rollups.firstDropNanos(Resolution.HOUR).orElseThrow();
            String spans = "SELECT span_seconds FROM weir.rollup ORDER BY 1";

            retention(AMPLE).enforce(hoursEnd, 0);
            retention(1).enforce(minutesEnd - 1, 0);
            assertThat(sql(spans)).containsExactly("60", "3600");
            retention(1).enforce(minutesEnd, 0);
            assertThat(sql(spans)).containsExactly("3600");
            retention(1).enforce(hoursEnd, 0);
            assertThat(sql(spans)).isEmpty();
            assertThat(rollups.firstDropNanos(Resolution.HOUR)).isEmpty();
        }

        @Test
        void aChunkThatIsTooLongForTheBudgetIsTrimmedWhileItIsWritten() {
            sweep(LIVE, 0);
            enforce(0, AMPLE);
            sweep(LIVE, HOUR, HOUR + 600, HOUR + 1750, HOUR + 1799, HOUR + 1800);

            enforce(HOUR + 1800, 1);
            sweep(LIVE, HOUR + 1801);

            assertThat(chunkMinutes()).containsExactly(60L);
            assertThat(seconds(LIVE)).containsExactly(HOUR + 1750, HOUR + 1799, HOUR + 1800, HOUR + 1801);
        }

        @Test
        void theAuditLogStaysAsLongAsTheHours() {
            sql("""
                    INSERT INTO weir.audit (at, name, role, via, action)
                    SELECT to_timestamp(%d + day * 86400), '', '', '', day FROM unnest('{0,2}'::bigint[]) day""".formatted(START / SECOND));

            enforce(101 * DAY, AMPLE);

            assertThat(sql("SELECT action FROM weir.audit")).containsExactly("2");
        }

        @Test
        void aClockThatLeapsForwardErasesNothing() {
            sweep(LIVE, 0, HOUR, HOUR + 1);
            rollUp();
            makeRollups();
            Retention retention = retention(AMPLE);

            retention.enforce(nanos(HOUR + 1), 0);
            retention.enforce(nanos(1000 * DAY), 0);

            assertThat(seconds(LIVE)).hasSize(3);
            assertThat(sql("SELECT span_seconds FROM weir.rollup")).hasSize(2);
        }

        @Test
        void documentsLeftOfAReplayDoNotHoldItsId() {
            document(0, new byte[] {7}, new byte[] {8});
            sweep(OTHER, 0);

            assertThat(replay(OTHER, 0)).isFalse();
            assertThat(replay(LIVE, 0)).isTrue();
            assertThat(replay(LIVE, 0)).isFalse();
        }

        @Test
        void chunksFollowTheRateOfData() {
            sweep(LIVE, 0);
            enforce(0, AMPLE);
            sweep(LIVE, 600, HOUR);
            store.write(List.of(end(HOUR + 1, 100_000, Digest.of(new byte[0]))));
            enforce(HOUR + 1, AMPLE);
            sweep(LIVE, 2 * HOUR);

            assertThat(chunkMinutes()).containsExactly(5L, 55L, 60L, 5L);
        }

        @Test
        void aLongReaderDelaysOnlyTheDropOfTheEmptyChunk() throws SQLException {
            sweep(LIVE, 0, 3 * DAY, 3 * DAY + 1);
            rollUp();
            try (Connection reader =
                            DriverManager.getConnection(database.jdbcUrl(), database.user(), database.password());
                    Statement statement = reader.createStatement()) {
                statement.execute("BEGIN; SELECT FROM weir.block WHERE slot_nanos >= " + nanos(3 * DAY));
                enforce(3 * DAY, AMPLE);
                assertThat(seconds(LIVE)).hasSize(2);
                assertThat(chunkMinutes()).hasSize(2);
                statement.execute("COMMIT");
            }
            enforce(3 * DAY, AMPLE);
            assertThat(chunkMinutes()).hasSize(1);
        }

        @Test
        void oneProcessAtATime() {
            replay(OTHER, 0);
            List<Boolean> secondRan = new ArrayList<>();

            boolean firstRan = new Retention(store, policy(1), replay -> {
                        secondRan.add(retention(AMPLE).enforce(nanos(2 * DAY), 0));
                        store.delete(replay.fabric());
                    })
                    .enforce(nanos(2 * DAY), 0);

            assertThat(firstRan).isTrue();
            assertThat(secondRan).containsExactly(false);
        }

        private static long nanos(long second) {
            return START + second * SECOND;
        }

        private static RetentionPolicy policy(long budgetBytes) {
            return new RetentionPolicy(budgetBytes, Duration.ofDays(1), Duration.ofDays(10), Duration.ofDays(100));
        }

        private static Message.SweepEnd end(long second, int ports, Digest tables) {
            return new Message.SweepEnd(
                    LIVE,
                    ORIGIN,
                    Samples.slot(second),
                    1,
                    ports,
                    0,
                    RoutingMode.STATIC,
                    Map.of(DocumentKind.TABLES, tables),
                    List.of(),
                    false);
        }

        private Retention retention(long budgetBytes) {
            return new Retention(store, policy(budgetBytes), replay -> store.delete(replay.fabric()));
        }

        private void enforce(long second, long budgetBytes) {
            assertThat(retention(budgetBytes).enforce(nanos(second), 0)).isTrue();
        }

        private void sweep(FabricId fabric, long... seconds) {
            store.write(Arrays.stream(seconds)
                    .boxed()
                    .<Message>flatMap(second ->
                            Stream.of(Samples.block(fabric, ORIGIN, second, 99), Samples.end(fabric, ORIGIN, second)))
                    .toList());
        }

        private boolean replay(FabricId fabric, long loadedSecond) {
            return new ReplayTable(store)
                    .add(new StoredReplay(
                            fabric,
                            "a",
                            "replay",
                            nanos(loadedSecond),
                            null,
                            StoredReplay.ReplayState.DONE,
                            StoredReplay.Played.NOTHING,
                            null));
        }

        private Digest document(long second, byte[] head, byte[] tail) {
            Message.Piece first = new Message.Piece(LIVE, DocumentKind.TABLES, head);
            Message.Piece last = new Message.Piece(LIVE, DocumentKind.TABLES, tail);
            Digest version = Digest.of(new byte[] {head[0], tail[0]});
            store.write(List.of(
                    first,
                    last,
                    new Message.Manifest(
                            LIVE,
                            DocumentKind.TABLES,
                            version,
                            nanos(second),
                            List.of(first.digest(), last.digest()))));
            return version;
        }

        private void rollUp() {
            sql("DELETE FROM weir.rollup_due");
        }

        /** Of the first minute and the first hour. */
        private void makeRollups() {
            store.transact("ask for a rollup", sql -> {
                new DueRollups(sql).add(LIVE, Resolution.MINUTE, START);
                sql.connection().commit();
            });
            for (int i = 0; i < 2; i++) {
                new Rollups(store)
                        .makeNext(
                                Rollups.Patience.NONE,
                                key -> Optional.of(new Rollups.Made(
                                        new Rollup(
                                                key, START, nanos(1), 1, Provenance.MEASURED, Digest.of(new byte[0])),
                                        List.of(),
                                        () -> new byte[0])));
            }
        }

        private List<Long> seconds(FabricId fabric) {
            return seconds(store, fabric);
        }

        /** Checks too that every block reads as it was written. */
        private static List<Long> seconds(Store from, FabricId fabric) {
            List<Long> seconds = new ArrayList<>();
            TestDatabase.blocks(from, fabric, block -> {
                long second = (block.slot().startNanos() - START) / SECOND;
                assertThat(block)
                        .isEqualTo(Samples.block(
                                fabric, ORIGIN, second, block.anchor().value()));
                seconds.add(second);
            });
            return seconds;
        }

        private List<Long> chunkMinutes() {
            return store
                    .query(
                            "list the chunks",
                            sql -> Chunks.of(sql, store.usesTimescale()).list())
                    .stream()
                    .map(chunk -> (chunk.toNanos() - chunk.fromNanos()) / SECOND / 60)
                    .toList();
        }

        private List<String> sql(String statement) {
            return TestDatabase.execute(database, statement);
        }
    }
}
