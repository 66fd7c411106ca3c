package weir.ingest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import weir.fabric.Nanos;
import weir.fabric.sweep.Message;
import weir.formats.envelope.SweepFile;

/**
 * Writes each sweep to a {@link SweepFile} of its own, named so that the order of names is that of time. A file gets
 * its name only once it is whole and on disk, and never replaces another.
 */
public final class FolderSink implements Sink {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuuMMdd'T'HHmmss.SSSSSSSSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final int MAX_COLLECTOR_CHARS = 64;

    private final Path folder;

    /** The folder is made when the first sweep comes. */
    public FolderSink(Path folder) {
        this.folder = folder;
    }

    /** @param messages one sweep, with its end last */
    @Override
    public void send(List<Message> messages) throws IOException {
        if (messages.isEmpty() || !(messages.get(messages.size() - 1) instanceof Message.SweepEnd end)) {
            throw new IllegalArgumentException("a sweep's messages must finish with its end");
        }
        String collector = end.origin().collector().replaceAll("[^A-Za-z0-9._-]", "_");
        String writer = end.fabric() + "-" + collector.substring(0, Math.min(collector.length(), MAX_COLLECTOR_CHARS));
        // One name for each writer, so that the next run overwrites what a crash left.
        Path partial = folder.resolve("." + writer + ".partial");
        try {
            Files.createDirectories(folder);
            DurableFile.write(partial, messages);
            publish(partial, TIME.format(Nanos.toInstant(end.slot().startNanos())) + "-" + writer);
        } catch (IOException e) {
            throw new IOException("Cannot write a sweep to " + folder + ": " + e, e);
        }
    }

    private void publish(Path partial, String name) throws IOException {
        Path file = folder.resolve(name + SweepFile.EXTENSION);
        for (int copy = 2; Files.exists(file); copy++) {
            file = folder.resolve(name + "_" + copy + SweepFile.EXTENSION);
        }
        DurableFile.rename(partial, file);
    }
}
