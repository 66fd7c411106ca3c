package weir.advisor.ugal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.advisor.AdviceException;
import weir.fabric.Guid;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;
import weir.simulator.flit.RouterModel;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;
import weir.simulator.traffic.Patterns;
import weir.simulator.traffic.TrafficPattern;

/**
 * The network, routers, routing and traffic that a trace recorded, so that they can be simulated again. The header is
 * believed first, since counts show only what a saturated network let in. Then come the trace's cables and its exact
 * counts between switches.
 */
public final class RecordedRun {
    /** What a header may set, under the names of the options. It may name no file. */
    public static final List<String> SETTINGS = List.of(
            "vcs",
            "buffer",
            "packet-flits",
            "switching",
            "speedup",
            "link-delay",
            "router-delay",
            "window",
            "routing",
            "threshold",
            "regions",
            "bounds");

    private final String name;
    private final Map<String, String> header;
    private final @Nullable SwitchTraffic counted;
    private final FabricState state;
    private final Shape shape;

    public RecordedRun(String name, Map<String, String> header, @Nullable SwitchTraffic counted, FabricState state) {
        this.name = name;
        this.header = header;
        this.counted = counted;
        this.state = state;
        shape = namesNetwork() ? Shapes.parse(header.getOrDefault("network", "")) : cabled();
    }

    public static boolean namesPattern(Map<String, String> header) {
        return header.containsKey("traffic") && header.containsKey("load");
    }

    public Shape shape() {
        return shape;
    }

    /** Empty if there are only port counters to go by. */
    public Optional<Offer> offer() {
        if (namesPattern(header)) {
            TrafficPattern pattern =
                    Patterns.parse(header.getOrDefault("traffic", ""), shape, setting("seed", Long::valueOf, 1L));
            return Optional.of(new Offer(pattern, setting("load", Double::valueOf, Double.NaN)));
        }
        if (counted != null) {
            return Optional.of(Offer.of(shape.network(), counted, routers(counted.switches()), gbps()));
        }
        if (namesNetwork()) {
            throw new AdviceException(name + " names no traffic, and holds no counts between its switches.");
        }
        return Optional.empty();
    }

    /** One of the {@link #SETTINGS}, if it was recorded and can hold for UGAL. */
    public Optional<String> recorded(String option) {
        boolean holds = switch (option) {
            case "vcs" -> !hadTooFewLanes();
            case "link-delay" -> setting(option, Integer::valueOf, 0) != RouterModel.OWN_DELAYS;
            default -> true;
        };
        return Optional.ofNullable(holds ? header.get(option) : null);
    }

    /** A run without detours may have had too few virtual channels for them. */
    public boolean hadTooFewLanes() {
        return setting("vcs", Integer::valueOf, Integer.MAX_VALUE) < new Routings(shape).lanesNeeded(Algorithm.UGAL_L);
    }

    private boolean namesNetwork() {
        return Shapes.isGenerated(header.getOrDefault("network", ""));
    }

    private Cabled cabled() {
        return new Cabled(name, state.topology(), state.tables());
    }

    private int[] routers(List<Guid> switches) {
        if (!(shape instanceof Cabled fabric)) {
            return IntStream.range(0, switches.size()).toArray();
        }
        Map<Guid, Integer> byGuid = IntStream.range(0, fabric.network().routers())
                .boxed()
                .collect(Collectors.toMap(
                        router -> fabric.topology().node(fabric.node(router)).guid(), router -> router));
        return switches.stream()
                .mapToInt(guid -> byGuid.getOrDefault(guid, Topology.ABSENT))
                .toArray();
    }

    /** The rate of a flit a cycle. */
    private double gbps() {
        double stated = Byte.SIZE
                * setting("flit-bytes", Double::valueOf, Double.NaN)
                / setting("cycle-nanos", Double::valueOf, Double.NaN);
        double gbps = Double.isNaN(stated) ? cabled().fastestGbps() : stated;
        if (!(gbps > 0)) {
            throw new AdviceException(name + " gives no rate for its links.");
        }
        return gbps;
    }

    private <T> T setting(String option, Function<String, T> parser, T fallback) {
        String text = header.get(option);
        try {
            return text == null ? fallback : parser.apply(text);
        } catch (NumberFormatException e) {
            throw new AdviceException(name + " gives '" + text + "' as its " + option + ", which is no number.");
        }
    }
}
