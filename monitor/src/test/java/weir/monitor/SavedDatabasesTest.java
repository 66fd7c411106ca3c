package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weir.monitor.live.DrivenDemo;
import weir.store.Backup;
import weir.store.BackupFile;
import weir.store.DatabaseSettings;
import weir.store.Restore;
import weir.store.Store;
import weir.store.TestDatabase;

/**
 * Opens the backups that earlier Weirs wrote of {@link SampleDatabase}: one for each backup format and one for each
 * released schema. {@code scripts/save-schema} adds the current schema's. A saved copy is never written again.
 */
class SavedDatabasesTest {
    private static final Path SAVED = Path.of(System.getProperty("weir.root", ".."), "monitor/src/test/saved");
    private static final String TABLES = """
            SELECT relname FROM pg_class
            WHERE relnamespace = 'weir'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition""";

    static List<Path> copies() throws IOException {
        try (Stream<Path> files = Files.list(SAVED)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("copies")
    void aSavedCopyIsRestoredAndReadWhole(Path copy) throws IOException {
        DatabaseSettings database = TestDatabase.PLAIN.create();
        Restore.into(database, BackupFile.check(copy), false);

        try (Store store = Store.open(database)) {
            SampleDatabase.assertIsIn(store);
            if (copy.getFileName().toString().matches("schema-\\d\\d.*")) {
                SampleDatabase.assertSettingsAndFaultsAreIn(store);
            }
            if (copy.getFileName().toString().matches("schema-(?!10)\\d\\d.*")) {
                SampleDatabase.assertAccountsAreIn(store);
            }
            if (copy.getFileName().toString().matches("schema-(?!10)\\d\\d.*")) {
                SampleDatabase.assertCablesAreIn(store);
            }
        }
    }

    @Test
    void deletingTheFabricsLeavesOnlyWhatBelongsToNone() throws InterruptedException {
        DatabaseSettings database = TestDatabase.PLAIN.create();
        try (Store store = Store.open(database)) {
            SampleDatabase.fill(store);
            store.fabrics().forEach(store::delete);
            store.delete(DrivenDemo.ID);
        }
        assertThat(TestDatabase.execute(database, TABLES))
                .filteredOn(table -> !TestDatabase.execute(database, "SELECT 1 FROM weir." + table)
                        .isEmpty())
                .containsExactlyInAnyOrder(
                        "audit",
                        "deletions",
                        "flyway_schema_history",
                        "outbox",
                        "retention",
                        "session",
                        "simulation",
                        "token");
    }

    @Test
    void theCurrentFormatsHaveSavedCopies() throws IOException, InterruptedException {
        DatabaseSettings database = TestDatabase.PLAIN.create();
        try (Store store = Store.open(database)) {
            SampleDatabase.fill(store);
            SampleDatabase.assertIsIn(store);
            SampleDatabase.assertAccountsAreIn(store);
        }
        for (String table : TestDatabase.execute(database, TABLES)) {
            assertThat(TestDatabase.execute(database, "SELECT 1 FROM weir." + table + " LIMIT 1"))
                    .as("SampleDatabase must put a row in weir.%s", table)
                    .isNotEmpty();
        }
        ByteArrayOutputStream backup = new ByteArrayOutputStream();
        Path schema = SAVED.resolve("schema-" + Backup.write(database, backup).schemaVersion() + ".backup");
        Path format = SAVED.resolve("format-" + BackupFile.VERSION + ".backup");
        if (System.getenv("SAVE_SCHEMA") != null) {
            for (Path copy : List.of(schema, format)) {
                if (!Files.exists(copy)) {
                    Files.write(copy, backup.toByteArray());
                }
            }
        }

        assertThat(format).as("run scripts/save-schema").exists();
        boolean released =
                copies().stream().anyMatch(copy -> copy.toFile().getName().startsWith("schema-"));
        if (released) {
            assertThat(schema).as("run scripts/save-schema").exists();
        }
    }
}
