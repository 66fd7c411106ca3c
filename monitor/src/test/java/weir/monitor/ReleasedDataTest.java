package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.demand.Roles;
import weir.fabric.jobs.Job;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.DocumentCodec;
import weir.formats.trace.TraceReader;
import weir.monitor.access.Logins;
import weir.monitor.advice.Advice;
import weir.monitor.advice.Advisories;
import weir.monitor.history.History;
import weir.monitor.history.StoredSweeps;
import weir.monitor.live.LiveFabrics;
import weir.monitor.replay.Replays;
import weir.monitor.serve.FabricDeletion;
import weir.monitor.serve.Housekeeping;
import weir.monitor.serve.Monitor;
import weir.monitor.serve.MonitorSettings;
import weir.monitor.serve.OpenDatabase;
import weir.store.AccessRole;
import weir.store.AuditTable;
import weir.store.BackupFile;
import weir.store.DatabaseSettings;
import weir.store.IncidentTable;
import weir.store.Login;
import weir.store.ReplayTable;
import weir.store.Restore;
import weir.store.RetentionPolicy;
import weir.store.SilenceTable;
import weir.store.Store;
import weir.store.StoredIncident;
import weir.store.StoredReplay;
import weir.store.TestDatabase;
import weir.store.embedded.EmbeddedPostgres;

/**
 * Opens what the release wrote in one run of {@code scripts/save-release}: five sweeps of the demo, an upload, and what
 * an operator did meanwhile. The expected values are those that the release gave. The files are never written again.
 */
class ReleasedDataTest {
    private static final Path SAVED =
            Path.of(System.getProperty("weir.root", ".."), "monitor/src/test/release/de29daa");
    private static final FabricId DEMO = new FabricId("demo");
    private static final FabricId BIG = new FabricId("big");
    private static final FabricId LAB = new FabricId("lab");

    @Test
    void theTraceIsWhole() {
        assertThat(tracedSweeps()).hasSize(4).allSatisfy(sweep -> {
            assertThat(sweep.state().topology().nodeCount()).isEqualTo(552);
            assertThat(sweep.state().tables().bySwitch()).hasSize(40);
            assertThat(sweep.state().jobs().jobs()).extracting(Job::id).contains("48210");
            assertThat(sweep.readings().size())
                    .isEqualTo(sweep.state().topology().linkCount());
        });
    }

    @Test
    void theBackupIsRestoredWhole() throws IOException {
        DatabaseSettings database = TestDatabase.PLAIN.create();
        Restore.into(database, BackupFile.check(SAVED.resolve("weir.backup")), false);
        assertHoldsTheRun(database);
    }

    @Test
    void weirStartsOnTheDataFolderAndLosesNothingUntilAFabricIsDeleted(@TempDir Path folder) throws Exception {
        String archive = SAVED.resolve("folder.tar.gz").toString();
        assertThat(new ProcessBuilder("tar", "-xzf", archive, "-C", folder.toString())
                        .start()
                        .waitFor())
                .isZero();
        try (EmbeddedPostgres cluster = EmbeddedPostgres.start(folder.resolve("postgres"));
                InputStream dump = new GZIPInputStream(Files.newInputStream(SAVED.resolve("cluster.sql.gz")))) {
            TestDatabase.execute(cluster.settings(), new String(dump.readAllBytes(), StandardCharsets.UTF_8));
            addAnUploadThatCannotBeOpened(cluster.settings());
        }
        Duration century = Duration.ofDays(36_500);
        MonitorSettings settings = new MonitorSettings(
                folder,
                null,
                null,
                true,
                List.of(),
                new MonitorSettings.Spooling(folder.resolve("spool"), 1 << 20),
                FabricSettings.NONE,
                List.of(),
                Roles.NONE,
                new Housekeeping.Settings(new RetentionPolicy(1L << 30, century, century, century), null));

        try (Monitor monitor = Monitor.start(settings);
                OpenDatabase database = OpenDatabase.of(folder, null)) {
            assertThat(monitor.part(LiveFabrics.class).all())
                    .extracting(FabricStatus::id)
                    .containsExactly(DEMO, LAB);
            assertThat(monitor.part(Replays.class).require(BIG).stored().ending())
                    .contains("could not open");
            monitor.part(FabricDeletion.class).delete(BIG);
            assertHoldsTheRun(database.settings());

            monitor.part(FabricDeletion.class).delete(DEMO);
            assertThat(monitor.part(LiveFabrics.class).all())
                    .extracting(FabricStatus::id)
                    .containsExactly(LAB);
            assertThat(monitor.part(Advisories.class).list(DEMO)).isEmpty();
            assertThat(TestDatabase.execute(database.settings(), "SELECT id FROM weir.fabric"))
                    .containsExactly("lab");

            monitor.part(FabricDeletion.class)
                    .evict(monitor.part(Replays.class).require(LAB).stored());
            assertThat(monitor.part(LiveFabrics.class).all()).isEmpty();
            assertThat(TestDatabase.execute(database.settings(), "SELECT fabric, state, ending FROM weir.replay"))
                    .singleElement()
                    .asString()
                    .startsWith("lab|REMOVED|")
                    .contains("disk budget");
        }
    }

