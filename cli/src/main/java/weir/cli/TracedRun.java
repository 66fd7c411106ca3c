package weir.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import weir.advisor.ugal.Offer;
import weir.analytics.frame.Coarsening;
import weir.analytics.frame.Framer;
import weir.fabric.Guid;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.jobs.HostRule;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.formats.trace.TraceReader;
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
 * counts between switches, and last the demand that its port counters suggest.
 */
final class TracedRun {
    private static final int MAX_FRAMES = 120;

    /** What a header may set. It may name no file. */
    private static final List<String> SETTINGS = List.of(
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

    /** The recorded settings, read as the options that they are named for. */
    @Command
    static final class Settings {
        @Mixin
        private NetworkOptions network;

        @Mixin
        private RoutingOptions routing;

        NetworkOptions network() {
            return network;
        }

        RoutingOptions routing() {
            return routing;
        }
    }

    private final Path file;
    private final Terminal terminal;
    private final Map<String, String> header;
    private final Coarsening frames = new Coarsening(MAX_FRAMES);
    private final Optional<SwitchTraffic> counted;
    private final TraceReader.Recorded last;
    private final Shape shape;

    TracedRun(Path file, Terminal terminal) {
        this.file = file;
        this.terminal = terminal;
        try (TraceReader reader = TraceReader.open(file)) {
            header = reader.header().settings();
            Framer framer = new Framer(OptionalInt.empty());
            TraceReader.Recorded latest = null;
            for (Optional<TraceReader.Recorded> next = reader.next(); next.isPresent(); next = reader.next()) {
                latest = next.get();
                if (!namesPattern()) {
                    framer.next(latest.sweep()).ifPresent(frames::add);
                }
            }
            if (latest == null) {
                throw new UnusableInputException(reader.ending().toString());
            }
            if (!reader.ending().isWhole()) {
                terminal.note("warning: " + reader.ending());
            }
            last = latest;
            counted = reader.traffic();
        }
        shape = namesNetwork() ? Shapes.parse(header.getOrDefault("network", "")) : cabled();
    }

    Shape shape() {
        return shape;
    }

    Offer offer(HostRule hostRule) {
        if (namesPattern()) {
            TrafficPattern pattern =
                    Patterns.parse(header.getOrDefault("traffic", ""), shape, setting("seed", Long::valueOf, 1L));
            return new Offer(pattern, setting("load", Double::valueOf, Double.NaN));
        }
        if (counted.isPresent()) {
            return Offer.of(
                    shape.network(), counted.get(), routers(counted.get().switches()), gbps());
        }
        if (namesNetwork()) {
            throw new UnusableInputException(file + " names no traffic, and holds no counts between its switches.");
        }
        return ObservedFabric.estimated(file.toString(), frames.frames(), last.routingMode(), hostRule, terminal)
                .offer();
    }

    /** The options that the user gave go before the recorded ones. */
    Settings settings(ParseResult given) {
        List<String> arguments = new ArrayList<>();
        for (String name : SETTINGS) {
            OptionSpec option = given.matchedOption("--" + name);
            if (option != null) {
                option.originalStringValues().forEach(value -> arguments.add("--" + name + "=" + value));
            } else if (header.containsKey(name) && holds(name)) {
                arguments.add("--" + name + "=" + header.get(name));
            }
        }
        try {
            Settings settings = new Settings();
            new CommandLine(settings).parseArgs(arguments.toArray(String[]::new));
            return settings;
        } catch (ParameterException e) {
            throw new UnusableInputException(file + " has a setting that cannot be read: " + e.getMessage());
        }
    }

    /** A run without detours may have had too few virtual channels for them, and links that keep their own delays. */
    private boolean holds(String name) {
        if (name.equals("vcs")
                && setting(name, Integer::valueOf, 0) < new Routings(shape).lanesNeeded(Algorithm.UGAL_L)) {
            terminal.note("The trace's " + header.get(name) + " virtual channels are too few for UGAL, so every"
                    + " setting is simulated with more.");
            return false;
        }
        return !name.equals("link-delay") || setting(name, Integer::valueOf, 0) != RouterModel.OWN_DELAYS;
    }

    private boolean namesNetwork() {
        return Shapes.isGenerated(header.getOrDefault("network", ""));
    }

    private boolean namesPattern() {
        return header.containsKey("traffic") && header.containsKey("load");
    }

    private Cabled cabled() {
        FabricState state = last.sweep().state();
        return new Cabled(file.toString(), state.topology(), state.tables());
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
            throw new UnusableInputException(file + " gives no rate for its links.");
        }
        return gbps;
    }

    private <T> T setting(String name, Function<String, T> parser, T fallback) {
        String text = header.get(name);
        try {
            return text == null ? fallback : parser.apply(text);
        } catch (NumberFormatException e) {
            throw new UnusableInputException(file + " gives '" + text + "' as its " + name + ", which is no number.");
        }
    }
}
