package weir.monitor.replay;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import weir.formats.trace.TraceReader;
import weir.monitor.RefusedException;

/** Takes uploaded traces onto disk, since one may be larger than the heap and play for hours. */
public final class TraceInbox {
    /** The server's limit on a request. */
    public static final long MAX_BYTES = 512L << 20;

    private static final int HEAD_BYTES = 4096;
    private static final int MAGIC_BYTES = 8;

    private final Path folder;
    private final Replays replays;
    private final Semaphore turns = new Semaphore(Replays.AT_ONCE);

    /** Removes what a crash left in the folder. */
    public TraceInbox(Path folder, Replays replays) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.replays = replays;
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(folder, "upload-*.trace")) {
            for (Path leftover : leftovers) {
                Files.delete(leftover);
            }
        }
    }

    /** Whether a trace, gzipped or not, comes next. It stays unread. */
    public static boolean isTrace(BufferedInputStream in) throws IOException {
        in.mark(HEAD_BYTES);
        byte[] head = in.readNBytes(HEAD_BYTES);
        in.reset();
        try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(head))) {
            return TraceReader.recognises(unpacked.readNBytes(MAGIC_BYTES));
        } catch (IOException notGzipped) {
            return TraceReader.recognises(head);
        }
    }

    /** Reads the whole stream, and begins to play it. */
    public Replay accept(Replays.Order order, InputStream trace) throws IOException {
        replays.check(order);
        if (!turns.tryAcquire()) {
            throw RefusedException.busy(Replays.AT_ONCE + " traces are arriving. Try again when one is in.");
        }
        Path file = folder.resolve("upload-" + UUID.randomUUID() + ".trace");
        try {
            InputStream bounded = BoundedInputStream.builder()
                    .setInputStream(trace)
                    .setMaxCount(MAX_BYTES + 1)
                    .get();
            if (Files.copy(bounded, file) > MAX_BYTES) {
                throw RefusedException.tooLarge(tooLarge(order.name()));
            }
            return replays.start(order, file);
        } finally {
            turns.release();
            // The replay holds it open, so its space is freed when that ends, however it ends.
            Files.deleteIfExists(file);
        }
    }

    public static String tooLarge(String name) {
        return name + " is larger than " + (MAX_BYTES >> 20) + " MiB. Gzip it, or take a shorter period.";
    }
}