    /** The release stored uploads whose jobs fill any heap. This one's unpack past every limit. */
    private static void addAnUploadThatCannotBeOpened(DatabaseSettings database) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            for (int mebibyte = 0; mebibyte <= DocumentCodec.MAX_UNPACKED_BYTES >> 20; mebibyte++) {
                out.write(new byte[1 << 20]);
            }
        }
        TestDatabase.execute(database, """
                INSERT INTO weir.fabric VALUES ('big');
                INSERT INTO weir.replay VALUES ('big', 'jobs.zip', 'upload', 0, NULL, 'PLAYING', 0, NULL, NULL, NULL);
                INSERT INTO weir.piece VALUES ('big', '%1$s', decode('%2$s', 'hex'));
                INSERT INTO weir.manifest VALUES ('big', '%1$s', 'JOBS', 0, '{%1$s}');
                INSERT INTO weir.sweep_end
                VALUES ('big', 0, 'upload', 'upload', 'MEASURED', 1, 0, 0, 0, 'STATIC', '{JOBS}', '{%1$s}', '{}')""".formatted(
                        Digest.of(packed.toByteArray()).hex(), HexFormat.of().formatHex(packed.toByteArray())));
    }

    private static List<Sweep> tracedSweeps() {
        List<Sweep> sweeps = new ArrayList<>();
        try (TraceReader trace = TraceReader.open(SAVED.resolve("demo.trace.gz"))) {
            trace.forEach(recorded -> sweeps.add(recorded.sweep()));
            assertThat(trace.ending().isWhole()).isTrue();
        }
        return sweeps;
    }

    private static List<Sweep> storedSweeps(Store store, FabricId fabric) {
        List<Sweep> sweeps = new ArrayList<>();
        History history = new History(store, new StoredSweeps(store), id -> FabricSettings.NONE);
        history.replay(
                fabric,
                history.everySlot(fabric, new TimeRange(0, Long.MAX_VALUE)),
                FabricStatus.provenanceOf(history.lastEnds(fabric, Long.MAX_VALUE)),
                sweeps::add);
        return sweeps;
    }

    private static Map<PortId, Long> sentWords(Sweep sweep) {
        Readings readings = sweep.readings();
        return IntStream.range(0, readings.size())
                .boxed()
                .collect(Collectors.toMap(readings::portId, row -> readings.value(row, Counter.XMIT_DATA.extended())));
    }

    private static void assertHoldsTheRun(DatabaseSettings database) throws IOException {
        try (Store store = Store.open(database);
                Advisories advisories = new Advisories(store, Roles.NONE)) {
            List<Sweep> sweeps = storedSweeps(store, DEMO);
            assertThat(sweeps.size()).as("one more came after the export").isEqualTo(5);
            assertThat(sweeps.subList(0, 4)).zipSatisfy(tracedSweeps(), (stored, traced) -> {
                assertThat(stored.slot()).isEqualTo(traced.slot());
                assertThat(stored.state()).isEqualTo(traced.state());
                assertThat(sentWords(stored)).isEqualTo(sentWords(traced));
            });

            assertThat(new ReplayTable(store).all()).singleElement().satisfies(upload -> {
                assertThat(upload.name()).isEqualTo("lab.tar");
                assertThat(upload.state()).isEqualTo(StoredReplay.ReplayState.DONE);
            });
            assertThat(storedSweeps(store, LAB))
                    .flatExtracting(sweep -> sentWords(sweep).values())
                    .containsExactly(0L, 12_500_000_000L, 25_000_000_000L);

            IncidentTable incidents = new IncidentTable(store);
            assertThat(incidents.open()).hasSize(5);
            StoredIncident first = incidents.find(DEMO, 1).orElseThrow();
            assertThat(Nanos.toInstant(first.incident().startNanos())).isEqualTo("2026-12-30T06:57:25Z");
            assertThat(first.toString())
                    .contains("degraded", "leaf-26 port 28", "runs at 2xNDR", "Seen by the night shift");
            assertThat(new SilenceTable(store).all())
                    .extracting(stored -> stored.silence().comment())
                    .containsExactly("New optics");

            assertThat(advisories.require(DEMO, 1).advice().state()).isEqualTo(Advice.State.OFFERED);
            assertThat(advisories.require(DEMO, 1).staleReason()).isNull();
            assertThat(advisories.proposal(DEMO, 1).advice().changes()).hasSize(4);

            String token = Files.readString(SAVED.resolve("token.txt")).strip();
            assertThat(new Logins(store, InstantSource.system()).check(token))
                    .contains(new Login("prometheus", AccessRole.VIEWER, Login.Via.TOKEN, null));
            assertThat(new AuditTable(store).before(Long.MAX_VALUE, 10)).hasSize(5);
        }
    }
}
