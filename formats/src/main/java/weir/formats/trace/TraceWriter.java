package weir.formats.trace;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import weir.fabric.FabricId;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.Envelopes;
import weir.formats.envelope.Framing;
import weir.formats.envelope.SweepEncoder;
import weir.formats.envelope.wire.Wire;

/**
 * Writes a trace: a header, sweeps as the messages that a collector would send, and an end mark. Without {@link
 * #finish} the trace reads as cut off, which is what a run that failed should leave. The stream stays open.
 */
public final class TraceWriter {
    private final OutputStream out;
    private final FabricId fabric;
    private final SweepEncoder encoder;
    private long sweeps;
    private long lastNanos = Long.MIN_VALUE;

    public TraceWriter(OutputStream file, TraceHeader header, Origin origin, RoutingMode routingMode)
            throws IOException {
        out = new BufferedOutputStream(file, 1 << 16);
        fabric = header.fabric();
        encoder = new SweepEncoder(fabric, origin, routingMode);
        out.write(TraceCodec.magic());
        write(TraceCodec.start(header));
    }

    /** @throws IllegalArgumentException unless the sweep's slot starts after that of the one before */
    public void write(Sweep sweep) throws IOException {
        if (sweep.slot().startNanos() <= lastNanos) {
            throw new IllegalArgumentException("the sweeps of a trace must be in the order of time");
        }
        lastNanos = sweep.slot().startNanos();
        for (Message message : encoder.encode(sweep)) {
            Framing.write(Envelopes.encode(message), out);
        }
        sweeps++;
    }

    /** Adds the traffic since the last matrix. All matrices of a trace have the same switches. */
    public void write(SwitchTraffic traffic) throws IOException {
        for (Wire.Traffic part : TrafficCodec.write(traffic)) {
            write(TraceCodec.envelope(fabric).setTraffic(part));
        }
    }

    /** Writes the end mark, and flushes. */
    public void finish() throws IOException {
        write(TraceCodec.envelope(fabric).setTraceEnd(Wire.TraceEnd.newBuilder().setSweeps(sweeps)));
        out.flush();
    }

    private void write(Wire.Envelope.Builder envelope) throws IOException {
        Framing.write(envelope.build().toByteArray(), out);
    }
}
