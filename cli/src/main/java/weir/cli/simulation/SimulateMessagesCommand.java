package weir.cli.simulation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.input.Inputs;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.json.simulation.MessagesJson;
import weir.json.simulation.MessagesJson.MessageSettingsJson;
import weir.json.simulation.TrialSettingsJson;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Tap;
import weir.simulator.messages.Cluster;
import weir.simulator.messages.Collective;
import weir.simulator.messages.CollectiveRun;
import weir.simulator.messages.LinkPreset;
import weir.simulator.messages.Operation;
import weir.simulator.messages.SizeSweep;
import weir.simulator.messages.TraceRun;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;

@Command(
        name = "messages",
        sortOptions = false,
        description = "Simulates messages: latency and bandwidth against size, a collective, or a trace from CSV.",
        footer = {
            "%nExamples:",
            "  weir simulate messages --preset sdr --operation rdma-write --plot sizes.svg",
            "  weir simulate messages --network fattree:4,3 --collective all-reduce --bytes 1M",
            "  weir simulate messages --network ibnetdiscover.txt --routes fts.txt --messages step.csv"
        })
final class SimulateMessagesCommand implements Callable<Integer> {
    private static final String ONE_SWITCH = "fattree:2,1";
    private static final String USUAL_SIZES = "4:1M";

    @Spec
    private CommandSpec command;

    @Option(names = "--operation", paramLabel = "O", description = "send (default), rdma-write or rdma-read.")
    private String operationWord = "send";

    @Option(
            names = "--sizes",
            paramLabel = "S",
            description = "Message sizes: a list such as 8,4K,1M, or a range that doubles (default: " + USUAL_SIZES
                    + "). Without --network, the two ends share one switch.")
    private @Nullable String sizes;

    @Option(names = "--from", paramLabel = "N", description = "The terminal that sends the sizes (default: 0).")
    private @Nullable Integer from;

    @Option(names = "--to", paramLabel = "N", description = "The terminal that receives them (default: the last).")
    private @Nullable Integer to;

    @Option(
            names = "--collective",
            paramLabel = "C",
            description = "all-reduce, halving-doubling, all-gather, reduce-scatter, all-to-all, broadcast or incast.")
    private @Nullable String collective;

    @Option(names = "--bytes", paramLabel = "N", description = "The collective's buffer on each rank, such as 64M.")
    private @Nullable String bytes;

    @Option(names = "--ranks", paramLabel = "N", description = "Its ranks, on the first terminals (default: all).")
    private @Nullable Integer ranks;

    @Option(names = "--messages", paramLabel = "F", description = "CSV of time, source, destination and bytes.")
    private @Nullable Path messages;

    @Mixin
    private NetworkOptions network;

    @Mixin
    private RoutingOptions routing;

    @Option(names = "--csv", paramLabel = "F", description = "Write the results as a table.")
    private @Nullable Path csv;

    @Option(names = "--plot", paramLabel = "F.svg", description = "Draw latency and bandwidth against size.")
    private @Nullable Path plot;

    @Mixin
    private TraceOption trace;

    @Mixin
    private Terminal terminal;

    /** A run that has passed every check. */
    private record Checked(String traffic, long roughCycles, Function<@Nullable Tap, MessagesJson> run) {}

    @Override
    public Integer call() throws IOException {
        checkOptions();
        Operation operation = Operation.parse(operationWord);
        CurveFiles files = CurveFiles.at(csv, plot, terminal);
        Shape shape = network.isGiven() || !sweepsSizes() ? network.shape() : Shapes.parse(ONE_SWITCH);
        boolean hasTables = shape instanceof Cabled fabric && !fabric.tables().isEmpty();
        RoutingChoice choice = routing.choice(hasTables ? Algorithm.TABLE : Algorithm.MIN);
        Cluster cluster = cluster(shape, choice);
        MessageSettingsJson settings = MessageSettingsJson.of(cluster, choice.algorithm(), operation);
        Checked checked = prepare(cluster, operation, settings);
        routing.warnOfUnused(List.of(choice));

        MessagesJson result = trace.isWanted()
                ? trace.record(recording(cluster, choice, operation, checked), checked.run())
                : checked.run().apply(null);
        terminal.result(result, text -> MessagesOutput.print(result, text));
        files.write(() -> MessagesOutput.table(result), () -> MessagesOutput.figure(result));
        return ExitStatus.DONE;
    }

