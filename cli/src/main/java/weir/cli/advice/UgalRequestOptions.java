package weir.cli.advice;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.advisor.ugal.Offer;
import weir.advisor.ugal.SimulationBudget;
import weir.advisor.ugal.UgalRequest;
import weir.cli.input.Inputs;
import weir.cli.output.Terminal;
import weir.cli.simulation.NetworkOptions;
import weir.cli.simulation.RoutingOptions;
import weir.fabric.demand.MessageTrace;
import weir.formats.UnusableInputException;
import weir.formats.trace.TraceReader;
import weir.simulator.experiment.Trial;
import weir.simulator.flit.RouterModel;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;
import weir.simulator.traffic.Patterns;

/** The network and traffic that make up a {@link UgalRequest}: a pattern, a trace, messages or a fabric's demand. */
public final class UgalRequestOptions {
    private static final double DEFAULT_GBPS = 400;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--traffic",
            paramLabel = "T",
            description = "A pattern, such as uniform, shift, next-group, bitcomp, nlc:80,20 or rlc:80,20.")
    private @Nullable String traffic;

    @Option(
            names = "--load",
            paramLabel = "X",
            description = "Flits for each terminal and cycle. It scales observed traffic by its busiest terminal.")
    private @Nullable Double load;

    @Option(
            names = "--trace",
            paramLabel = "F",
            description = "A Weir trace; or, with --network, a sheet of time, source, destination and bytes.")
    private @Nullable Path trace;

    @Option(
            names = "--link-gbps",
            paramLabel = "X",
            description = "The rate of a link, for messages (default: a topology file's fastest, else 400).")
    private @Nullable Double linkGbps;

    @Option(
            names = "--effort",
            paramLabel = "quick|normal|thorough",
            description = "How much to simulate (default: normal).")
    private SimulationBudget effort = SimulationBudget.NORMAL;

    @Mixin
    private NetworkOptions network;

    @Mixin
    private RoutingOptions routing;

    @Mixin
    private FabricDemandOptions fabric;

    public UgalRequest read(Terminal terminal) throws IOException {
        if (Stream.of(traffic != null, trace != null, fabric.isGiven())
                        .filter(given -> given)
                        .count()
                != 1) {
            throw wrong("Give the traffic in one way: --network with --traffic and --load, or --trace, or --topology"
                    + " with --demand or --counters.");
        }
        if (load != null) {
            Trial.checkLoad(load);
        }
        if (traffic != null) {
            if (load == null) {
                throw wrong("Missing required option: '--load=X'");
            }
            return request(network.shape(), new Offer(Patterns.parse(traffic, network.shape(), network.seed()), load));
        }
        if (trace == null) {
            if (network.isGiven()) {
                throw wrong("--topology is the network, so --network cannot be given too.");
            }
            ObservedFabric observed = fabric.read(network.routes(), terminal);
            return request(observed.shape(), observed.offer());
        }
        return isSheet(trace) ? fromMessages(trace, terminal) : fromTrace(trace, terminal);
    }

    private UgalRequest fromTrace(Path file, Terminal terminal) {
        if (network.isGiven()) {
            throw wrong(file + " brings its own network, so --network cannot be given too.");
        }
        TracedRun run = new TracedRun(file, terminal);
        TracedRun.Settings settings = run.settings(command.commandLine().getParseResult());
        return request(run.shape(), run.offer(fabric.settings(terminal)), settings.network, settings.routing);
    }

    private UgalRequest fromMessages(Path file, Terminal terminal) {
        MessageTrace messages =
                new Inputs(terminal).read(List.of(file)).sheets().messages();
        if (messages.size() == 0) {
            throw new UnusableInputException(file
                    + " is neither a Weir trace nor a sheet with the columns time, source, destination and bytes.");
        }
        if (!network.isGiven()) {
            throw wrong(file + " holds messages and no network. Name one with --network.");
        }
        double own = network.shape() instanceof Cabled cabled ? cabled.fastestGbps() : Double.NaN;
        double gbps = Objects.requireNonNullElse(linkGbps, Double.isNaN(own) ? DEFAULT_GBPS : own);
        if (!(gbps > 0 && Double.isFinite(gbps))) {
            throw wrong("--link-gbps must be above 0, not " + gbps);
        }
        return request(network.shape(), Offer.of(network.shape(), messages, gbps));
    }

    private UgalRequest request(Shape shape, Offer offer) {
        return request(shape, offer, network, routing);
    }

    private UgalRequest request(Shape shape, Offer offer, NetworkOptions routers, RoutingOptions setting) {
        RoutingChoice inForce = setting.choice(Algorithm.UGAL_L);
        Routings routings = new Routings(shape);
        RouterModel model = routers.model(Stream.of(Algorithm.UGAL_L, inForce.algorithm())
                .map(routings::defaultModel)
                .max(Comparator.comparingInt(RouterModel::lanes))
                .orElseThrow());
        return new UgalRequest(
                shape,
                model,
                routers.packetFlits(),
                offer.pattern(),
                Objects.requireNonNullElse(load, offer.load()),
                inForce,
                network.seed(),
                effort);
    }

    /** Any file but a recording of Weir's, whole or damaged. */
    private static boolean isSheet(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (TraceReader unused = TraceReader.open(file)) {
            return false;
        } catch (UnusableInputException e) {
            try (InputStream in = Files.newInputStream(file)) {
                return !TraceReader.recognises(in.readNBytes(Long.BYTES));
            }
        }
    }

    private ParameterException wrong(String reason) {
        return new ParameterException(command.commandLine(), reason);
    }
}
