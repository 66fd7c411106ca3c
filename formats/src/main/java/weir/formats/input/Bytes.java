package weir.formats.input;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import weir.formats.UnusableInputException;

/**
 * A stream whose first bytes can be looked at, and which ends instead of failing: what came before the damage in a
 * cut archive is still read, and the failure is kept for a warning. Closing it leaves the source open.
 */
public final class Bytes extends InputStream {
    private static final int HEAD_BYTES = 4096;

    private final InputStream source;
    private final LongConsumer meter;
    private final byte[] head;
    private final byte[] one = new byte[1];
    private int headServed;
    private boolean ended;
    private @Nullable String failure;

    /** @param meter hears how many bytes each read took from the source */
    Bytes(InputStream source, LongConsumer meter) {
        this.source = source;
        this.meter = meter;
        byte[] start = new byte[HEAD_BYTES];
        int filled = 0;
        while (filled < start.length && !ended) {
            filled += Math.max(0, pull(start, filled, start.length - filled));
        }
        head = Arrays.copyOf(start, filled);
    }

    /** Up to 4,096 bytes from the start. Reading still begins at the start. */
    public byte[] head() {
        return head;
    }

    /** Why the stream ended early. It is told once. */
    public Optional<String> takeFailure() {
        Optional<String> taken = Optional.ofNullable(failure);
        failure = null;
        return taken;
    }

    void drain() {
        byte[] skipped = new byte[ended ? 0 : 1 << 16];
        while (!ended) {
            pull(skipped, 0, skipped.length);
        }
    }

    public static String describe(Exception e) {
        return e instanceof EOFException || e.getMessage() == null
                ? "the file is cut short"
                : "the file is damaged or cut short: " + e.getMessage();
    }

    @Override
    public int read() {
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        if (headServed == head.length) {
            return pull(into, offset, length);
        }
        int count = Math.min(length, head.length - headServed);
        System.arraycopy(head, headServed, into, offset, count);
        headServed += count;
        return count;
    }

    /** Never 0 before the end, because GZIPInputStream takes 0 to mean that no further member follows. */
    @Override
    public int available() {
        return ended && headServed == head.length ? 0 : 1;
    }

    private int pull(byte[] into, int offset, int length) {
        int count = -1;
        try {
            count = ended ? -1 : source.read(into, offset, length);
        } catch (UnusableInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // Decompressors answer some damage with unchecked exceptions.
            failure = describe(e);
        }
        if (Thread.currentThread().isInterrupted()) {
            // Ending as a cut file does would have what was read so far put together, at more cost in memory.
            throw new UnusableInputException("Reading was stopped.");
        }
        ended = count < 0;
        meter.accept(Math.max(0, count));
        return count;
    }
}
