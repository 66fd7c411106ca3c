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
import weir.fabric.sweep.FabricState;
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

    public static Object part(DocumentKind kind, FabricState state) {
        return switch (kind) {
            case TOPOLOGY -> state.topology();
            case TABLES -> state.tables();
            case JOBS -> state.jobs();
            case DIAGNOSTICS -> state.diagnostics();
            case MANAGEMENT -> state.management();
        };
    }

    static byte[] encode(DocumentKind kind, FabricState state) {
        return pack(write(kind, state));
    }

    public static long unpackedBytes(DocumentKind kind, FabricState state) {
        // The size is an int, which a list of millions of long names can wrap.
        return Integer.toUnsignedLong(write(kind, state).getSerializedSize());
    }

    /** About how much of the heap each unpacked byte takes at the peak of decoding. Tables alone are plain arrays. */
    public static int heapPerByte(DocumentKind kind) {
        return kind == DocumentKind.TABLES ? 4 : 32;
    }

    /** The part of a {@link FabricState} of that kind. */
    public static Object decode(DocumentKind kind, byte[] packed) throws EnvelopeException {
        return switch (kind) {
            case TOPOLOGY -> decodeTopology(packed);
            case TABLES -> decodeTables(packed);
            case JOBS -> decodeJobs(packed);
            case DIAGNOSTICS -> decodeDiagnostics(packed);
            case MANAGEMENT ->
                unpack(
                        kind,
                        "list of subnet managers",
                        packed,
                        bytes -> ManagementCodec.read(Wire.Management.parseFrom(bytes)));
        };
    }

    public static Topology decodeTopology(byte[] packed) throws EnvelopeException {
        return unpack(
                DocumentKind.TOPOLOGY, "topology", packed, bytes -> TopologyCodec.read(Wire.Topology.parseFrom(bytes)));
    }

    public static ForwardingTables decodeTables(byte[] packed) throws EnvelopeException {
        return unpack(
                DocumentKind.TABLES,
                "forwarding tables",
                packed,
                bytes -> TablesCodec.read(Wire.Tables.parseFrom(bytes)));
    }

    public static JobList decodeJobs(byte[] packed) throws EnvelopeException {
        return unpack(DocumentKind.JOBS, "job list", packed, bytes -> JobsCodec.read(Wire.JobList.parseFrom(bytes)));
    }

    public static Diagnostics decodeDiagnostics(byte[] packed) throws EnvelopeException {
        return unpack(
                DocumentKind.DIAGNOSTICS,
                "diagnostics",
                packed,
                bytes -> DiagnosticsCodec.read(Wire.Diagnostics.parseFrom(bytes)));
    }

    private static MessageLite write(DocumentKind kind, FabricState state) {
        return switch (kind) {
            case TOPOLOGY -> TopologyCodec.write(state.topology());
            case TABLES -> TablesCodec.write(state.tables());
            case JOBS -> JobsCodec.write(state.jobs());
            case DIAGNOSTICS -> DiagnosticsCodec.write(state.diagnostics());
            case MANAGEMENT -> ManagementCodec.write(state.management());
        };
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

    private static <T> T unpack(DocumentKind kind, String what, byte[] packed, Parser<T> parser)
            throws EnvelopeException {
        int limit = (int) Math.min(MAX_UNPACKED_BYTES, Runtime.getRuntime().maxMemory() / 3 / heapPerByte(kind));
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed), BUFFER_BYTES)) {
            byte[] bytes = in.readNBytes(limit);
            if (in.read() >= 0) {
                throw EnvelopeException.misframed("it unpacks to more than " + (limit >> 20) + " MiB"
                        + (limit < MAX_UNPACKED_BYTES ? ", which needs a larger -Xmx in WEIR_JAVA_OPTIONS" : ""));
            }
            return parser.parse(bytes);
        } catch (IOException | IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw EnvelopeException.damaged(what, e);
        }
    }

    private interface Parser<T> {
        T parse(byte[] bytes) throws IOException;
    }
}
