package weir.simulator.recording;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import weir.fabric.Guid;
import weir.fabric.counters.Counter;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.Topology;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;

/**
 * A simulated network as a fabric: its topology, which link is which channel, and what a flit and a cycle stand for.
 *
 * <p>A cycle is the fewest whole nanoseconds in which the fastest link sends whole words and every link whole bytes,
 * and a flit is what the fastest link sends in that time. Counters then give the simulator's shares without rounding.
 */
public final class Blueprint {
    /** The rate of a link that has none of its own. It makes a cycle 1 ns and a flit 100 bytes. */
    static final LinkRate NOMINAL = new LinkRate(4, LinkSpeed.XDR);

    private final Shape shape;
    private final Topology topology;
    private final int[] links;
    private final IntUnaryOperator nodes;
    private final int cycleNanos;
    private final int flitBytes;

    Blueprint(Shape shape, Topology topology, int[] links, IntUnaryOperator nodes) {
        this.shape = shape;
        this.topology = topology;
        this.links = links;
        this.nodes = nodes;
        double[] gbps =
                Arrays.stream(links).mapToDouble(topology::gbps).distinct().toArray();
        double fastest = Arrays.stream(gbps).max().orElseThrow();
        cycleNanos = IntStream.iterate(1, nanos -> nanos + 1)
                .filter(nanos -> isWhole(fastest * nanos / Byte.SIZE / Counter.BYTES_PER_DATA_WORD)
                        && Arrays.stream(gbps).allMatch(rate -> isWhole(rate * nanos / Byte.SIZE)))
                .findFirst()
                .orElseThrow();
        flitBytes = bytesPerCycle(fastest);
    }

    /** @throws SimulationException if a router has more ports than a switch can */
    public static Blueprint of(Shape shape) {
        if (!(shape instanceof Cabled cabled)) {
            return new Wiring(shape).blueprint();
        }
        int[] links =
                IntStream.range(0, shape.network().channels()).map(cabled::link).toArray();
        return new Blueprint(shape, withRates(cabled.topology(), links), links, cabled::node);
    }

    /** A link of unknown rate is simulated as the fastest, so it is recorded as such. */
    private static Topology withRates(Topology topology, int[] links) {
        LinkRate fastest = Arrays.stream(links)
                .mapToObj(topology::rate)
                .filter(LinkRate::isKnown)
                .max(Comparator.comparingDouble(LinkRate::gbps))
                .orElse(NOMINAL);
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

    public int cycleNanos() {
        return cycleNanos;
    }

    public int flitBytes() {
        return flitBytes;
    }

    /** The link time of one stalled cycle, which is the unit of the link's PortXmitWait. */
    int waitBytes(int link) {
        return bytesPerCycle(topology.gbps(link));
    }

    private int bytesPerCycle(double gbps) {
        return (int) Math.round(gbps * cycleNanos / Byte.SIZE);
    }

    private static boolean isWhole(double number) {
        return Math.abs(number - Math.rint(number)) < 1e-6;
    }
}
