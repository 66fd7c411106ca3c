package weir.cli.analysis;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.analytics.Wording;
import weir.cli.input.HostOptions;
import weir.cli.input.Inputs;
import weir.cli.input.SweepOptions;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.formats.slurm.HostList;
import weir.json.topology.InspectionJson;

@Command(
        name = "inspect",
        sortOptions = false,
        description = "Says what files hold, and what in them could not be read.",
        footer = {"%nExample:", "  weir inspect ibnetdiscover.txt sweeps/"})
public final class InspectCommand implements Callable<Integer> {
    private static final int FILES_SHOWN = 20;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files, folders or archives.")
    private List<Path> paths;

    @Option(names = "--full", description = "List every node, cable, counter, signal and job.")
    private boolean full;

    @Mixin
    private SweepOptions sweepOptions;

    @Mixin
    private HostOptions hosts;

    @Mixin
    private Terminal terminal;

    @Override
    public Integer call() throws IOException {
        Contents contents = new Inputs(terminal).read(paths, sweepOptions);
        List<Warning> warnings = contents.warningsOfItself();
        terminal.warn(warnings.subList(contents.warnings().size(), warnings.size()));
        InspectionJson inspection =
                InspectionJson.of(contents, warnings, hosts.settings(terminal).hostRule(), full);

        terminal.result(inspection, text -> describe(inspection, text));
        return ExitStatus.DONE;
    }

    private static void describe(InspectionJson inspection, Terminal text) {
        InspectionJson.CountsJson counts = inspection.counts();
        text.line("Switches             " + counts.switches());
        text.line("Adapters             " + counts.adapters()
                + (counts.aggregationNodes() > 0 ? " (" + counts.aggregationNodes() + " are aggregation nodes)" : ""));
        text.line("Cables               " + counts.cables());
        text.line("Route entries        " + counts.routeEntries());
        text.line("Ports with counters  " + counts.counterPorts());
        text.line("Jobs                 " + counts.jobs());

        lineIfAny("Ports with signals   ", counts.diagnosedPorts(), text);
        lineIfAny("GUIDs with a host    ", counts.mappedGuids(), text);
        lineIfAny("Planned cables       ", counts.plannedCables(), text);
        lineIfAny("Role patterns        ", counts.roles(), text);
        lineIfAny("Rows of demand       ", counts.demandRows(), text);
        inspection
                .subnetManagers()
                .forEach(manager ->
                        text.line("Subnet manager       " + manager.name() + ": " + Wording.word(manager.role())
                                + (manager.priority() == null ? "" : ", priority " + manager.priority())));
        if (!inspection.unmatchedHosts().isEmpty()) {
            text.line("Hosts that match no adapter: " + HostList.compress(inspection.unmatchedHosts()));
        }

        List<InspectionJson.FileJson> files = inspection.files();
        text.table(
                files.size() > FILES_SHOWN ? "The first " + FILES_SHOWN + " of " + files.size() + " files" : "Files",
                List.of("FORMAT", "FILE"),
                rows(
                        files.stream().limit(FILES_SHOWN).toList(),
                        file -> Stream.of(Objects.requireNonNullElse(file.format(), "not read"), file.file())));
        text.table(
                "Nodes",
                List.of("GUID", "KIND", "NAME"),
                rows(inspection.nodes(), node -> Stream.of(node.guid(), Wording.word(node.kind()), node.name())));
        text.table(
                "Cables",
                List.of("FROM", "TO", "RATE"),
                rows(inspection.cables(), cable -> Stream.of(cable.a(), cable.b(), cable.rate())));
        text.table(
                "Counters",
                List.of("GUID", "LID", "PORT", "VALUES"),
                rows(
                        inspection.counters(),
                        port -> Stream.of(
                                Objects.toString(port.guid(), "unknown"),
                                Objects.toString(port.lid(), "unknown"),
                                port.port(),
                                port.values())));
        text.table(
                "Signals",
                List.of("GUID", "PORT", "SERIAL", "GAUGES"),
                rows(
                        inspection.diagnostics(),
                        port -> Stream.of(
                                port.guid(), port.port(), Objects.toString(port.serial(), "unknown"), port.gauges())));
        text.table(
                "Jobs",
                List.of("ID", "NAME", "HOSTS"),
                rows(inspection.jobs(), job -> Stream.of(job.id(), job.name(), String.join(",", job.hosts()))));
    }

    private static <T> List<List<String>> rows(@Nullable List<T> items, Function<T, Stream<?>> cells) {
        return items == null
                ? List.of()
                : items.stream()
                        .map(item -> cells.apply(item).map(String::valueOf).toList())
                        .toList();
    }

    private static void lineIfAny(String label, long count, Terminal text) {
        if (count > 0) {
            text.line(label + count);
        }
    }
}
