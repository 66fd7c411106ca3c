package weir.formats.envelope;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.CRC32C;

/**
 * How envelopes follow one another in a sweep file or a trace, after its eight magic bytes: each has its length and its
 * CRC-32C before it, in four bytes each, big-endian.
 */
public final class Framing {
    public static final int MAGIC_BYTES = 8;

    private static final int FRAME_BYTES = 2 * Integer.BYTES;
    private static final int MAX_MESSAGE_BYTES = 16 << 20;
    private static final String CUT = "the file is cut off inside a message";

    private final InputStream in;
    private final Predicate<byte[]> skipped;
    private long offset = MAGIC_BYTES;
    private long nextOffset = MAGIC_BYTES;

    /** @param skipped knows the eight bytes that may stand between two envelopes, where files were joined */
    public Framing(InputStream afterMagic, Predicate<byte[]> skipped) {
        this.in = afterMagic;
        this.skipped = skipped;
    }

    public static void write(byte[] envelope, OutputStream out) throws IOException {
        if (envelope.length > MAX_MESSAGE_BYTES) {
            throw new IOException(
                    "a message of " + envelope.length + " bytes is over the limit of " + MAX_MESSAGE_BYTES);
        }
        out.write(ByteBuffer.allocate(FRAME_BYTES)
                .putInt(envelope.length)
                .putInt(checksum(envelope))
                .array());
        out.write(envelope);
    }

    /** The next envelope, or none at the end of the file. */
    public Optional<byte[]> next() throws IOException, EnvelopeException {
        byte[] frame;
        do {
            offset = nextOffset;
            frame = in.readNBytes(FRAME_BYTES);
            nextOffset += frame.length;
        } while (skipped.test(frame));
        if (frame.length == 0) {
            return Optional.empty();
        }
        if (frame.length < FRAME_BYTES) {
            throw EnvelopeException.misframed(CUT);
        }
        ByteBuffer fields = ByteBuffer.wrap(frame);
        int length = fields.getInt();
        if (length <= 0 || length > MAX_MESSAGE_BYTES) {
            throw EnvelopeException.misframed("no message is " + Integer.toUnsignedString(length) + " bytes long");
        }
        byte[] envelope = in.readNBytes(length);
        if (envelope.length < length) {
            throw EnvelopeException.misframed(CUT);
        }
        if (checksum(envelope) != fields.getInt()) {
            throw EnvelopeException.misframed("a message does not match its checksum");
        }
        nextOffset += length;
        return Optional.of(envelope);
    }

    /** The byte of the file at which the latest call of {@link #next} began to read a message. */
    public long offset() {
        return offset;
    }

    private static int checksum(byte[] envelope) {
        CRC32C crc = new CRC32C();
        crc.update(envelope);
        return (int) crc.getValue();
    }
}
