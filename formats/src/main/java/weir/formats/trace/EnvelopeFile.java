package weir.formats.trace;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import weir.formats.envelope.EnvelopeException;
import weir.formats.envelope.Envelopes;
import weir.formats.envelope.Framing;
import weir.formats.envelope.SweepFile;
import weir.formats.envelope.wire.Wire;

/** One open file of envelopes: a trace or a sweep file, gzipped or not. */
record EnvelopeFile(String name, boolean isTrace, Framing framing, InputStream stream) {
    /** Closing the reel's stream closes the source. */
    static EnvelopeFile of(String name, InputStream source) throws IOException {
        InputStream in = new BufferedInputStream(source, 1 << 16);
        in.mark(2);
        boolean gzipped = (in.read() | in.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
        in.reset();
        if (gzipped) {
            in = new BufferedInputStream(new GZIPInputStream(in));
        }
        byte[] magic = in.readNBytes(Framing.MAGIC_BYTES);
        if (TraceCodec.recognises(magic)) {
            return new EnvelopeFile(name, true, new Framing(in, frame -> false), in);
        }
        if (SweepFile.recognises(magic)) {
            return new EnvelopeFile(name, false, SweepFile.messages(in), in);
        }
        throw new IOException(magic.length == 0 ? "the file is empty" : "this is neither a trace nor a sweep file");
    }

    static EnvelopeFile open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            return of(file.toString(), in);
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    Optional<Wire.Envelope> next() throws IOException, EnvelopeException {
        Optional<byte[]> bytes = framing.next();
        return bytes.isEmpty() ? Optional.empty() : Optional.of(Envelopes.parse(bytes.get()));
    }
}
