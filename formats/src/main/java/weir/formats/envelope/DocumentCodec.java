package weir.formats.envelope;

import com.google.protobuf.MessageLite;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.topology.Topology;
import weir.formats.envelope.wire.Wire;

/**
 * Packs cables, tables and jobs as gzipped Protobuf. Equal documents give equal bytes, so the {@link Digest} of the
 * bytes names a version.
 */
public final class DocumentCodec {
    /** Room for the tables of 5,000 switches with every LID in use. */
    public static final int MAX_UNPACKED_BYTES = 256 << 20;

    private static final int BUFFER_BYTES = 1 << 16;

    private DocumentCodec() {}

    public static byte[] encode(Topology topology) {
        return pack(TopologyCodec.write(topology));
    }

    public static byte[] encode(ForwardingTables tables) {
        return pack(TablesCodec.write(tables));
    }

    public static byte[] encode(JobList jobs) {
        return pack(JobsCodec.write(jobs));
    }

    public static byte[] encode(Diagnostics diagnostics) {
        return pack(DiagnosticsCodec.write(diagnostics));
    }

    /** A {@link Topology}, {@link ForwardingTables}, {@link JobList} or {@link Diagnostics}, by its kind. */
    public static Object decode(DocumentKind kind, byte[] packed) throws EnvelopeException {
        return switch (kind) {
            case TOPOLOGY -> decodeTopology(packed);
            case TABLES -> decodeTables(packed);
            case JOBS -> decodeJobs(packed);
            case DIAGNOSTICS -> decodeDiagnostics(packed);
        };
    }

    public static Topology decodeTopology(byte[] packed) throws EnvelopeException {
        return unpack("topology", packed, bytes -> TopologyCodec.read(Wire.Topology.parseFrom(bytes)));
    }

    public static ForwardingTables decodeTables(byte[] packed) throws EnvelopeException {
        return unpack("forwarding tables", packed, bytes -> TablesCodec.read(Wire.Tables.parseFrom(bytes)));
    }

    public static JobList decodeJobs(byte[] packed) throws EnvelopeException {
        return unpack("job list", packed, bytes -> JobsCodec.read(Wire.JobList.parseFrom(bytes)));
    }

    public static Diagnostics decodeDiagnostics(byte[] packed) throws EnvelopeException {
        return unpack("diagnostics", packed, bytes -> DiagnosticsCodec.read(Wire.Diagnostics.parseFrom(bytes)));
    }

    private static byte[] pack(MessageLite document) {
        if (document.getSerializedSize() > MAX_UNPACKED_BYTES) {
            throw new IllegalArgumentException("it takes more than " + (MAX_UNPACKED_BYTES >> 20) + " MiB");
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed, BUFFER_BYTES)) {
            document.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    private static <T> T unpack(String what, byte[] packed, Parser<T> parser) throws EnvelopeException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed), BUFFER_BYTES)) {
            byte[] bytes = in.readNBytes(MAX_UNPACKED_BYTES);
            Envelopes.require(in.read() < 0, "it unpacks to more than " + (MAX_UNPACKED_BYTES >> 20) + " MiB");
            return parser.parse(bytes);
        } catch (IOException | IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw EnvelopeException.damaged(what, e);
        }
    }

    private interface Parser<T> {
        T parse(byte[] bytes) throws IOException;
    }
}
