package weir.formats.envelope;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import weir.fabric.sweep.Message;

/**
 * Messages in a file: a magic header, then each envelope in its {@link Framing}.
 * Files that were joined end to end read as one.
 *
 * <p>For whole sweeps, give the messages of every file to <em>one</em> {@link SweepAssembler}, in the order of the files'
 * names, since cables, tables and jobs are only in the files of the sweeps at which they were sent.
 */
public final class SweepFile {
    public static final String EXTENSION = ".sweep";

    // As in PNG, the high first byte and the line ends show up a transfer as text.
    private static final byte[] MAGIC = {(byte) 0x89, 'W', 'E', 'I', 'R', '\r', '\n', 0x1a};

    private SweepFile() {}

    /** Where a file stops being readable, and why. The messages before that byte were delivered. */
    public record Damage(long offset, String cause) {
        @Override
        public String toString() {
            return "read up to byte " + offset + ": " + cause;
        }
    }

    /** Whether a file that starts with these bytes (eight are enough) is a sweep file. */
    public static boolean recognises(byte[] head) {
        return head.length >= MAGIC.length && Arrays.equals(head, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
    }

    /** Whether the file's first message is of a later format version. The stream stays open. */
    public static boolean isNewer(InputStream file) throws IOException {
        try {
            return recognises(file.readNBytes(MAGIC.length))
                    && messages(file).next().filter(Envelopes::isNewer).isPresent();
        } catch (EnvelopeException damaged) {
            return false;
        }
    }

    /** Delivers a file's messages as far as it is whole, and says where it ends otherwise. The stream stays open. */
    public static Optional<Damage> read(InputStream file, Consumer<Message> out) throws IOException {
        InputStream in = new BufferedInputStream(file);
        if (!recognises(in.readNBytes(MAGIC.length))) {
            return Optional.of(new Damage(0, "this is not a Weir sweep file"));
        }
        Framing framing = messages(in);
        try {
            for (Optional<byte[]> envelope = framing.next(); envelope.isPresent(); envelope = framing.next()) {
                out.accept(Envelopes.decode(envelope.get()));
            }
            return Optional.empty();
        } catch (EnvelopeException e) {
            return Optional.of(new Damage(framing.offset(), String.valueOf(e.getMessage())));
        }
    }

    /** The envelopes of a sweep file whose magic header has been read. */
    public static Framing messages(InputStream afterMagic) {
        return new Framing(afterMagic, SweepFile::recognises);
    }

    /** Writes the header and then messages to a stream, which it closes with itself. */
    public static final class Writer implements Closeable {
        private final OutputStream out;

        public Writer(OutputStream file) throws IOException {
            out = new BufferedOutputStream(file, 1 << 16);
            out.write(MAGIC);
        }

        public void write(List<Message> messages) throws IOException {
            for (Message message : messages) {
                Framing.write(Envelopes.encode(message), out);
            }
            out.flush();
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
