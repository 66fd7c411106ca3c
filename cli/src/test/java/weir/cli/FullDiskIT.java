package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.FabricId;
import weir.store.Store;

/**
 * An embedded Weir on two small disks in memory, one for its database and one for the rest. They are mounted in a
 * namespace of the process's own, so they go with it. The collector and its spool are elsewhere.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FullDiskIT {
    private static final FabricId DEMO = new FabricId("demo");
    private static final int INODES = 1000;
    private static final String MOUNT =
            "mount -t tmpfs -o size=256m,nr_inodes=" + INODES + " weir \"$0\" && mkdir \"$0/postgres\" && "
                    + "mount -t tmpfs -o size=128m weir \"$0/postgres\" && exec \"$@\"";

    @TempDir
    static Path folder;

    private static Server server;
    private static WeirProcess collector;
    private static Store store;

    @BeforeAll
    static void start() throws Exception {
        Path data = Files.createDirectory(folder.resolve("data"));
        List<String> onSmallDisks = List.of(
                "unshare",
                "-Urm",
                "sh",
                "-c",
                MOUNT,
                data.toString(),
                WeirProcess.ROOT.resolve("weir").toString());
        assumeTrue(
                new ProcessBuilder("unshare", "-Urm", "true").start().waitFor() == 0,
                "this machine forbids user namespaces");
        int port = Server.freePort();
        WeirProcess process = new WeirProcess(onSmallDisks, folder, Map.of(), "serve", "--port", port, "--data", data);
        server = Server.whenReady(process, port, Path.of("/proc/" + process.pid() + "/root" + data));
        collector = new WeirProcess(
                folder, Map.of(), "collect", "--source", "demo", "--interval", "500ms", "--kafka", server.kafka());
        store = Store.open(server.database());
        assertStoredOnce();
    }

    @AfterAll
    static void stop() throws InterruptedException {
        try (Server unusedServer = server;
                WeirProcess unusedCollector = collector;
                Store unusedStore = store) {
            // Closes whichever were started.
        }
    }

    @Test
    @Order(1)
    void aFullDatabaseIsNotTakenForABadMessageAndComesBackIfItDies() throws Exception {
        ProcessHandle database = server.databaseProcess();
        Path ballast = whileAwaitingLog(
                "No space left on device", () -> fill(server.data().resolve("postgres")));
        server.awaitJson("/api/v1/pipeline", report -> report.toString().contains("the database's disk is full"));
        whileAwaitingLog("PostgreSQL has stopped", database::destroyForcibly);
        assertThat(server.post("/api/v1/fabrics/demo/incidents/1/acknowledge", "")
                        .body())
                .contains("disk is full");
        Files.delete(ballast);

        assertStoredOnce();
        server.awaitJson("/api/v1/pipeline", report -> !report.toString().contains("disk is full"));
    }

    @Test
    @Order(2)
    void onANearlyFullDiskWeirStopsAcceptingSaysSoAndKeepsServing() throws Exception {
        Path ballast = whileAwaitingLog(
                "Weir accepts no sweeps", () -> Files.write(server.data().resolve("ballast"), new byte[150 << 20]));
        Ledger.awaitMoreSweeps(List.of(collector));
        assertThat(server.get("/api/v1/pipeline").body()).contains("Weir accepts no sweeps");
        assertThat(server.json("/api/v1/fabrics/demo/hot-links")).isNotEmpty();

        whileAwaitingLog("Kafka accepts sweeps again", () -> Files.deleteIfExists(ballast));
        assertStoredOnce();
    }

    @Test
    @Order(3)
    void aWriteThatFailsUnderKafkaDoesNotEndWeir() throws Exception {
        // Out of inodes, the disk has room to all appearances, so nothing stops Kafka before it fails.
        Path ballast = Files.createDirectory(server.data().resolve("ballast"));
        await().atMost(WeirProcess.PATIENCE).untilAsserted(() -> {
            assertThatThrownBy(() -> {
                        for (int file = 0; file < INODES; file++) {
                            Files.createTempFile(ballast, "", "");
                        }
                    })
                    .hasMessageContaining("No space left");
            assertThat(server.process().err()).contains("Kafka failed");
        });
        assertThat(server.json("/api/v1/fabrics/demo/hot-links")).isNotEmpty();

        whileAwaitingLog(
                "Kafka accepts sweeps again",
                () -> new ProcessBuilder("rm", "-r", ballast.toString()).start().waitFor());
        assertStoredOnce();
    }

    private static void assertStoredOnce() {
        Ledger.assertStoredOnce(List.of(collector), DEMO, store);
        assertThat(server.process().err()).doesNotContain("Set aside");
    }

    /** Does something, and waits until the server has logged the text since. */
    private static <T> T whileAwaitingLog(String text, Callable<T> cause) throws Exception {
        int before = server.process().err().length();
        T result = cause.call();
        await().atMost(WeirProcess.PATIENCE)
                .untilAsserted(() ->
                        assertThat(server.process().err().substring(before)).contains(text));
        return result;
    }

    private static Path fill(Path disk) throws IOException {
        Path ballast = disk.resolve("ballast");
        assertThatThrownBy(() -> Files.write(ballast, new byte[128 << 20])).hasMessageContaining("No space left");
        return ballast;
    }
}