    private static TraceOption.Run recording(
            Cluster cluster, RoutingChoice choice, Operation operation, Checked checked) {
        LinkPreset preset = cluster.preset();
        Map<String, String> named = TrialSettingsJson.of(
                        cluster.shape(),
                        cluster.model(),
                        preset.fullPacketFlits(),
                        choice,
                        checked.traffic(),
                        cluster.seed())
                .asOptions();
        named.put("preset", preset.word());
        named.put("operation", operation.word());
        return new TraceOption.Run(cluster.shape(), preset, cluster.routing(), named, checked.roughCycles());
    }

    private boolean sweepsSizes() {
        return collective == null && messages == null;
    }

    private void checkOptions() {
        refuseIf(collective != null && messages != null, "Give --collective or --messages, not both");
        refuseIf(
                !sweepsSizes() && Stream.of(sizes, from, to, plot).anyMatch(Objects::nonNull),
                "--sizes, --from, --to and --plot go with neither --collective nor --messages");
        refuseIf(collective == null && (bytes != null || ranks != null), "--bytes and --ranks go with --collective");
        refuseIf(collective != null && bytes == null, "--collective needs --bytes");
        refuseIf(
                network.hasPacketFlits(), "--packet-flits does not apply: the preset's MTU cuts messages into packets");
    }

    private void refuseIf(boolean wrong, String reason) {
        if (wrong) {
            throw new ParameterException(command.commandLine(), reason);
        }
    }

    private Cluster cluster(Shape shape, RoutingChoice choice) {
        LinkPreset preset = network.preset().orElseGet(() -> LinkPreset.suiting(shape));
        if (shape instanceof Cabled fabric
                && Math.abs(fabric.fastestGbps() / preset.wire().gbps() - 1) > 0.05) {
            terminal.note("warning: the fabric's fastest links carry " + Terminal.decimal(fabric.fastestGbps())
                    + " Gb/s, and are simulated at the "
                    + Terminal.decimal(preset.wire().gbps()) + " of the preset "
                    + preset.word() + ".");
        }
        Routings routings = new Routings(shape);
        RouterModel model = network.model(preset.applyTo(routings.defaultModel(choice.algorithm())));
        return new Cluster(shape, routings.build(choice, model), model, preset, network.seed());
    }

    private Checked prepare(Cluster cluster, Operation operation, MessageSettingsJson settings) {
        if (messages != null) {
            TraceRun run = new TraceRun(cluster, operation, new Inputs(terminal).messages(messages));
            return new Checked(messages.toString(), run.roughCycles(), tap -> MessagesJson.of(settings, run.run(tap)));
        }
        if (collective != null) {
            CollectiveRun run = new CollectiveRun(
                    cluster,
                    operation,
                    Collective.parse(collective),
                    Objects.requireNonNullElse(ranks, cluster.terminals()),
                    ByteSizes.one(Objects.requireNonNull(bytes)));
            String traffic = run.collective().word() + " of " + run.bytes() + " bytes on " + run.ranks() + " ranks";
            return new Checked(traffic, run.roughCycles(), tap -> MessagesJson.of(settings, run, run.run(tap)));
        }
        SizeSweep sweep = new SizeSweep(
                cluster,
                operation,
                Objects.requireNonNullElse(from, 0),
                Objects.requireNonNullElse(to, cluster.terminals() - 1),
                ByteSizes.list(Objects.requireNonNullElse(sizes, USUAL_SIZES)));
        return new Checked("message sizes", sweep.roughCycles(), tap -> MessagesJson.of(settings, sweep.run(tap)));
    }
}
