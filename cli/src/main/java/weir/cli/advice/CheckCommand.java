package weir.cli.advice;

import static weir.cli.output.Terminal.column;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.advisor.check.Safety.CreditLoop;
import weir.advisor.check.Transition;
import weir.advisor.stages.Stages;
import weir.analytics.Wording;
import weir.analytics.report.FabricSettings;
import weir.cli.input.FabricOptions;
import weir.cli.input.Inputs;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;
import weir.json.advice.SafetyJson;

@Command(
        name = "check",
        sortOptions = false,
        description = "Checks forwarding tables for unreachable hosts and credit loops. Either fault exits 3.",
        footer = {"%nExample:", "  weir check --topology ibnetdiscover.txt --routes fts.txt"})
public final class CheckCommand implements Callable<Integer> {
    private static final String HAD_ONE = " The old tables had one too.";
    private static final int UNCHECKED_SHOWN = 5;

    @Option(
            names = "--topology",
            paramLabel = "F",
            arity = "1..*",
            required = true,
            description = "The cables, and any node name map.")
    private List<Path> cables;

    @Option(names = "--routes", paramLabel = "F", required = true, description = "The forwarding tables.")
    private Path routes;

    @Option(
            names = "--before",
            paramLabel = "F",
            description =
                    "The tables that these are to replace. The change is checked too, but not for the exit status.")
    private @Nullable Path before;

    @Mixin
    private FabricOptions fabric;

    @Mixin
    private Terminal terminal;

    @Override
    public Integer call() throws IOException {
        Inputs inputs = new Inputs(terminal);
        Topology topology = inputs.withCables(cables).topology();
        ForwardingTables tables = inputs.tables(routes);
        Checker.requireFit(topology, tables);
        Safety safety = Checker.check(topology, tables);
        Transition transition =
                before == null ? null : transition(topology, inputs.earlierTables(before, topology), tables, safety);

        caution(tables, safety.unchecked());
        SafetyJson json = SafetyJson.of(safety, transition, topology);
        terminal.result(json, text -> write(json, text));
        return safety.isSafe() ? ExitStatus.DONE : ExitStatus.UNSAFE;
    }

    private static Transition transition(Topology topology, ForwardingTables from, ForwardingTables to, Safety safety) {
        Transition atOnce = Checker.transition(topology, from, to);
        Optional<Integer> stages =
                safety.isSafe() ? Stages.between(topology, from, to).map(List::size) : Optional.empty();
        return new Transition(
                atOnce.newlyUnreachable(),
                atOnce.hazards(),
                stages.orElse(null),
                Checker.check(topology, from).creditLoop());
    }

    private void caution(ForwardingTables tables, List<String> unchecked) {
        FabricSettings settings = fabric.settings().orElse(FabricSettings.toldBy(RoutingMode.UNKNOWN, tables));
        if (new Inputs(terminal).routingMode(settings) != RoutingMode.STATIC) {
            terminal.note(
                    "warning: only the static routes are checked, and not the ports that adaptive routing or ECMP adds.");
        }
        if (!unchecked.isEmpty()) {
            terminal.note("warning: the routes to " + Wording.count(unchecked.size(), "destination")
                    + " are not all known, and those are left out: "
                    + unchecked.stream().limit(UNCHECKED_SHOWN).collect(Collectors.joining(", "))
                    + (unchecked.size() > UNCHECKED_SHOWN ? " and others." : "."));
        }
    }

    private static void write(SafetyJson safety, Terminal text) {
        CreditLoop before =
                safety.transition() == null ? null : safety.transition().creditLoopBefore();
        if (safety.unreachable() > 0) {
            text.line("Unreachable: " + Wording.count(safety.unreachable(), "ordered pair") + " of hosts' ports"
                    + (safety.looping() > 0 ? ", " + safety.looping() + " of them in a forwarding loop." : "."));
            safety.examples().forEach(example -> text.line("  " + example));
        } else {
            text.line(
                    safety.unchecked().isEmpty()
                            ? "Every host reaches every other."
                            : "Every known route between hosts delivers.");
        }
        text.line(
                safety.creditLoop()
                        ? "Traffic between hosts has a credit loop, so on one virtual lane it can deadlock."
                                + (before == CreditLoop.BETWEEN_HOSTS ? HAD_ONE : "")
                        : "Traffic between hosts has no credit loop.");
        if (safety.unreachableAnywhere() > 0) {
            text.line("Counting switches too, " + Wording.count(safety.unreachableAnywhere(), "route")
                    + " from a switch to a LID failed.");
        }
        if (safety.creditLoopAnywhere() && !safety.creditLoop()) {
            text.line("Counting the traffic from and to switches too, there is a credit loop."
                    + (before == null || before == CreditLoop.NONE ? "" : HAD_ONE));
        }
        Optional.ofNullable(safety.transition()).ifPresent(transition -> AdviceText.write(transition, text));
        text.table(
                "The credit loop: each link waits for the next, and the last for the first",
                safety.loop().stream(),
                column("from", link -> link.name()),
                column("port", link -> link.port()),
                column("to", link -> link.to().name()),
                column("port", link -> link.to().port()));
    }
}
