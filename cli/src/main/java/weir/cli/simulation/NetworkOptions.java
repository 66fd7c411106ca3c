package weir.cli.simulation;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;
import weir.advisor.check.Checker;
import weir.cli.input.Inputs;
import weir.cli.output.Terminal;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;
import weir.simulator.Words;
import weir.simulator.experiment.RouterSettings;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Switching;
import weir.simulator.messages.LinkPreset;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;

/** The network to simulate, and what its routers are like. */
public final class NetworkOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--network",
            paramLabel = "N",
            description = "mesh:8x8, torus:14x8x5, hypercube:6, fattree:4,3, flatfly:4x4,4, dragonfly:4,8,4, cascade,"
                    + " butterfly:2,6, omega:2,6, or a topology file such as an edge list.")
    private @Nullable String network;

    @Option(names = "--routes", paramLabel = "F", description = "Forwarding tables, if the topology file has none.")
    private @Nullable Path routes;

    @Option(
            names = "--preset",
            paramLabel = "P",
            description = "framp, myrinet, or InfiniBand's sdr, edr, hdr or ndr: its switching, buffers, delays and"
                    + " packets become the defaults.")
    private @Nullable String preset;

    @Option(
            names = "--vcs",
            paramLabel = "N",
            description =
                    "Virtual channels (default: 4, or more if the routing needs them; on a dragonfly, what it needs).")
    private @Nullable Integer lanes;

    @Option(
            names = "--buffer",
            paramLabel = "N",
            description = "Flits of buffer for each virtual channel (default: 32; 256 on a dragonfly).")
    private @Nullable Integer bufferFlits;

    @Option(names = "--packet-flits", paramLabel = "N", description = "Flits in a packet (default: 1).")
    private @Nullable Integer packetFlits;

    @Option(
            names = "--switching",
            paramLabel = "S",
            converter = SwitchingWord.class,
            description =
                    "wormhole (default), virtual-cut-through, exhausted-cut-through, store-and-forward or circuit.")
    private @Nullable Switching switching;

    @Option(names = "--speedup", paramLabel = "N", description = "Steps inside a router for each cycle (default: 4).")
    private @Nullable Integer speedup;

    @Option(
            names = "--link-delay",
            paramLabel = "N",
            description = "Cycles on every link (default: 1; between a dragonfly's routers 10 and 100).")
    private @Nullable Integer linkDelay;

    @Option(names = "--router-delay", paramLabel = "N", description = "Further cycles in each router (default: 0).")
    private @Nullable Integer routerDelay;

    @Option(names = "--window", paramLabel = "N", description = "Cycles over which TPR counts traffic (default: 50).")
    private @Nullable Integer window;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same result (default: 1).")
    private long seed = 1;

    private @Nullable Shape shape;

    public boolean isGiven() {
        return network != null;
    }

    /** Builds or reads the network, once. */
    public Shape shape() {
        if (shape == null) {
            if (network == null) {
                throw new ParameterException(command.commandLine(), "Missing required option: '--network=N'");
            }
            shape = isFile(network) ? read(Path.of(network)) : generate(network);
        }
        return shape;
    }

    /** The network, if it has been asked for. */
    Optional<Shape> built() {
        return Optional.ofNullable(shape);
    }

    Optional<LinkPreset> preset() {
        return Optional.ofNullable(preset).map(LinkPreset::parse);
    }

    /** The usual routers, with what the preset and then the other options change. */
    public RouterModel model(RouterModel usual) {
        RouterModel defaults = preset().map(links -> links.applyTo(usual)).orElse(usual);
        return new RouterSettings(lanes, bufferFlits, switching, speedup, routerDelay, linkDelay, window)
                .over(defaults);
    }

    public int packetFlits() {
        return Objects.requireNonNullElse(
                packetFlits, preset().map(LinkPreset::fullPacketFlits).orElse(1));
    }

    boolean hasPacketFlits() {
        return packetFlits != null;
    }

    @Nullable
    public Path routes() {
        return routes;
    }

    public long seed() {
        return seed;
    }

    /** A missing file is still taken for one if it looks like a path, so that the error says what is wrong. */
    private static boolean isFile(String text) {
        return !text.isBlank()
                && !Shapes.isGenerated(text)
                && (Files.exists(Path.of(text)) || text.contains("/") || text.contains("."));
    }

    private Shape generate(String name) {
        Shape generated = Shapes.parse(name);
        if (routes != null) {
            throw new ParameterException(command.commandLine(), "--routes goes with a topology file, not with " + name);
        }
        return generated;
    }

    private Shape read(Path file) {
        Terminal terminal = Terminal.of(command);
        Inputs inputs = new Inputs(terminal);
        Contents contents = inputs.withCables(List.of(file), "--network");
        Topology topology = contents.topology();
        ForwardingTables tables = contents.tables();
        if (routes != null) {
            tables = inputs.tables(routes);
            Checker.requireFit(topology, tables);
        }
        Cabled fabric = new Cabled(file.toString(), topology, tables);
        long apart = topology.nodes().stream().filter(Node::isSwitch).count()
                - fabric.network().routers();
        if (apart > 0) {
            terminal.note("warning: only the largest connected part is simulated. Switches left out: " + apart);
        }
        return fabric;
    }

    /** Reads {@code store-and-forward} and the like. */
    static final class SwitchingWord implements ITypeConverter<Switching> {
        @Override
        public Switching convert(String text) {
            return Arrays.stream(Switching.values())
                    .filter(each -> Words.of(each).equalsIgnoreCase(text.strip().replace('_', '-')))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException("'" + text + "' is none of "
                            + Arrays.stream(Switching.values()).map(Words::of).collect(Collectors.joining(", "))));
        }
    }
}
