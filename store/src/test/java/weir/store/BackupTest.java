package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.store.TestDatabase.PLAIN;
import static weir.store.TestDatabase.TIMESCALE;
import static weir.store.TestDatabase.execute;

import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.FabricId;
import weir.fabric.sweep.Message;

class BackupTest {
    private static final FabricId HALL = new FabricId("hall");
    private static final List<Message> SWEEPS = sweeps(0, 1, 7200);

    @TempDir
    static Path folder;

    private static DatabaseSettings source;
    private static Path saved;

    @BeforeAll
    static void backUp() throws IOException {
        source = PLAIN.create();
        try (Store store = Store.open(source)) {
            store.write(SWEEPS);
            saved = save(source);
        }
    }

    @Test
    void everyRowGoesToTimescaleAndBackAndWritingGoesOn() throws IOException {
        DatabaseSettings timescale = TIMESCALE.create();
        Restore.into(timescale, BackupFile.check(saved), false);
        Restore.into(timescale, BackupFile.check(saved), true);
        DatabaseSettings plain = PLAIN.create();
        Restore.into(plain, BackupFile.check(save(timescale)), false);

        assertThat(structure(plain)).isEqualTo(structure(source));
        for (DatabaseSettings restored : List.of(timescale, plain)) {
            assertThat(rows(restored)).isEqualTo(rows(source));
            try (Store store = Store.open(restored)) {
                assertThat(store.usesTimescale()).isEqualTo(restored.equals(timescale));
                Message newSeries = Samples.block(HALL, Samples.ORIGIN, 2, 77);
                store.write(Stream.concat(SWEEPS.stream(), Stream.of(newSeries)).toList());
                assertThat(blocks(store)).hasSize(4).contains(newSeries, SWEEPS.get(0));
            }
        }
    }

    @Test
    void aBackupShowsOneMomentWhileWritersGoOn() throws IOException {
        DatabaseSettings busy = PLAIN.create();
        Path file = folder.resolve("busy");
        try (Store store = Store.open(busy)) {
            store.write(sweeps(0));
            Map<String, List<String>> before = rows(busy);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream() {
                @Override
                public void write(byte[] part) {
                    store.write(sweeps(1, 9000));
                    writeBytes(part);
                }
            };
            Backup.write(busy, bytes);
            Files.write(file, bytes.toByteArray());
            assertThat(blocks(store)).hasSize(3);

            DatabaseSettings restored = PLAIN.create();
            Restore.into(restored, BackupFile.check(file), false);
            assertThat(rows(restored)).isEqualTo(before);
        }
    }

    @Test
    void anOlderSchemaIsSavedAsItIsAndMigratedWhenRestored() throws IOException {
        DatabaseSettings old = TIMESCALE.create();
        try (HikariDataSource pool = Store.connect(old, "test")) {
            Schema.migrate(pool, 6);
        }
        execute(old, "INSERT INTO weir.block VALUES (" + Samples.START + ", 0, 0, 0, 0, 9, 9, 'old', '\\x02', '')");
        BackupFile backup = BackupFile.check(save(old));
        DatabaseSettings restored = PLAIN.create();

        assertThat(Restore.into(restored, backup, false).schemaVersion()).isEqualTo(6);
        assertThat(execute(restored, "SELECT get_byte(widths, 0) FROM weir.block"))
                .as("bytes have become bits")
                .containsExactly("16");
        try (Store store = Store.open(restored)) {
            store.write(SWEEPS);
            assertThat(blocks(store)).hasSize(3);
        }
    }

