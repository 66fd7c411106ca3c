package weir.formats.trace;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import weir.fabric.FabricId;
import weir.formats.envelope.Envelopes;
import weir.formats.envelope.wire.Wire;

/** The bytes that only a trace has: its magic, its first message and its last. */
final class TraceCodec {
    /** The version of the trace format that is written, and the highest that is read. */
    static final int VERSION = 1;

    private static final byte[] MAGIC = {(byte) 0x89, 'W', 'T', 'R', 'C', '\r', '\n', 0x1a};

    private TraceCodec() {}

    static byte[] magic() {
        return MAGIC.clone();
    }

    static boolean recognises(byte[] head) {
        return head.length >= MAGIC.length && Arrays.equals(head, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
    }

    static Wire.Envelope.Builder envelope(FabricId fabric) {
        return Wire.Envelope.newBuilder().setVersion(Envelopes.VERSION).setFabric(fabric.value());
    }

    static Wire.Envelope.Builder start(TraceHeader header) {
        Wire.TraceStart.Builder start =
                Wire.TraceStart.newBuilder().setVersion(VERSION).setTitle(header.title());
        header.settings()
                .forEach((name, value) ->
                        start.addSettingsBuilder().setName(name).setValue(value));
        return envelope(header.fabric()).setTraceStart(start);
    }

    /** @throws IllegalArgumentException unless the envelope starts a trace of a known version */
    static TraceHeader header(Wire.Envelope envelope) {
        Wire.TraceStart start = envelope.getTraceStart();
        long version = Integer.toUnsignedLong(start.getVersion());
        if (version == 0) {
            throw new IllegalArgumentException("its header is missing");
        }
        if (version > VERSION) {
            throw new IllegalArgumentException("written by a newer Weir, in trace version " + version
                    + "; this one reads up to version " + VERSION + ", so upgrade it");
        }
        Map<String, String> settings = new LinkedHashMap<>();
        start.getSettingsList().forEach(setting -> settings.put(setting.getName(), setting.getValue()));
        return new TraceHeader(new FabricId(envelope.getFabric()), start.getTitle(), settings);
    }
}
