package weir.simulator.messages;

import java.util.Comparator;
import java.util.stream.Stream;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.simulator.Words;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Switching;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;

/**
 * The links, switches and adapters of a family of cluster networks. A cycle is the time of one flit on a link.
 * docs/switching.md says which figures are published and which are assumed.
 */
@SuppressWarnings("ImmutableEnumChecker") // records of numbers
public enum LinkPreset {
    FRAMP(
            new Wire(0.8, 4, 40, 40, Switching.EXHAUSTED_CUT_THROUGH, 512),
            new Framing(1024, 8, 128),
            new Host(1000, 1000, 1000, 0.25)),
    MYRINET(
            new Wire(2, 8, 32, 300, Switching.WORMHOLE, 256),
            new Framing(4096, 16, 16_384),
            new Host(500, 2500, 500, 0.5)),
    SDR(
            new Wire(fourLanes(LinkSpeed.SDR), 16, 32, 200, Switching.VIRTUAL_CUT_THROUGH, 8192),
            new Framing(2048, 26, 8192),
            new Host(600, 1500, 600, 2)),
    EDR(
            new Wire(fourLanes(LinkSpeed.EDR), 64, 15, 90, Switching.VIRTUAL_CUT_THROUGH, 32_768),
            Framing.INFINIBAND,
            Host.RECENT),
    HDR(
            new Wire(fourLanes(LinkSpeed.HDR), 64, 15, 130, Switching.VIRTUAL_CUT_THROUGH, 32_768),
            Framing.INFINIBAND,
            Host.RECENT),
    NDR(
            new Wire(fourLanes(LinkSpeed.NDR), 64, 15, 200, Switching.VIRTUAL_CUT_THROUGH, 32_768),
            Framing.INFINIBAND,
            Host.RECENT);

    /** @param bufferBytes for each virtual channel */
    public record Wire(
            double gbps, int flitBytes, double cableNanos, double switchNanos, Switching switching, int bufferBytes) {}

    /** @param eagerBytes the largest message that is sent without asking the receiver first */
    public record Framing(int mtuBytes, int headerBytes, int eagerBytes) {
        private static final Framing INFINIBAND = new Framing(4096, 26, 8192);
    }

    /**
     * A processor spends its overheads on one message at a time. The adapter only delays, at each end.
     *
     * @param copyBytesPerNano how fast a receiver copies a small message out of its buffer
     */
    public record Host(double sendNanos, double adapterNanos, double receiveNanos, double copyBytesPerNano) {
        private static final Host RECENT = new Host(100, 300, 100, 20);
    }

    private final Wire wire;
    private final Framing framing;
    private final Host host;

    LinkPreset(Wire wire, Framing framing, Host host) {
        this.wire = wire;
        this.framing = framing;
        this.host = host;
    }

    private static double fourLanes(LinkSpeed speed) {
        return new LinkRate(4, speed).gbps();
    }

    public static LinkPreset parse(String text) {
        String bare = text.replaceFirst("(?i)^\\s*(?:infiniband|ib)[-_ ]", "");
        return Words.parse("preset", bare.matches("(?i)infiniband|ib") ? "sdr" : bare, values());
    }

    /** The InfiniBand preset whose rate is nearest to that of a real fabric's fastest link; otherwise NDR. */
    public static LinkPreset suiting(Shape shape) {
        double gbps = shape instanceof Cabled cabled ? cabled.fastestGbps() : Double.NaN;
        return Stream.of(NDR, HDR, EDR, SDR)
                .min(Comparator.comparingDouble(preset -> Math.abs(Math.log(preset.wire.gbps() / gbps))))
                .orElseThrow();
    }

    public String word() {
        return Words.of(this);
    }

    public Wire wire() {
        return wire;
    }

    public Framing framing() {
        return framing;
    }

    public Host host() {
        return host;
    }

    public double cycleNanos() {
        return wire.flitBytes() * Byte.SIZE / wire.gbps();
    }

    /** To the nearest cycle. */
    public long cycles(double nanos) {
        return Math.round(nanos / cycleNanos());
    }

    /** The same routers with this preset's switching, buffers and delays. */
    public RouterModel applyTo(RouterModel model) {
        return new RouterModel(
                model.lanes(),
                wire.bufferBytes() / wire.flitBytes(),
                wire.switching(),
                model.speedup(),
                (int) cycles(wire.switchNanos()),
                (int) Math.max(1, cycles(wire.cableNanos())),
                model.impactWindow());
    }

    /** An empty message still takes a packet. */
    public long packets(long bytes) {
        return Math.max(1, (bytes + framing.mtuBytes() - 1) / framing.mtuBytes());
    }

    /** Of all the packets of a message, with their headers. */
    public long flits(long bytes) {
        long full = packets(bytes) - 1;
        return full * fullPacketFlits() + packetFlits((int) (bytes - full * framing.mtuBytes()));
    }

    public int fullPacketFlits() {
        return packetFlits(framing.mtuBytes());
    }

    int packetFlits(int payloadBytes) {
        return (payloadBytes + framing.headerBytes() + wire.flitBytes() - 1) / wire.flitBytes();
    }
}