    @Test
    void aTargetWithDataInUseOrFromANewerWeirStaysAsItWas() throws IOException {
        BackupFile backup = BackupFile.check(saved);
        DatabaseSettings target = PLAIN.create();
        try (HikariDataSource pool = Store.connect(target, "test")) {
            Schema.migrate(pool);
        }
        Restore.into(target, backup, false);
        execute(target, "INSERT INTO weir.fabric VALUES ('later')");
        Map<String, List<String>> before = rows(target);
        assertThatThrownBy(() -> Restore.into(target, backup, false)).hasMessageContaining("--replace");

        Path unfit = folder.resolve("unfit");
        try (DataOutputStream out = BackupFile.create(Files.newOutputStream(unfit), backup.contents())) {
            BackupFile.writePiece(out, new byte[] {1, 2, 3});
            BackupFile.writePiece(out, new byte[0]);
        }
        assertThatThrownBy(() -> Restore.into(target, BackupFile.check(unfit), true))
                .hasMessageContaining("stays as it was");

        try (Store running = Store.open(target)) {
            assertThatThrownBy(() -> Restore.into(target, backup, true)).hasMessageContaining("A Weir is using");
            assertThat(running.fabrics()).hasSize(2);
        }
        assertThat(rows(target)).isEqualTo(before);

        execute(target, """
                INSERT INTO weir.flyway_schema_history
                VALUES (999, '999', 'future', 'SQL', 'V999__future.sql', 1, 'weir', now(), 1, true)""");
        assertThatThrownBy(() -> Restore.into(target, backup, true)).hasMessageContainingAll("newer Weir", "999");
        assertThatThrownBy(() -> save(target)).hasMessageContainingAll("newer Weir", "999");
    }

    @Test
    void everyCutAndEveryChangedByteIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(saved);
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            int length = round < 30 ? round : round < 40 ? whole.length - 40 + round : random.nextInt(whole.length);
            assertRefused(Arrays.copyOf(whole, length), "Nothing was changed");
            byte[] changed = whole.clone();
            // Past gzip's header, whose time and system mean nothing.
            changed[22 + random.nextInt(whole.length - 22)] ^= (byte) 0xff;
            // A changed back-reference can point at equal bytes, and then nothing is damaged.
            if (!Arrays.equals(unpacked(changed), unpacked(whole))) {
                assertRefused(changed, "damaged");
            }
        }
    }

    private static byte[] unpacked(byte[] backup) {
        try (GZIPInputStream in = new GZIPInputStream(new ByteArrayInputStream(backup, 12, backup.length))) {
            return in.readAllBytes();
        } catch (IOException damaged) {
            return new byte[0];
        }
    }

    @Test
    void aNewerFormatOrSchemaIsRefused() throws IOException {
        assertRefused(
                ByteBuffer.wrap(Files.readAllBytes(saved)).putInt(8, 2).array(),
                "newer Weir wrote it, in backup format 2");

        ByteArrayOutputStream newer = new ByteArrayOutputStream();
        BackupFile.create(newer, new BackupContents(0, List.of("V999__future.sql"), List.of(), List.of()))
                .close();
        assertRefused(newer.toByteArray(), "newer Weir wrote it, with schema version 999");
    }

    private static void assertRefused(byte[] bytes, String cause) throws IOException {
        Path file = Files.write(folder.resolve("refused"), bytes);
        assertThatThrownBy(() -> BackupFile.check(file))
                .isInstanceOf(BackupRefusedException.class)
                .hasMessageContaining(cause);
    }

    private static Path save(DatabaseSettings database) throws IOException {
        Path file = Files.createTempFile(folder, "weir", ".backup");
        try (OutputStream out = Files.newOutputStream(file)) {
            Backup.write(database, out);
        }
        return file;
    }

    private static List<Message> sweeps(long... seconds) {
        return Arrays.stream(seconds)
                .boxed()
                .<Message>flatMap(second -> Stream.of(
                        Samples.block(HALL, Samples.ORIGIN, second, 42),
                        Samples.end(HALL, Samples.ORIGIN, second, "tab\t, 'quote' and bjørk")))
                .toList();
    }

    private static List<Message> blocks(Store store) {
        List<Message> blocks = new ArrayList<>();
        TestDatabase.blocks(store, HALL, blocks::add);
        return blocks;
    }

    private static Map<String, List<String>> rows(DatabaseSettings database) {
        Map<String, List<String>> rows = new TreeMap<>();
        for (String table : execute(database, """
                SELECT relname FROM pg_class
                WHERE relnamespace = 'weir'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition""")) {
            rows.put(
                    table,
                    execute(database, "SELECT each::text COLLATE \"C\" FROM weir." + table + " each ORDER BY 1"));
        }
        return rows;
    }

    /** Of tables, partitions, views and indexes. */
    private static List<String> structure(DatabaseSettings database) {
        return execute(database, """
                SELECT relname, attname, format_type(atttypid, atttypmod), attnotnull, atthasdef
                FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
                WHERE relnamespace = 'weir'::regnamespace AND attnum > 0 ORDER BY relname, attnum""");
    }
}
