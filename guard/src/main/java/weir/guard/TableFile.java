package weir.guard;

import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import weir.formats.UnusableInputException;
import weir.formats.export.OpenSmTables;
import weir.ingest.LockFile;

/**
 * OpenSM's {@code lfts_file}, which can be read only while this process lives.
 *
 * <p>It is a symbolic link that leads through {@code /proc}, and through a folder that this process holds open, to a
 * name that is never used again. After a kill or a power cut it leads nowhere, and OpenSM turns to its next engine.
 */
final class TableFile implements AutoCloseable {
    private static final String LOCK = "lock";

    private final Path lftsFile;
    private final Path tables;
    private final FileChannel lock;
    private final FileChannel openFolder;
    private final Path throughProc;

    private TableFile(Path lftsFile, FileChannel lock) throws IOException {
        this.lftsFile = lftsFile;
        this.lock = lock;
        Path folder = folderOf(lftsFile).toRealPath();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path left :
                    files.filter(file -> file.toString().endsWith(".lfts")).toList()) {
                Files.delete(left);
            }
        }
        tables = folder.resolve(UUID.randomUUID() + ".lfts");
        openFolder = FileChannel.open(folder);
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd").toRealPath())) {
            throughProc = descriptors
                    .filter(descriptor -> target(descriptor).equals(Optional.of(folder)))
                    .findFirst()
                    .orElseThrow(() -> new IOException("/proc does not show this process's open files"))
                    .resolve(tables.getFileName());
        }
    }

    /** @throws UnusableInputException if another guard has it */
    static TableFile claim(Path lftsFile) throws IOException {
        Files.createDirectories(folderOf(lftsFile));
        return new TableFile(
                lftsFile,
                LockFile.acquire(folderOf(lftsFile).resolve(LOCK))
                        .orElseThrow(() -> new UnusableInputException("Another guard looks after " + lftsFile + ".")));
    }

    /** Whether another process has claimed it. */
    static boolean isClaimed(Path lftsFile) throws IOException {
        if (!Files.isDirectory(folderOf(lftsFile))) {
            return false;
        }
        Optional<FileChannel> free = LockFile.acquire(folderOf(lftsFile).resolve(LOCK));
        if (free.isPresent()) {
            free.get().close();
        }
        return free.isEmpty();
    }

    /** Where a guard keeps its own files. */
    static Path folderOf(Path lftsFile) {
        return lftsFile.resolveSibling(lftsFile.getFileName() + ".guard");
    }

    static Optional<Path> target(Path link) {
        try {
            return Optional.of(Files.readSymbolicLink(link));
        } catch (IOException noLink) {
            return Optional.empty();
        }
    }

    Path path() {
        return lftsFile;
    }

    Path linkTarget() {
        return throughProc;
    }

    /** Moves tables that someone else left there out of OpenSM's way, and returns where to. */
    Optional<Path> setAsideOthers() throws IOException {
        if (!Files.exists(lftsFile)) {
            Files.deleteIfExists(lftsFile);
            return Optional.empty();
        }
        Path kept = lftsFile.resolveSibling(lftsFile.getFileName() + ".unguarded");
        for (int copy = 2; Files.exists(kept, LinkOption.NOFOLLOW_LINKS); copy++) {
            kept = lftsFile.resolveSibling(lftsFile.getFileName() + ".unguarded-" + copy);
        }
        return Optional.of(Files.move(lftsFile, kept));
    }

    /** By renames, since OpenSM may read at any moment, and would load half a file without complaint. */
    void install(PortRoutes routes) throws IOException {
        Path draft = tables.resolveSibling("draft.lfts");
        try {
            try (Writer out = Files.newBufferedWriter(draft)) {
                OpenSmTables.write(routes.topology(), routes.tables(), out);
            }
            Files.move(draft, tables, StandardCopyOption.ATOMIC_MOVE);
            Files.move(Files.createSymbolicLink(draft, throughProc), lftsFile, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    boolean isInstalled() {
        return target(lftsFile).equals(Optional.of(throughProc));
    }

    void remove() throws IOException {
        if (isInstalled()) {
            Files.deleteIfExists(lftsFile);
        }
        Files.deleteIfExists(tables);
    }

    @Override
    public void close() throws IOException {
        try (lock;
                openFolder) {
            remove();
        }
    }
}
