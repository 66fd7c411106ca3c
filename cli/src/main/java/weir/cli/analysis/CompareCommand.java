package weir.cli.analysis;

import static weir.cli.output.Terminal.column;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
import weir.analytics.comparison.Comparison;
import weir.analytics.comparison.Run;
import weir.cli.input.FabricOptions;
import weir.cli.input.HostOptions;
import weir.cli.input.Inputs;
import weir.cli.input.SweepOptions;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.json.analysis.CapacityJson;
import weir.json.analysis.ComparisonJson;
import weir.json.analysis.ComparisonJson.RunJson;
import weir.json.analysis.ComparisonJson.RunLinkJson;
import weir.monitor.query.Recording;

@Command(
        name = "compare",
        sortOptions = false,
        description = "Sets two runs side by side: traces, or folders of cables and counters.",
        footer = {"%nExample:", "  weir compare minimal/ adaptive/"})
public final class CompareCommand implements Callable<Integer> {
    private record Side(Run run, ComparisonJson.Source source) {}

    @Parameters(arity = "2", paramLabel = "RUN", description = "The two runs, A and B.")
    private List<Path> runs = new ArrayList<>();

    @Option(names = "--topology", paramLabel = "F", description = "The cables of a run that brings none.")
    private @Nullable Path topology;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "The most links in each list (default: " + ComparisonJson.DEFAULT_LIMIT + ").")
    private int limit = ComparisonJson.DEFAULT_LIMIT;

    @Mixin
    private FabricOptions fabric;

    @Mixin
    private HostOptions hosts;

    @Mixin
    private SweepOptions sweepOptions;

    @Mixin
    private Terminal terminal;

    @Override
    public Integer call() throws IOException {
        if (limit < 1 || runs.size() != 2) {
            throw new UnusableInputException(
                    limit < 1 ? "--limit must be at least 1, not " + limit + "." : "Give two runs.");
        }
        Contents cables = topology == null ? null : new Inputs(terminal).withCables(List.of(topology));
        Side a = read(runs.get(0), cables);
        Side b = read(runs.get(1), cables);
        ComparisonJson report = ComparisonJson.of(Comparison.of(a.run(), b.run()), a.source(), b.source(), limit);
        terminal.result(report, text -> describe(report, text));
        return ExitStatus.DONE;
    }

    private Side read(Path path, @Nullable Contents cables) {
        Contents recorded = new Inputs(terminal).read(List.of(path), sweepOptions);
        Contents cabled = recorded.topology().linkCount() > 0 ? recorded : cables;
        if (cabled == null) {
            throw new UnusableInputException(path + " holds no cables. Give them with --topology.");
        }
        Recording recording = new Inputs(terminal)
                .recording(recorded, cabled, null, null)
                .with(fabric.settings().orElse(hosts.settings(terminal)));
        Run.Builder run = new Run.Builder(recording.settings().hostRule());
        recording.frames(run::add);
        return new Side(
                run.build()
                        .orElseThrow(() ->
                                new UnusableInputException(path + " holds fewer than two sweeps of these cables.")),
                new ComparisonJson.Source(path.toString(), recorded.provenance(), 1));
    }

    private static void describe(ComparisonJson report, Terminal text) {
        text.line("A is " + report.a().name() + ", B is " + report.b().name() + ". They share " + report.matchedLinks()
                + " links.");
        Map<String, Function<RunJson, String>> figures = new LinkedHashMap<>();
        figures.put("figures are", run -> Wording.word(run.provenance().name()));
        figures.put(
                "seconds",
                run -> BigDecimal.valueOf(run.seconds()).stripTrailingZeros().toPlainString());
        figures.put("links with figures", run -> run.utilization().links() + " of " + run.links());
        figures.put(
                "bytes on all links",
                run -> run.linkBytes() == null ? "unknown" : String.format(Locale.ROOT, "%,.0f", run.linkBytes()));
        figures.put("utilization: mean, p95, max", run -> spread(run.utilization()));
        figures.put("stall: mean, p95, max", run -> spread(run.stall()) + (run.stallEstimated() ? " (estimated)" : ""));
        figures.put("busiest link", run -> first(run.busiest()));
        figures.put("most stalled link", run -> first(run.mostStalled()));
        Stream.of(report.a(), report.b())
                .flatMap(run -> run.tiers().stream())
                .map(CompareCommand::label)
                .sorted()
                .forEach(tier -> figures.put(
                        tier,
                        run -> run.tiers().stream()
                                .filter(own -> label(own).equals(tier))
                                .findFirst()
                                .map(own -> Terminal.percent(own.meanUtilization()) + ", "
                                        + Terminal.percent(own.meanStall()))
                                .orElse("none")));
        text.table(
                "Runs",
                figures.entrySet().stream(),
                column("", Map.Entry::getKey),
                column("A", row -> row.getValue().apply(report.a())),
                column("B", row -> row.getValue().apply(report.b())));
        text.table(
                "Links that changed most",
                report.differences().stream(),
                column("LINK", link -> name(link.a())),
                column("UTILIZATION A", link -> Terminal.percent(link.a().utilization())),
                column("B", link -> Terminal.percent(link.b().utilization())),
                column("STALL A", link -> Terminal.percent(link.a().stall())),
                column("B", link -> Terminal.percent(link.b().stall())));
    }

    private static String label(CapacityJson.GroupLoadJson tier) {
        return "tier " + tier.tier() + " " + Wording.word(String.valueOf(tier.direction())) + ": utilization, stall";
    }

    private static String spread(ComparisonJson.DistributionJson of) {
        return Terminal.percent(of.mean()) + ", " + Terminal.percent(of.p95()) + ", " + Terminal.percent(of.max());
    }

    private static String first(List<RunLinkJson> links) {
        return links.isEmpty() ? "none" : name(links.get(0));
    }

    private static String name(RunLinkJson link) {
        return link.from().name() + " port "
                + Objects.toString(
                        link.from().label(), String.valueOf(link.from().port())) + " to "
                + link.to().name();
    }
}
