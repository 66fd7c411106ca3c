package weir.cli.analysis;

import static weir.cli.output.Terminal.column;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.analytics.Wording;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Period;
import weir.analytics.structure.HostPaths;
import weir.analytics.structure.Structure;
import weir.analytics.structure.TopologyFamily;
import weir.analytics.structure.WeakPoint;
import weir.cli.input.FabricOptions;
import weir.cli.input.HostOptions;
import weir.cli.input.Inputs;
import weir.cli.input.SweepOptions;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.json.topology.PathJson;
import weir.json.topology.StructureJson;
import weir.monitor.query.Recording;
import weir.monitor.settings.FileSettings;

@Command(
        name = "structure",
        sortOptions = false,
        description = "Describes a fabric's shape, weak points and odd cabling, or the path between two hosts.",
        footer = {
            "%nExamples:",
            "  weir structure ibnetdiscover.txt",
            "  weir structure ibnetdiscover.txt tables.txt sweeps/ --path node01 node17"
        })
public final class StructureCommand implements Callable<Integer> {
    private static final int SENTENCES_SHOWN = 40;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "The cables; for --path also tables and sweeps.")
    private List<Path> paths;

    @Option(
            names = "--path",
            arity = "2",
            paramLabel = "END",
            description = "Show the path between two hosts, adapters or GUIDs.")
    private @Nullable List<String> ends;

    @Mixin
    private FabricOptions fabric;

    @Mixin
    private SweepOptions sweepOptions;

    @Mixin
    private HostOptions hosts;

    @Mixin
    private Terminal terminal;

    @Override
    public Integer call() throws IOException {
        if (ends != null && ends.size() != 2) {
            throw new UnusableInputException("--path takes one source and one destination.");
        }
        Contents contents = new Inputs(terminal).readAsCables(paths, sweepOptions);
        if (contents.topology().nodeCount() == 0) {
            throw new UnusableInputException(
                    "The files hold no topology. Give, for example, the output of ibnetdiscover.");
        }
        FileSettings told = FileSettings.of(contents).under(fabric.settings().orElse(hosts.settings(terminal)));
        HostRule rule = told.settings().hostRule();
        if (ends == null) {
            StructureJson structure =
                    StructureJson.of(Structure.of(contents.topology(), new Hosts(contents.topology(), rule)));
            terminal.result(structure, text -> describe(structure, text));
        } else {
            PathJson path = path(contents, told, ends.get(0), ends.get(1));
            terminal.result(path, text -> describe(path, text));
        }
        return ExitStatus.DONE;
    }

    private PathJson path(Contents contents, FileSettings told, String source, String destination) {
        Period period = new Period();
        List<Warning> warnings = new ArrayList<>();
        new Recording(contents.sweeps(contents.topology(), warnings::add), contents.provenance(), told)
                .frames(period::add);
        terminal.warn(warnings);
        Frame mean = period.mean().orElse(null);
        Topology topology = mean == null ? contents.topology() : mean.topology();
        HostRule rule = told.settings().hostRule();
        RoutingMode mode = contents.tables().isEmpty()
                ? told.settings().ofFiles().mode()
                : new Inputs(terminal).routingMode(told.settings());
        Forwarding routes = Forwarding.of(topology, contents.tables(), mode);
        try {
            return PathJson.of(
                    HostPaths.between(routes, new Hosts(topology, rule), source, destination), topology, mean);
        } catch (HostPaths.EndException e) {
            throw new UnusableInputException(String.valueOf(e.getMessage()), e);
        }
    }

    private static void describe(StructureJson structure, Terminal text) {
        text.line("Kind            " + kind(structure));
        text.line("Switches        " + structure.switches());
        text.line("Adapters        " + structure.adapters());
        text.line("Rails           " + (structure.rails() == 0 ? "unknown" : structure.rails())
                + (structure.railAligned() ? ", with leaves cabled by rail" : ""));
        text.line("Diameter        "
                + (structure.diameter() == null
                        ? "none"
                        : Wording.count(structure.diameter(), "cable") + " between switches"));
        text.line("Degree          " + spread(structure.degree()));
        text.line("Shortest paths  " + spread(structure.pathDiversity()));
        text.line("Bisection       " + bisection(structure.bisection()));
        if (structure.parts() > 1) {
            text.line("The fabric has " + structure.parts()
                    + " separate parts. The shape and figures are those of the largest.");
        }
        text.table(
                "Levels",
                structure.levels().stream(),
                column("LEVEL", level -> level.level()),
                column("SWITCHES", level -> level.switches()),
                column("DOWN Gb/s", level -> whole(level.downGbps())),
                column("UP Gb/s", level -> whole(level.upGbps())),
                column(
                        "OVERSUBSCRIPTION",
                        level -> Objects.equals(level.upGbps(), 0.0) ? "" : Terminal.decimal(level.oversubscription())),
                column(
                        "WORST",
                        level -> level.worstSwitch() == null
                                ? ""
                                : Terminal.decimal(level.worstOversubscription()) + " at " + level.worstSwitch()));
        List<String> weak = new ArrayList<>(structure.singlePointsOfFailure().stream()
                .filter(point -> point.kind() != WeakPoint.WeakPointKind.LEAF)
                .map(StructureJson.WeakPointJson::sentence)
                .toList());
        int leaves = structure.singlePointsOfFailure().size() - weak.size();
        if (leaves > 0) {
            weak.add("Switches that would cut off only their own adapters: " + leaves + ".");
        }
        sentences("Single points of failure", weak, text);
        sentences(
                "Cabling that breaks the pattern",
                structure.oddities().stream()
                        .map(StructureJson.OddityJson::sentence)
                        .toList(),
                text);
    }

    private static String kind(StructureJson structure) {
        StringJoiner words = new StringJoiner(", ")
                .add(structure.kind().name().toLowerCase(Locale.ROOT).replace('_', ' '));
        if (!structure.dimensions().isEmpty()) {
            words.add(structure.dimensions().stream().map(String::valueOf).collect(Collectors.joining("x")));
        }
        if (structure.levels().size() > 1) {
            words.add(Wording.count(structure.levels().size(), "level"));
        }
        if (structure.groups() > 0) {
            boolean pods = structure.kind() == TopologyFamily.FabricKind.FAT_TREE;
            words.add(Wording.count(structure.groups(), pods ? "pod" : "group")
                    + (pods && structure.railAligned() ? " of " + Wording.count(structure.rails(), "rail") : ""));
        }
        if (structure.zones() > 1) {
            words.add(Wording.count(structure.zones(), "zone"));
        }
        return words.toString();
    }

    private static String spread(StructureJson.@Nullable SpreadJson spread) {
        if (spread == null) {
            return "none";
        }
        return spread.least() == spread.most()
                ? whole(spread.most())
                : whole(spread.least()) + " to " + whole(spread.most()) + ", mean " + Terminal.decimal(spread.mean());
    }

    private static String bisection(StructureJson.@Nullable BisectionJson bisection) {
        if (bisection == null) {
            return "unknown";
        }
        return bisection.exact()
                ? whole(bisection.upperGbps()) + " Gb/s (exact)"
                : whole(Math.floor(bisection.lowerGbps())) + " to " + whole(Math.ceil(bisection.upperGbps()))
                        + " Gb/s (bounds)";
    }

    private static String whole(@Nullable Double value) {
        return value == null ? "unknown" : String.format(Locale.ROOT, "%,.0f", value);
    }

    private static void sentences(String title, List<String> sentences, Terminal text) {
        text.line("");
        text.line(title + (sentences.isEmpty() ? ": none" : ""));
        sentences.stream().limit(SENTENCES_SHOWN).forEach(sentence -> text.line("  " + sentence));
        if (sentences.size() > SENTENCES_SHOWN) {
            text.line("  " + (sentences.size() - SENTENCES_SHOWN) + " more; --json lists them.");
        }
    }

    private static void describe(PathJson found, Terminal text) {
        text.line(
                found.estimated()
                        ? "Estimated: static tables do not give the whole way."
                        : "As the forwarding tables say.");
        if (found.pairs() > found.paths().size()) {
            text.line("The first " + found.paths().size() + " of " + found.pairs() + " pairs of ports.");
        }
        for (PathJson.PortPathJson path : found.paths()) {
            text.table(
                    path.source().name() + " to " + path.destination().name() + ": " + Wording.word(path.outcome()),
                    path.hops().stream(),
                    column("STEP", hop -> hop.step()),
                    column(
                            "FROM",
                            hop -> hop.link().name() + " port " + hop.link().port()),
                    column(
                            "TO",
                            hop -> hop.link().peer().name() + " port "
                                    + hop.link().peer().port()),
                    column("SHARE", hop -> Terminal.percent(hop.share())),
                    column("UTILIZATION", hop -> Terminal.percent(hop.link().utilization())),
                    column(
                            "STALL",
                            hop -> Terminal.percent(
                                    hop.link().stall(), hop.link().stallEstimated())));
        }
    }
}
