package weir.ingest.spool;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.Message;
import weir.formats.envelope.SweepFile;
import weir.ingest.DurableFile;
import weir.ingest.LockFile;

/**
 * A queue of sweeps in a folder, one file each, that outlives its process. Past its limit the oldest sweep gives way,
 * and hands its cables, tables and jobs to the next, which may depend on them. Safe for several threads.
 */
final class Spool implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Spool.class);
    private static final Pattern NAME = Pattern.compile("\\d{18}" + Pattern.quote(SweepFile.EXTENSION));

    private final Path folder;
    private final long limitBytes;
    private final FileChannel lock;
    private final NavigableMap<Long, Long> bytesByNumber = new TreeMap<>();
    private long bytes;
    private long nextNumber;
    private long dropped;

    /** A sweep in the queue. */
    record Entry(long number, List<Message> messages) {}

    Spool(Path folder, long limitBytes) throws IOException {
        this.folder = Files.createDirectories(
                folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        this.limitBytes = limitBytes;
        lock = LockFile.acquire(folder.resolve("lock"))
                .orElseThrow(() -> new IOException(
                        "Another collector is using the spool " + folder + ". Give each its own --collector name."));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                String name = String.valueOf(file.getFileName());
                if (NAME.matcher(name).matches()) {
                    refuseIfNewer(file);
                    record(Long.parseLong(name.substring(0, name.indexOf('.'))));
                }
            }
        } catch (IOException e) {
            lock.close();
            throw e;
        }
        nextNumber = bytesByNumber.isEmpty() ? 0 : bytesByNumber.lastKey() + 1;
    }

    synchronized void add(List<Message> sweep) throws IOException {
        write(nextNumber++, sweep);
        while (bytes > limitBytes && bytesByNumber.size() > 1) {
            dropOldest();
        }
    }

    synchronized Optional<Entry> oldest() throws IOException {
        return bytesByNumber.isEmpty()
                ? Optional.empty()
                : Optional.of(new Entry(bytesByNumber.firstKey(), read(bytesByNumber.firstKey())));
    }

    synchronized void remove(long number) throws IOException {
        Files.deleteIfExists(file(number));
        bytes -= Objects.requireNonNullElse(bytesByNumber.remove(number), 0L);
    }

    synchronized int size() {
        return bytesByNumber.size();
    }

    /** How many sweeps have given way since the spool was opened. */
    synchronized long dropped() {
        return dropped;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    /** It would otherwise pass for damaged, and be removed unsent. */
    private static void refuseIfNewer(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            if (SweepFile.isNewer(in)) {
                throw new IOException("A newer Weir wrote the spooled sweep " + file
                        + ". Nothing was changed. Let that Weir send it, or move its folder away.");
            }
        }
    }

    private void dropOldest() throws IOException {
        long oldest = bytesByNumber.firstKey();
        long next = Objects.requireNonNull(bytesByNumber.higherKey(oldest));
        List<Message> heir = read(next);
        Set<DocumentKind> replaced =
                heir.stream().flatMap(message -> kindOf(message).stream()).collect(Collectors.toSet());
        List<Message> inherited = read(oldest).stream()
                .filter(message ->
                        kindOf(message).filter(kind -> !replaced.contains(kind)).isPresent())
                .toList();
        if (!inherited.isEmpty()) {
            write(next, Stream.concat(inherited.stream(), heir.stream()).toList());
        }
        remove(oldest);
        dropped++;
    }

    private static Optional<DocumentKind> kindOf(Message message) {
        if (message instanceof Message.Piece piece) {
            return Optional.of(piece.kind());
        }
        return message instanceof Message.Manifest manifest ? Optional.of(manifest.kind()) : Optional.empty();
    }

    /** A file that was damaged on disk gives what is whole, and one that was removed gives nothing. */
    private List<Message> read(long number) throws IOException {
        List<Message> messages = new ArrayList<>();
        if (Files.exists(file(number))) {
            try (InputStream in = Files.newInputStream(file(number))) {
                SweepFile.read(in, messages::add)
                        .ifPresent(damage -> LOG.warn("The spooled sweep {} was {}", file(number), damage));
            }
        }
        return messages;
    }

    private void write(long number, List<Message> messages) throws IOException {
        Path partial = folder.resolve(".partial");
        DurableFile.write(partial, messages);
        DurableFile.rename(partial, file(number));
        record(number);
    }

    private void record(long number) throws IOException {
        long size = Files.size(file(number));
        bytes += size - Objects.requireNonNullElse(bytesByNumber.put(number, size), 0L);
    }

    private Path file(long number) {
        return folder.resolve(String.format(Locale.ROOT, "%018d%s", number, SweepFile.EXTENSION));
    }
}
