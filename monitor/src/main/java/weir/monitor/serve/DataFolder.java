package weir.monitor.serve;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.ingest.LockFile;
import weir.monitor.StartupException;

/** The folder in which a Weir keeps everything, held under a lock that the kernel frees however the process ends. */
final class DataFolder implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DataFolder.class);

    /** Of the folder's layout. The schema and the messages inside it have versions of their own. */
    private static final int VERSION = 1;

    private static final Pattern FORMAT = Pattern.compile("weir-data (\\d{1,9})\\b");
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");
    private static final List<String> PARTS = List.of("incidents", "kafka", "postgres", "spool", "uploads");
    private static final int STICKY = 1 << 9;

    private final Path path;
    private final FileChannel lock;

    private DataFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static DataFolder claim(Path folder) {
        Path path = folder.toAbsolutePath().normalize();
        Path lockFile = path.resolve("weir.lock");
        try {
            if (!Files.isDirectory(path)) {
                Files.createDirectories(Objects.requireNonNullElse(path.getParent(), path));
                Files.createDirectory(path, PosixFilePermissions.asFileAttribute(PRIVATE));
            }
            checkVersion(path);
            makePrivate(path);
            FileChannel lock = LockFile.acquire(lockFile).orElse(null);
            if (lock == null) {
                throw new StartupException("Another Weir (process "
                        + Files.readString(lockFile).strip() + ") is already using the data folder " + path
                        + ". Stop it, or choose another folder with --data.");
            }
            lock.truncate(0)
                    .write(ByteBuffer.wrap((ProcessHandle.current().pid() + "\n").getBytes(StandardCharsets.UTF_8)));
            if (!Files.exists(path.resolve("format"))) {
                Files.writeString(path.resolve("format"), "weir-data " + VERSION + "\n");
            }
            return new DataFolder(path, lock);
        } catch (IOException e) {
            String cause = Files.exists(path) && !Files.isDirectory(path)
                    ? "it is a file"
                    : "it cannot be written (" + e + ")";
            throw new StartupException(
                    path + " cannot be the data folder: " + cause + ". Choose another with --data.", e);
        }
    }

    /** @throws StartupException if a newer Weir laid the folder out */
    static void checkVersion(Path folder) throws IOException {
        Path file = folder.resolve("format");
        Matcher format = FORMAT.matcher(Files.exists(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "");
        if (format.lookingAt() && Integer.parseInt(format.group(1)) > VERSION) {
            throw new StartupException("A newer Weir wrote the data folder " + folder + " (version " + format.group(1)
                    + "; this Weir knows up to " + VERSION
                    + "). Nothing was changed. Upgrade Weir, or choose another folder with --data.");
        }
    }

    /** A folder that all share, as /tmp is, or that is another's, as a mounted volume may be, gets private parts. */
    private static void makePrivate(Path folder) throws IOException {
        if (((Integer) Files.getAttribute(folder, "unix:mode") & STICKY) == 0) {
            try {
                Files.setPosixFilePermissions(folder, PRIVATE);
                return;
            } catch (FileSystemException notOurs) {
                LOG.debug("Cannot make {} private", folder, notOurs);
            }
        }
        for (String part : PARTS) {
            Files.setPosixFilePermissions(Files.createDirectories(folder.resolve(part)), PRIVATE);
        }
    }

    Path resolve(String name) {
        return path.resolve(name);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
