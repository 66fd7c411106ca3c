package weir.store.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.store.StoreException;

/** The private folder of an embedded database: the cluster, its password and its log. One Weir holds it at a time. */
final class ClusterFolder implements AutoCloseable {
    static final String USER = "weir";

    private static final Logger LOG = LoggerFactory.getLogger(ClusterFolder.class);
    private static final String UNFINISHED = "unfinished-";

    /** Closing any channel to a file drops the whole process's lock on it, so a second one must not be opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;

    private ClusterFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static ClusterFolder claim(Path folder) throws IOException {
        Path path = Files.createDirectories(folder).toRealPath();
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
        if (HELD.add(path)) {
            FileChannel lock = null;
            boolean locked = false;
            try {
                lock = FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                locked = lock.tryLock() != null;
                if (locked) {
                    return new ClusterFolder(path, lock);
                }
            } finally {
                if (!locked) {
                    if (lock != null) {
                        lock.close();
                    }
                    HELD.remove(path);
                }
            }
        }
        throw new StoreException(
                "Another Weir is using the database in " + path + ". Stop it, or choose another data folder.", true);
    }

    Path path() {
        return path;
    }

    Path data() {
        return path.resolve("data");
    }

    Path log() {
        return path.resolve("server.log");
    }

    String password() throws IOException {
        return Files.readString(path.resolve("password")).strip();
    }

    /** Builds the cluster aside and renames it once it is on disk, so that {@link #data} is whole or absent. */
    void initialize(Installation installation, Account account) throws IOException, InterruptedException {
        removeUnfinished();
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        Path password = Files.createTempFile(path, UNFINISHED, "");
        Files.writeString(password, HexFormat.of().formatHex(secret) + "\n", StandardOpenOption.SYNC);
        Path cluster = Files.createTempDirectory(path, UNFINISHED);
        account.own(password);
        account.own(cluster);
        List<String> initdb = List.of(
                installation.program("initdb"),
                "--username=" + USER,
                "--pwfile=/dev/stdin",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync",
                "--no-instructions");
        Programs.Result result = Programs.run(account.prepare(cluster, initdb).redirectInput(password.toFile()));
        if (!result.succeeded()) {
            throw new StoreException("Cannot create a database in " + path + ": " + result.output(), true);
        }
        // initdb would flush its thousand files one by one. Flushed together, they share the disk's commits.
        try (Stream<Path> tree = Files.walk(cluster)) {
            tree.toList().parallelStream().forEach(ClusterFolder::flush);
        }
        Files.move(password, path.resolve("password"), StandardCopyOption.ATOMIC_MOVE);
        Files.move(cluster, data(), StandardCopyOption.ATOMIC_MOVE);
        flush(path);
    }

    @Override
    public void close() throws IOException {
        if (lock.isOpen()) {
            lock.close();
            HELD.remove(path);
        }
    }

    private static void flush(Path file) {
        try (FileChannel channel = FileChannel.open(file)) {
            channel.force(true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void removeUnfinished() {
        try (Stream<Path> tree = Files.walk(path)) {
            for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
                if (path.relativize(file).toString().startsWith(UNFINISHED)) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // The initdb of a killed Weir may still be writing there. It is in nobody's way.
            LOG.warn("Cannot remove an unfinished database from {}: {}", path, e.toString());
        }
    }
}
