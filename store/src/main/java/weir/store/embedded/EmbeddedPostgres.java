package weir.store.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.store.DatabaseSettings;
import weir.store.StoreException;

/**
 * A private cluster of the machine's PostgreSQL, on a free loopback port with a generated password. It runs until
 * {@link #close}: no signal to Weir's terminal reaches it, so Weir can flush first. A server that dies, as
 * on a full disk, is started again on the same port until it stays up.
 */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedPostgres.class);
    private static final Executor AFTER_A_PAUSE = CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS);
    private static final String LOOPBACK = "127.0.0.1";
    private static final int PORT_ATTEMPTS = 3;

    /** Long enough to replay the log after a crash. */
    private static final Duration START_WAIT = Duration.ofMinutes(10);

    private final ClusterFolder folder;
    private final ProcessBuilder launcher;
    private final DatabaseSettings settings;
    private Process server;
    private boolean closed;

    private EmbeddedPostgres(ClusterFolder folder, ProcessBuilder launcher, Process server, DatabaseSettings settings) {
        this.launcher = launcher;
        this.folder = folder;
        this.server = server;
        this.settings = settings;
    }

    /**
     * Starts the cluster in a folder of its own, creating it the first time.
     *
     * @throws StoreException with the cause and the remedy
     */
    public static EmbeddedPostgres start(Path folder) {
        return start(folder, System.getenv(), List.of(Account.values()));
    }

    public static EmbeddedPostgres start(Path path, Map<String, String> environment, List<Account> allowed) {
        try {
            ClusterFolder folder = ClusterFolder.claim(path);
            try {
                Installation installation = Installation.choose(Installation.candidates(environment), folder.data());
                List<Account> accounts =
                        Account.available().stream().filter(allowed::contains).toList();
                Account account = Account.choose(accounts, installation, folder.path());
                if (!Files.exists(folder.data())) {
                    folder.initialize(installation, account);
                }
                new Postmaster(folder.data()).stopLeftover();
                account.own(folder.data());
                return launch(folder, installation, account);
            } catch (IOException | InterruptedException | RuntimeException e) {
                folder.close();
                throw e;
            }
        } catch (IOException | UncheckedIOException e) {
            throw new StoreException("Cannot start the database in " + path + ": " + e, true, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StoreException("Interrupted while starting the database in " + path, true, e);
        }
    }

    /** Where the cluster of this folder keeps its write-ahead log. */
    public static Path writeAheadLog(Path folder) {
        return folder.resolve("data/pg_wal");
    }

    /** How to reach the cluster in this folder, if some process is running it. */
    public static Optional<DatabaseSettings> running(Path folder) throws IOException {
        OptionalInt port = new Postmaster(folder.resolve("data")).port();
        return port.isEmpty()
                ? Optional.empty()
                : Optional.of(new DatabaseSettings(
                        "jdbc:postgresql://" + LOOPBACK + ":" + port.getAsInt() + "/postgres",
                        ClusterFolder.USER,
                        Files.readString(folder.resolve("password")).strip()));
    }

    public DatabaseSettings settings() {
        return settings;
    }

    /** Stops the server and waits for it, even on an interrupted thread. */
    @Override
    public synchronized void close() {
        closed = true;
        boolean interrupted = Thread.interrupted();
        try (folder) {
            stop(folder, server);
        } catch (IOException e) {
            throw new StoreException("Cannot stop the database in " + folder.path() + ": " + e, true, e);
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized void restartOnExit() {
        var unused = server.onExit().thenRunAsync(this::restart, AFTER_A_PAUSE);
    }

    private synchronized void restart() {
        if (closed) {
            return;
        }
        LOG.warn("PostgreSQL has stopped, and is being started again. See {}", folder.log());
        try {
            server = launcher.start();
        } catch (IOException e) {
            LOG.warn("Cannot start PostgreSQL: {}", e.getMessage());
        }
        restartOnExit();
    }

    private static EmbeddedPostgres launch(ClusterFolder folder, Installation installation, Account account)
            throws IOException, InterruptedException {
        String password = folder.password();
        Postmaster postmaster = new Postmaster(folder.data());
        for (int attempt = 1; ; attempt++) {
            if (Files.exists(folder.log())) {
                Files.move(folder.log(), folder.log().resolveSibling("server.log.1"), StandardCopyOption.ATOMIC_MOVE);
            }
            int port = freePort();
            ProcessBuilder launcher = account.prepare(folder.data(), command(installation, postmaster.mark(), port))
                    .redirectOutput(
                            ProcessBuilder.Redirect.appendTo(folder.log().toFile()));
            Process server = launcher.start();
            boolean ready = false;
            try {
                ready = awaitReady(postmaster, server);
            } finally {
                if (!ready) {
                    stop(folder, server);
                }
            }
            if (ready) {
                String url = "jdbc:postgresql://" + LOOPBACK + ":" + port + "/postgres";
                EmbeddedPostgres database = new EmbeddedPostgres(
                        folder, launcher, server, new DatabaseSettings(url, ClusterFolder.USER, password));
                database.restartOnExit();
                return database;
            }
            String log = new String(Files.readAllBytes(folder.log()), StandardCharsets.UTF_8).strip();
            // Another program can take the port between its choice and its use.
            if (attempt == PORT_ATTEMPTS || !log.contains("could not bind")) {
                throw new StoreException(
                        "PostgreSQL did not start. " + folder.log() + " ends:\n"
                                + log.substring(Math.max(0, log.length() - 2000)),
                        true);
            }
        }
    }

    private static List<String> command(Installation installation, String mark, int port) {
        List<String> command = new ArrayList<>(List.of(
                installation.program("postgres"),
                mark,
                "--listen_addresses=" + LOOPBACK,
                "--port=" + port,
                "--unix_socket_directories=",
                "--fsync=on",
                "--jit=off",
                "--log_checkpoints=off"));
        if (installation.hasTimescale()) {
            command.add("--shared_preload_libraries=timescaledb");
            command.add("--timescaledb.telemetry_level=off");
        }
        return command;
    }

    private static boolean awaitReady(Postmaster postmaster, Process server) throws InterruptedException {
        long start = System.nanoTime();
        while (!server.waitFor(20, TimeUnit.MILLISECONDS) && System.nanoTime() - start < START_WAIT.toNanos()) {
            if (postmaster.isReady(server.pid())) {
                return true;
            }
        }
        return false;
    }

    private static void stop(ClusterFolder folder, Process server) throws IOException, InterruptedException {
        if (server.isAlive()) {
            new Postmaster(folder.data()).stop(server.pid());
            server.waitFor();
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
