package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.store.Samples.ORIGIN;
import static weir.store.Samples.block;
import static weir.store.Samples.end;
import static weir.store.Samples.slot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;

/** What the store does on any server. Each test has a fabric of its own in one database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class StoreContract {
    private static final Origin WEST = new Origin("west", "demo", Provenance.SIMULATED);

    DatabaseSettings settings;
    Store store;
    FabricId fabric;
    private int fabrics;

    abstract TestDatabase database();

    @BeforeAll
    void open() {
        settings = database().create();
        store = Store.open(settings);
    }

    @AfterAll
    void close() {
        store.close();
    }

    @BeforeEach
    void nameFabric() {
        fabric = new FabricId("hall-" + ++fabrics);
    }

    @Test
    void blocksComeBackEqualAndInSlotOrder() {
        List<Message> sent = new ArrayList<>();
        for (long second : new long[] {7200, 3, 0, 1, 200, -1_800_000_001L}) {
            for (long anchor : new long[] {100, 1, -1, 40}) {
                sent.add(block(fabric, ORIGIN, second, anchor));
                sent.add(block(fabric, WEST, second, anchor));
            }
        }
        store.write(sent);
        store.write(List.of(block(new FabricId("other"), ORIGIN, 1, 40)));

        try (Store uncached = Store.open(settings)) {
            assertThat(all(uncached))
                    .isSortedAccordingTo(
                            Comparator.comparingLong(block -> block.slot().startNanos()))
                    .map(Message.class::cast)
                    .containsExactlyInAnyOrderElementsOf(sent);
        }
        List<Slot> slots = new ArrayList<>();
        store.blocks(
                fabric,
                new long[] {slot(1).startNanos(), slot(2).startNanos(), slot(3).startNanos()},
                EnumSet.allOf(Counter.class),
                block -> slots.add(block.slot()));
        assertThat(slots).hasSize(16).containsOnly(slot(1), slot(3));
        assertThat(store.fabrics()).contains(fabric, new FabricId("other")).isSorted();
    }

    @Test
    void writersAtOnceStoreEveryMessageOnce() {
        List<Message> sent = new ArrayList<>();
        for (long second = 0; second < 40; second++) {
            for (long anchor = 1; anchor <= 10; anchor++) {
                sent.add(block(fabric, ORIGIN, 100_000 + second * second * 20, anchor));
            }
            sent.add(end(fabric, ORIGIN, second));
        }
        store.write(sent.subList(0, 1));
        ExecutorService threads = Executors.newCachedThreadPool();
        CompletableFuture.allOf(IntStream.range(0, 3)
                        .mapToObj(seed -> CompletableFuture.runAsync(() -> writeTwiceShuffled(sent, seed), threads))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        threads.shutdown();

        List<Message> stored = new ArrayList<>(all(store));
        stored.addAll(store.sweepEnds(fabric, Long.MIN_VALUE, Long.MAX_VALUE));
        assertThat(stored).containsExactlyInAnyOrderElementsOf(sent);
    }

    @Test
    void aRepeatLeavesTheFirstBlockAndTheRestOfItsBatchIsStored() {
        Message.Block first = block(fabric, ORIGIN, 0, 5);
        Message.Block other = new Message.Block(fabric, ORIGIN, slot(0), new Guid(5), rows(first, 1));
        store.write(List.of(first));
        store.write(List.of(block(fabric, ORIGIN, 1, 5), other, block(fabric, ORIGIN, 1, 5)));

        assertThat(all(store)).containsExactly(first, block(fabric, ORIGIN, 1, 5));
    }

    @Test
    void aPortIsFollowedFromAnchorToAnchor() {
        Message.Block before = block(fabric, ORIGIN, 0, 9);
        Message.Block later = block(fabric, ORIGIN, 1, 9);
        Message.Block moved = new Message.Block(fabric, ORIGIN, slot(1), new Guid(77), later.readings());
        Message.Block without = new Message.Block(fabric, ORIGIN, slot(1), new Guid(9), rows(later, 0, 1));
        store.write(List.of(moved, without, before, block(fabric, ORIGIN, 0, 12), block(fabric, ORIGIN, 2, 9)));
        store.write(List.of(block(new FabricId("other"), ORIGIN, 0, 9)));

        List<Message.Block> found = new ArrayList<>();
        Set<PortId> ports = Set.of(new PortId(new Guid(9), 4), new PortId(new Guid(9), 7));
        long[] slots = {slot(0).startNanos(), slot(1).startNanos()};
        store.blocks(fabric, ports, slots, found::add);
        store.blocks(fabric, Set.<PortId>of(), slots, found::add);

        assertThat(found)
                .containsExactly(
                        new Message.Block(fabric, ORIGIN, slot(0), new Guid(9), rows(before, 4, 7)),
                        new Message.Block(fabric, ORIGIN, slot(1), new Guid(77), rows(later, 4, 7)));
    }

    @Test
    void theViewHasARowForEachPortThatEqualsWhatWasWritten() {
        List<String> expected = new ArrayList<>();
        for (long second : new long[] {0, 1, 2, 4000}) {
            for (Message.Block block : List.of(block(fabric, ORIGIN, second, -1), block(fabric, WEST, second, 20))) {
                store.write(List.of(block, end(fabric, block.origin(), second)));
                for (int row = 0; row < block.readings().size(); row++) {
                    expected.add(viewRow(block, row));
                }
            }
        }
        String counters = Arrays.stream(Counter.values()).map(Counter::name).collect(Collectors.joining(", "));

        assertThat(TestDatabase.execute(
                        settings,
                        "SELECT extract(epoch FROM time)::bigint, guid, port, collector, wait_bytes, " + counters
                                + " FROM weir.port_samples WHERE fabric = '" + fabric + "'"))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void theViewReadsOnlyTheBlocksOfThePortAndTimesAskedFor() {
        for (long second : new long[] {50_000, 60_000, 60_001, 70_000}) {
            store.write(List.of(
                    block(fabric, ORIGIN, second, 20), block(fabric, ORIGIN, second, 30), end(fabric, ORIGIN, second)));
        }

        List<String> plan = TestDatabase.execute(settings, """
                EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF) SELECT xmit_data FROM weir.port_samples
                WHERE guid = '0x0000000000000014' AND port = 3
                    AND time BETWEEN to_timestamp(1800060000) AND to_timestamp(1800060001) AND fabric = '""" + fabric + "'");

        assertThat(plan)
                .filteredOn(line -> line.matches(".* Scan .*on (block_\\d+_\\d+|_hyper_\\d+_\\d+_chunk) .*"))
                .filteredOn(line -> !line.contains("never executed"))
                .as(String.join("\n", plan))
                .singleElement()
                .asString()
                .contains("loops=2)");
    }

    @Test
    void theManualsQueryGivesRates() throws IOException {
        for (int second = 0; second < 3; second++) {
            Readings.Builder readings = new Readings.Builder();
            long slotNanos = slot(second).startNanos();
            readings.add(new PortId(new Guid(7), 2), ReadTime.wall(slotNanos));
            int row = readings.add(new PortId(new Guid(7), 1), ReadTime.wall(slotNanos + second * 250_000_000L));
            readings.set(row, Counter.XMIT_DATA.extended(), second == 2 ? 0 : (second + 1) * 12_500_000_000L);
            store.write(List.of(
                    new Message.Block(fabric, ORIGIN, slot(second), new Guid(7), readings.build()),
                    end(fabric, ORIGIN, second)));
        }
        String manual = Files.readString(Path.of("../docs/storage.md"));
        String query = manual.substring(manual.indexOf("SELECT time,"), manual.indexOf("ORDER BY time;"))
                .replace("$__timeFilter(time)", "time > '2000-01-01'")
                .replace("${fabric:sqlstring}", "'" + fabric + "'")
                .replace("${guid:sqlstring}", "'0x0000000000000007'");

        assertThat(TestDatabase.execute(settings, "SELECT round(gbps) FROM (" + query + ") rates ORDER BY time"))
                .containsExactly("null", "320", "null");
    }

    @Test
    void latestEndsCountSlotsAndNotCollectors() {
        Message.SweepEnd odd = end(fabric, WEST, 2, "'); --", "{\"a\\\",NULL}", "NULL", "", "größe");
        store.write(List.of(
                end(fabric, ORIGIN, 3), odd, end(fabric, ORIGIN, 2), end(fabric, ORIGIN, 1), end(fabric, ORIGIN, 0)));

        assertThat(store.latestSweepEnds(fabric, slot(2).startNanos(), 2))
                .containsExactly(end(fabric, ORIGIN, 1), end(fabric, ORIGIN, 2), odd)
                .isEqualTo(store.sweepEnds(fabric, slot(1).startNanos(), slot(2).startNanos()));
        assertThat(store.latestSweepEnds(fabric, 0, 2)).isEmpty();
    }

    @Test
    void nulInTextIsReplaced() {
        Origin sent = new Origin("a\0", "b\0", Provenance.MEASURED);
        Origin kept = new Origin("a\uFFFD", "b\uFFFD", Provenance.MEASURED);
        store.write(List.of(block(fabric, sent, 0, 3), end(fabric, sent, 0, "c\0")));

        assertThat(all(store)).containsExactly(block(fabric, kept, 0, 3));
        assertThat(store.latestSweepEnds(fabric, Long.MAX_VALUE, 1)).containsExactly(end(fabric, kept, 0, "c\uFFFD"));
    }

    @Test
    void aDocumentAppearsOnceItIsWholeAndRight() {
        Message.Piece a = new Message.Piece(fabric, DocumentKind.TABLES, new byte[] {0, 1});
        Message.Piece b = new Message.Piece(fabric, DocumentKind.TABLES, new byte[] {-1});
        byte[] whole = {0, 1, -1, 0, 1};
        Digest version = Digest.of(whole);
        Digest wrong = Digest.of(new byte[] {9});
        List<Digest> pieces = List.of(a.digest(), b.digest(), a.digest());

        store.write(List.of(a, a, new Message.Manifest(fabric, DocumentKind.TABLES, version, 0, pieces)));
        assertThat(store.document(fabric, version)).isEmpty();
        store.write(List.of(b, a, new Message.Manifest(fabric, DocumentKind.TABLES, wrong, 0, pieces)));
        assertThat(store.document(fabric, version).orElseThrow()).isEqualTo(whole);
        assertThat(store.document(fabric, wrong)).isEmpty();
        assertThat(store.document(new FabricId("other"), version)).isEmpty();
    }

    @Test
    void aRefusedBatchLeavesNothingAndItsGoodPartCanFollow() {
        byte[] noise = new byte[8000];
        new Random(1).nextBytes(noise);
        Origin tooLong = new Origin(HexFormat.of().formatHex(noise), "x", Provenance.MEASURED);
        Message.Block good = block(fabric, ORIGIN, 0, 5);
        Message.Block farOff =
                new Message.Block(fabric, ORIGIN, new Slot(Long.MAX_VALUE, 1), new Guid(1), Readings.EMPTY);

        for (Message bad : List.of(end(fabric, tooLong, 0), farOff)) {
            assertThatThrownBy(() -> store.write(List.of(good, bad)))
                    .isInstanceOfSatisfying(
                            StoreException.class,
                            e -> assertThat(e.isTransient()).isFalse());
        }
        assertThat(store.fabrics()).doesNotContain(fabric);
        store.write(List.of(good));
        assertThat(all(store)).containsExactly(good);
    }

    @Test
    void aDatabaseEmptiedUnderAWriterGetsWholeBlocks() {
        store.write(List.of(block(fabric, ORIGIN, 0, 5)));
        TestDatabase.execute(settings, "TRUNCATE weir.block, weir.baseline, weir.layout, weir.series");
        store.write(List.of(block(fabric, ORIGIN, 1, 5)));

        try (Store uncached = Store.open(settings)) {
            assertThat(all(uncached)).containsExactly(block(fabric, ORIGIN, 1, 5));
        }
    }

    @Test
    void aNewerSchemaIsRefusedUntouched() {
        DatabaseSettings newer = database().create();
        Store.open(newer).close();
        TestDatabase.execute(newer, """
                INSERT INTO weir.flyway_schema_history
                VALUES (99, '999', 'later', 'SQL', 'V999__later.sql', 1, 'weir', now(), 1, true)""");
        List<String> history = TestDatabase.execute(newer, "TABLE weir.flyway_schema_history");

        assertThatThrownBy(() -> Store.open(newer)).hasMessageContainingAll("newer Weir", "999");
        assertThat(TestDatabase.execute(newer, "TABLE weir.flyway_schema_history"))
                .isEqualTo(history);
    }

    private static String viewRow(Message.Block block, int row) {
        Readings readings = block.readings();
        StringJoiner cells = new StringJoiner("|")
                .add(Long.toString(block.slot().startNanos() / Samples.SECOND))
                .add(readings.guid(row).toString())
                .add(Integer.toString(readings.port(row)))
                .add(block.origin().collector())
                .add(readings.waitBytes(row) == 0 ? "null" : Integer.toString(readings.waitBytes(row)));
        for (Counter counter : Counter.values()) {
            Register register = readings.has(row, counter.extended()) ? counter.extended() : counter.basic();
            cells.add(readings.has(row, register) ? Long.toUnsignedString(readings.value(row, register)) : "null");
        }
        return cells.toString();
    }

    private void writeTwiceShuffled(List<Message> messages, int seed) {
        List<Message> twice = new ArrayList<>(messages);
        twice.addAll(messages);
        Collections.shuffle(twice, new Random(seed));
        try (Store writer = Store.open(settings)) {
            for (int from = 0; from < twice.size(); from += 110) {
                writer.write(twice.subList(from, from + 110));
            }
        }
    }

    private List<Message.Block> all(Store from) {
        List<Message.Block> blocks = new ArrayList<>();
        TestDatabase.blocks(from, fabric, blocks::add);
        return blocks;
    }

    private static Readings rows(Message.Block block, int... rows) {
        Readings.Builder some = new Readings.Builder();
        Arrays.stream(rows).forEach(row -> some.copy(block.readings(), row));
        return some.build();
    }
}
