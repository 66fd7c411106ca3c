package weir.formats.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.jspecify.annotations.Nullable;
import weir.formats.Limits;
import weir.formats.UnusableInputException;

/**
 * Finds the plain files in folders, compressed files and archives, and hands each on as a stream. Nothing is written
 * to disk, so the name of an archive's member is only ever a label.
 */
public final class Unpacker {
    private static final Set<String> SYSFS_EXITS = Set.of("device", "subsystem");

    private static final int LONGEST_NAME = 1024;

    private final Limits limits;
    private final WarningLog problems;
    private final BiConsumer<InputFile, Bytes> reader;
    private final Set<Path> visited = new HashSet<>();
    private long unpackedBytes;
    private int entries;

    public Unpacker(Limits limits, WarningLog problems, BiConsumer<InputFile, Bytes> reader) {
        this.limits = limits;
        this.problems = problems;
        this.reader = reader;
    }

    /** Unpacks a file or archive and keeps nothing, to learn whether it is within the limits. */
    public static void requireWithin(Limits limits, String name, InputStream in) {
        new Unpacker(limits, new WarningLog(), (file, bytes) -> bytes.drain()).open(new InputFile(name, 0), in);
    }

    /** Reads a file or pipe, or a folder in the order of its names. A file that is reached twice is read once. */
    public void walk(Path path) {
        if (!Files.exists(path)) {
            throw new UnusableInputException(path + ": no such file or folder");
        }
        try {
            visit(path);
        } catch (IOException e) {
            throw new UnusableInputException(path + ": " + cannotRead(e), e);
        }
    }

    public void open(InputFile file, InputStream in) {
        unwrap(file, new Bytes(in, count -> {}), 0);
    }

    private void visit(Path path) throws IOException {
        boolean folder = Files.isDirectory(path);
        // In a live sysfs these links lead out of the adapter's folder, and on through the whole of /sys.
        if (folder && Files.isSymbolicLink(path) && SYSFS_EXITS.contains(String.valueOf(path.getFileName()))) {
            return;
        }
        // A pipe, such as the shell's <(command), has no real path.
        if ((folder || Files.isRegularFile(path)) && !visited.add(path.toRealPath())) {
            return;
        }
        countEntry(path.toString());
        if (folder) {
            visitChildren(path);
        } else {
            try (InputStream in = Files.newInputStream(path)) {
                FileTime modified = Files.getLastModifiedTime(path);
                open(new InputFile(path.toString(), modified.to(TimeUnit.NANOSECONDS)), in);
            }
        }
    }

    private void visitChildren(Path folder) throws IOException {
        List<Path> children;
        try (Stream<Path> listing = Files.list(folder)) {
            children = listing.sorted().toList();
        }
        for (Path child : children) {
            if (isHidden(child.getFileName().toString())) {
                continue;
            }
            try {
                if (Files.isDirectory(child) || Files.isRegularFile(child)) {
                    visit(child);
                } else {
                    problems.add(child.toString(), 0, "skipped: a broken link, pipe or device");
                }
            } catch (IOException e) {
                problems.add(child.toString(), 0, cannotRead(e));
            }
        }
    }

    private void unwrap(InputFile file, Bytes bytes, int depth) {
        Optional<Packing> packing = Packing.of(bytes.head());
        if (packing.isEmpty()) {
            reader.accept(file, bytes);
            return;
        }
        if (depth == limits.nesting()) {
            throw pastLimit(file.name(), limits.nesting() + " layers of archives and compression");
        }
        Allowance allowance = new Allowance(bytes, packing.get().heldBytes(), file.name());
        try (InputStream inner = packing.get().open(allowance)) {
            if (inner instanceof ArchiveInputStream<?> archive) {
                readMembers(file, archive, allowance, depth + 1);
            } else {
                unwrap(file, new Bytes(inner, count -> charge(file, count)), depth + 1);
            }
        } catch (IOException e) {
            problems.add(file.name(), 0, Bytes.describe(e));
        }
        bytes.takeFailure().ifPresent(failure -> problems.add(file.name(), 0, failure));
    }

    private void readMembers(InputFile file, ArchiveInputStream<?> archive, Allowance allowance, int depth)
            throws IOException {
        Map<String, Integer> copies = new HashMap<>();
        for (ArchiveEntry entry = next(archive); entry != null; entry = next(archive)) {
            countEntry(file.name());
            allowance.renew();
            // The holes of a sparse member are as good as compression.
            boolean inflates = !(entry instanceof TarArchiveEntry tar) || tar.isSparse();
            long size = entry instanceof TarArchiveEntry tar ? tar.getRealSize() : entry.getSize();
            if (size > limits.unpackedBytes()) {
                throw pastLimit(file.name(), limits.unpackedBytes() + " unpacked bytes");
            }
            if (entry.getName().length() > LONGEST_NAME) {
                throw pastLimit(file.name(), LONGEST_NAME + " characters in a member's name");
            }
            // Readers and reports tell files apart by their names. The name and its folder may hold a time.
            int copy = copies.merge(entry.getName(), 1, Integer::sum);
            InputFile member = new InputFile(
                    file.name() + "!/" + (copy == 1 ? "" : "(" + copy + ")/") + entry.getName(),
                    TimeUnit.MILLISECONDS.toNanos(
                            entry.getLastModifiedDate().toInstant().toEpochMilli()));
            if (!archive.canReadEntryData(entry)) {
                problems.add(member.name(), 0, "skipped: encrypted, or packed by an unknown method");
                continue;
            }
            Bytes content = new Bytes(archive, count -> {
                allowance.renew();
                charge(file, inflates ? count : 0);
            });
            if (isPlainFile(entry)) {
                unwrap(member, content, depth);
            }
            // Skipping would unpack the rest as well, but past the meter.
            content.drain();
        }
    }

    private static @Nullable ArchiveEntry next(ArchiveInputStream<?> archive) throws IOException {
        try {
            return archive.getNextEntry();
        } catch (UnusableInputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new IOException("a member's header makes no sense", e);
        }
    }

    private static boolean isPlainFile(ArchiveEntry entry) {
        boolean link = entry instanceof TarArchiveEntry tar && (tar.isSymbolicLink() || tar.isLink());
        return !link
                && !entry.isDirectory()
                && Stream.of(entry.getName().split("/", -1)).noneMatch(Unpacker::isHidden);
    }

    private static boolean isHidden(String name) {
        return (name.startsWith(".") && !name.equals(".") && !name.equals("..")) || name.equals("__MACOSX");
    }

    private void countEntry(String name) {
        if (++entries > limits.entries()) {
            throw pastLimit(name, limits.entries() + " files");
        }
    }

    private void charge(InputFile file, long count) {
        unpackedBytes += count;
        if (unpackedBytes > limits.unpackedBytes()) {
            throw pastLimit(file.name(), limits.unpackedBytes() + " unpacked bytes");
        }
    }

    static UnusableInputException pastLimit(String name, String limit) {
        return UnusableInputException.pastLimit(
                name + ": past the limit of " + limit + "; give only the files that are needed");
    }

    private static String cannotRead(IOException e) {
        return "cannot be read: " + (e instanceof AccessDeniedException ? "permission denied" : e.getMessage());
    }
}
