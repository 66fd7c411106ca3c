package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.store.TestDatabase.execute;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.FabricId;
import weir.store.embedded.Account;
import weir.store.embedded.EmbeddedPostgres;
import weir.store.embedded.Installation;

class EmbeddedPostgresTest {
    private static final List<Account> ANY = List.of(Account.values());

    @TempDir
    Path temporary;

    /** A Weir to be killed: starts a database, prints a line, and waits. */
    public static void main(String[] arguments) throws IOException {
        try (EmbeddedPostgres server = EmbeddedPostgres.start(Path.of(arguments[0]))) {
            execute(server.settings(), "CREATE TABLE kept AS SELECT 7");
            execute(
                    server.settings(),
                    "CREATE TABLE preload (line text); COPY preload FROM PROGRAM 'echo \"$LD_PRELOAD\"'");
            System.out.println("ready");
            System.in.read();
        }
    }

    @Test
    void everyAccountRunsAPrivateClusterBelowAClosedFolder() throws Exception {
        Path closed = Files.createDirectory(temporary.resolve("it's $closed"));
        Files.setPosixFilePermissions(closed, PosixFilePermissions.fromString("rwx------"));
        Path folder = closed.resolve("a b");
        Files.createDirectories(folder.resolve("unfinished-1/base"));
        // Root starts as the postgres account, and then takes the cluster over in whichever way the machine allows.
        List<Account> available = Account.available();
        List<Account> last = List.of(available.get(available.size() - 1));

        try (EmbeddedPostgres server = EmbeddedPostgres.start(folder, System.getenv(), last)) {
            DatabaseSettings settings = server.settings();
            execute(settings, "CREATE TABLE kept AS SELECT 7");
            assertThat(execute(settings, "SELECT current_setting('fsync'), current_setting('listen_addresses')"))
                    .containsExactly("on|127.0.0.1");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("password"))))
                    .isEqualTo("rw-------");
            assertThat(folder.resolve("unfinished-1")).doesNotExist();
            assertThatThrownBy(() -> EmbeddedPostgres.start(folder)).hasMessageContaining("Another Weir");
        }
        for (List<Account> accounts : List.of(ANY, last)) {
            try (EmbeddedPostgres server = EmbeddedPostgres.start(folder, System.getenv(), accounts)) {
                assertThat(execute(server.settings(), "TABLE kept")).containsExactly("7");
            }
        }
        assertThat(folder.resolve("data/postmaster.pid")).doesNotExist();
    }

    @Test
    @Timeout(120)
    void theServerOfAKilledWeirIsStoppedButNoOtherProcess() throws Exception {
        Path pidFile = temporary.resolve("data/postmaster.pid");
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        temporary.toString())
                .redirectErrorStream(true);
        java.environment().put("LD_PRELOAD", "libm.so.6");
        Process weir = java.start();
        List<String> lines;
        Path leftover;
        try {
            assertThat(weir.inputReader().lines().anyMatch("ready"::equals)).isTrue();
            lines = new ArrayList<>(Files.readAllLines(pidFile));
            leftover = Path.of("/proc", lines.get(0));
            assertThatThrownBy(() -> EmbeddedPostgres.start(temporary)).hasMessageContaining("Another Weir");
        } finally {
            weir.destroyForcibly().waitFor();
        }
        String session = Files.readString(leftover.resolve("stat")).split(" ", -1)[5];

        try (EmbeddedPostgres server = EmbeddedPostgres.start(temporary)) {
            assertThat(execute(server.settings(), "TABLE kept")).containsExactly("7");
            assertThat(execute(server.settings(), "TABLE preload")).containsExactly("");
            assertThat(temporary.resolve("server.log.1")).content().contains("fast shutdown");
        }
        assertThat(session).as("the server leads a session of its own").isEqualTo(lines.get(0));

        Process bystander = new ProcessBuilder("sleep", "100")
                .directory(pidFile.getParent().toFile())
                .start();
        try {
            lines.set(0, Long.toString(bystander.pid()));
            Files.write(pidFile, lines);
            EmbeddedPostgres.start(temporary).close();
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    @Test
    void aWriteToAStoppedServerIsWorthRetrying() {
        EmbeddedPostgres server = TestDatabase.PLAIN.start(temporary);
        try (server;
                Store store = Store.open(server.settings())) {
            server.close();
            assertThatThrownBy(() -> store.write(List.of(Samples.end(new FabricId("a"), Samples.ORIGIN, 0))))
                    .isInstanceOfSatisfying(
                            StoreException.class,
                            e -> assertThat(e.isTransient()).isTrue());
        }
    }

    @Test
    void aMissingPostgresIsNamedWithTheRemedy() throws IOException {
        Map<String, String> nowhere = Map.of(Installation.SETTING, temporary.toString());
        assertThatThrownBy(() -> EmbeddedPostgres.start(temporary, nowhere, ANY))
                .hasMessageContainingAll("14 or later", "apt-get install postgresql");

        Files.writeString(Files.createDirectory(temporary.resolve("data")).resolve("PG_VERSION"), "99\n");
        assertThatThrownBy(() -> EmbeddedPostgres.start(temporary))
                .hasMessageContainingAll("needs PostgreSQL 99", Installation.SETTING);
    }
}
