package weir.cli.analysis;

import static weir.cli.output.Terminal.column;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.analytics.Wording;
import weir.analytics.capacity.Capacity;
import weir.cli.input.FabricOptions;
import weir.cli.input.HostOptions;
import weir.cli.input.RecordingOptions;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.fabric.jobs.HostRule;
import weir.formats.UnusableInputException;
import weir.json.analysis.CapacityJson;
import weir.monitor.query.Recording;

@Command(
        name = "capacity",
        sortOptions = false,
        description = "Says how full each tier and rail was in recorded sweeps.",
        footer = {"%nExample:", "  weir capacity --topology ibnetdiscover.txt --counters sweeps/ --csv > capacity.csv"})
public final class CapacityCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Mixin
    private RecordingOptions files;

    @Option(
            names = "--threshold",
            paramLabel = "SHARE",
            description = "The utilization from which a link counts as saturated (default: "
                    + Capacity.DEFAULT_THRESHOLD + ").")
    private double threshold = Capacity.DEFAULT_THRESHOLD;

    @Mixin
    private FabricOptions fabric;

    @Mixin
    private HostOptions hosts;

    @Option(names = "--csv", description = "Print one CSV table.")
    private boolean csv;

    @Mixin
    private Terminal terminal;

    @Override
    public Integer call() throws IOException {
        if (csv && Boolean.TRUE.equals(command.findOption("--json").getValue())) {
            throw new ParameterException(command.commandLine(), "Give --csv or --json, not both.");
        }
        Recording recording = files.read(terminal).with(fabric.settings().orElse(hosts.settings(terminal)));
        Capacity capacity = emptyCapacity(recording.settings().hostRule());
        recording.frames(capacity::add);
        CapacityJson report = CapacityJson.of(
                capacity.report()
                        .orElseThrow(() -> new UnusableInputException(
                                "Capacity needs at least two sweeps at different times, and --counters holds "
                                        + recording.sweeps().size() + ".")),
                recording.provenance(),
                1);
        if (csv) {
            command.commandLine().getOut().append(report.toCsv()).flush();
        } else {
            terminal.result(report, text -> describe(report, text));
        }
        return ExitStatus.DONE;
    }

    private Capacity emptyCapacity(HostRule rule) {
        try {
            return new Capacity(rule, threshold);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), "--" + e.getMessage(), e);
        }
    }

    private static void describe(CapacityJson report, Terminal text) {
        text.line("From " + report.start() + " to " + report.end() + ", "
                + Wording.word(report.provenance())
                + ", at a resolution of " + report.resolutionSeconds() + " s. A link is saturated from "
                + Terminal.percent(report.threshold()) + " utilization.");
        table("By tier (0 is the hosts' cables)", report.tiers(), text);
        table("By rail", report.rails(), text);
    }

    private static void table(String title, List<CapacityJson.GroupLoadJson> loads, Terminal text) {
        text.table(
                title,
                loads.stream(),
                column("RAIL", load -> Objects.toString(load.rail(), "all")),
                column("TIER", load -> Objects.toString(load.tier(), "all")),
                column("DIRECTION", load -> Wording.word(Objects.toString(load.direction(), "all"))),
                column("LINKS", load -> load.links()),
                column("COVERAGE", load -> Terminal.percent(load.coverage())),
                column("MEAN", load -> Terminal.percent(load.meanUtilization())),
                column("P95", load -> Terminal.percent(load.p95Utilization())),
                column("PEAK", load -> Terminal.percent(load.peakUtilization())),
                column("STALL", load -> Terminal.percent(load.meanStall(), load.stallEstimated())),
                Terminal.<CapacityJson.GroupLoadJson>column("MARKED", load -> Terminal.percent(load.marked()))
                        .onlyIf(loads.stream().anyMatch(load -> load.marked() != null)),
                column("HOURS SATURATED", load -> hours(load.saturatedHours())),
                column("LINK-HOURS", load -> hours(load.saturatedLinkHours())));
    }

    private static String hours(@Nullable Double hours) {
        return hours != null && hours > 0 && hours < 0.01 ? "<0.01" : Terminal.decimal(hours);
    }
}
