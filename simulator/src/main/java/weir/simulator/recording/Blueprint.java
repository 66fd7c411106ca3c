package weir.simulator.recording;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.counters.Counter;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.Topology;
import weir.simulator.messages.LinkPreset;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;

/**
 * A simulated network as a fabric: its topology, which link is which channel, and what a flit and a cycle stand for.
 *
 * <p>A cycle is the time of a flit on the fastest link. A flit is the preset's, or else what that link sends in the
 * fewest whole nanoseconds in which it sends whole words and every link whole bytes. Counters then give the simulator's
 * shares without rounding.
 */
public final class Blueprint {
    /** The rate of a link that has none of its own, without a preset. It makes a cycle 1 ns and a flit 100 bytes. */
    private static final LinkRate NOMINAL = new LinkRate(4, LinkSpeed.XDR);

    private final Shape shape;
    private final Topology topology;
    private final int[] links;
    private final IntUnaryOperator nodes;
    private final int flitBytes;
    private final double cycleNanos;
    private final int stepCycles;

    Blueprint(Shape shape, Topology topology, int[] links, IntUnaryOperator nodes, @Nullable LinkPreset preset) {
        this.shape = shape;
        this.topology = topology;
        this.links = links;
        this.nodes = nodes;
        double[] gbps =
                Arrays.stream(links).mapToDouble(topology::gbps).distinct().toArray();
        double fastest = Arrays.stream(gbps).max().orElseThrow();
        if (preset == null) {
            cycleNanos = least(nanos -> isWhole(fastest * nanos / Byte.SIZE / Counter.BYTES_PER_DATA_WORD)
                    && Arrays.stream(gbps).allMatch(rate -> isWhole(rate * nanos / Byte.SIZE)));
            flitBytes = (int) Math.round(fastest * cycleNanos / Byte.SIZE);
        } else {
            flitBytes = preset.wire().flitBytes();
            cycleNanos = flitBytes * Byte.SIZE / fastest;
        }
        double nanos = cycleNanos;
        stepCycles = least(cycles -> isWhole(cycles * nanos));
    }

    /** @throws SimulationException if a router has more ports than a switch can */
    public static Blueprint of(Shape shape) {
        return of(shape, null);
    }

    /** With the preset's flits, and its rate on the links that have none of their own. */
    public static Blueprint of(Shape shape, @Nullable LinkPreset preset) {
        LinkRate usual = preset == null ? NOMINAL : nearestRate(preset.wire().gbps());
        if (!(shape instanceof Cabled cabled)) {
            return new SyntheticCabling(shape, usual).blueprint(preset);
        }
        int[] links =
                IntStream.range(0, shape.network().channels()).map(cabled::link).toArray();
        return new Blueprint(shape, withRates(cabled.topology(), links, usual), links, cabled::node, preset);
    }

    /** A topology knows only InfiniBand's rates, of which one lane of SDR is the lowest. */
    private static LinkRate nearestRate(double gbps) {
        return Stream.concat(
                        Stream.of(new LinkRate(1, LinkSpeed.SDR)),
                        Stream.of(LinkSpeed.values()).map(speed -> new LinkRate(4, speed)))
                .min(Comparator.comparingDouble(rate -> Math.abs(rate.gbps() - gbps)))
                .orElseThrow();
    }

    /** A link of unknown rate is simulated as the fastest, so it is recorded as such. */
    private static Topology withRates(Topology topology, int[] links, LinkRate usual) {
        LinkRate fastest = Arrays.stream(links)
                .mapToObj(topology::rate)
                .filter(LinkRate::isKnown)
                .max(Comparator.comparingDouble(LinkRate::gbps))
                .orElse(usual);
        return new Topology(
                topology.nodes(),
                topology.cables().stream()
                        .map(cable -> cable.rate().isKnown() ? cable : new Cable(cable.a(), cable.b(), fastest))
                        .toList());
    }

    public Shape shape() {
        return shape;
    }

    public Topology topology() {
        return topology;
    }

    /** The channel's link in the topology. */
    public int link(int channel) {
        return links[channel];
    }

    public Guid guid(int router) {
        return topology.node(nodes.applyAsInt(router)).guid();
    }

    public double cycleNanos() {
        return cycleNanos;
    }

    /** The fewest cycles that last whole nanoseconds. Only multiples of it can be a sweep's time. */
    public int stepCycles() {
        return stepCycles;
    }

    /** The period, raised to a multiple of {@link #stepCycles}. */
    public long inSteps(long cycles) {
        return (cycles + stepCycles - 1) / stepCycles * stepCycles;
    }

    public int flitBytes() {
        return flitBytes;
    }

    long nanos(long cycles) {
        return Math.round(cycles * cycleNanos);
    }

    /** The unit of the link's PortXmitWait: the link time of a cycle, to the nearest byte. */
    int waitBytes(int link) {
        return (int) Math.max(1, Math.round(bytesPerCycle(link)));
    }

    /** In units of {@link #waitBytes}. */
    long waitTicks(int link, long stalledCycles) {
        return Math.round(stalledCycles * bytesPerCycle(link) / waitBytes(link));
    }

    private double bytesPerCycle(int link) {
        return topology.gbps(link) * cycleNanos / Byte.SIZE;
    }

    private static int least(IntPredicate fits) {
        return IntStream.iterate(1, number -> number + 1)
                .filter(fits)
                .findFirst()
                .orElseThrow();
    }

    private static boolean isWhole(double number) {
        return Math.abs(number - Math.rint(number)) < 1e-6;
    }
}
