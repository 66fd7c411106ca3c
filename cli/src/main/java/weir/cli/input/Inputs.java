package weir.cli.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.advisor.AdviceException;
import weir.advisor.check.Checker;
import weir.analytics.report.FabricSettings;
import weir.cli.output.Terminal;
import weir.fabric.Guid;
import weir.fabric.demand.Demand;
import weir.fabric.demand.MessageTrace;
import weir.fabric.demand.NamedDemand;
import weir.fabric.demand.Roles;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.plan.CablingPlan;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.Dating;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.slurm.HostList;
import weir.monitor.query.Recording;
import weir.monitor.settings.FileSettings;

/** Reads the file that an option names, shows its warnings, and refuses it if it lacks what the option is for. */
public record Inputs(Terminal terminal) {
    public Contents read(List<Path> paths) {
        return withWarningsShown(Dumps.read(paths));
    }

    public Contents read(List<Path> paths, SweepOptions options) {
        return withWarningsShown(options.read(paths));
    }

    /** For files that should hold cables, so that a sheet of links counts as an edge list. */
    public Contents readAsCables(List<Path> paths, SweepOptions options) {
        return withWarningsShown(options.read(paths).asCables());
    }

    private Contents withWarningsShown(Contents contents) {
        terminal.warn(contents.warnings());
        return contents;
    }

    /** What the files hold, among it some cables. */
    public Contents withCables(List<Path> paths) {
        return withCables(paths, "--topology");
    }

    public Contents withCables(List<Path> paths, String option) {
        Contents contents = withWarningsShown(Dumps.read(paths).asCables());
        if (contents.topology().linkCount() == 0) {
            throw lacking(paths, "cables", option + " takes, for example, the output of ibnetdiscover or an edge list");
        }
        return contents;
    }

    public ForwardingTables tables(Path path) {
        return require(
                        List.of(path),
                        contents -> !contents.tables().isEmpty(),
                        "forwarding tables",
                        "Give, for example, the output of dump_fts or of 'weir advise routes'")
                .tables();
    }

    /** Tables that may be older than the topology: those of switches that have since failed are set aside. */
    public ForwardingTables earlierTables(Path path, Topology topology) {
        ForwardingTables all = tables(path);
        Map<Guid, ForwardingTable> remaining = new HashMap<>(all.bySwitch());
        List<Guid> lost = all.bySwitch().keySet().stream()
                .filter(guid -> topology.node(guid).isEmpty())
                .toList();
        lost.forEach(remaining::remove);
        // With most of the switches missing, it is another fabric rather than a failure.
        ForwardingTables tables = lost.size() < remaining.size() ? new ForwardingTables(remaining) : all;
        try {
            Checker.requireFit(topology, tables);
        } catch (AdviceException e) {
            throw new UnusableInputException(path + ": " + e.getMessage());
        }
        if (!lost.isEmpty()) {
            terminal.note("warning: " + path
                    + " has tables of switches that the topology lacks, which are taken to have failed: "
                    + lost.stream().map(Guid::toString).collect(Collectors.joining(", ")));
        }
        return tables;
    }

    public Roles roles(Path path) {
        return require(
                        List.of(path),
                        contents -> !contents.sheets().roles().rules().isEmpty(),
                        "roles",
                        "--roles takes a sheet with the columns pattern, role and weight")
                .sheets()
                .roles();
    }

    public Roles roles(Path path, Topology topology) {
        Roles roles = roles(path);
        Set<Roles.Rule> used = topology.nodes().stream()
                .flatMap(node -> roles.of(node).stream())
                .collect(Collectors.toSet());
        List<String> idle = roles.rules().stream()
                .filter(rule -> !used.contains(rule))
                .map(Roles.Rule::pattern)
                .toList();
        if (!idle.isEmpty()) {
            terminal.note("warning: these patterns of " + path + " give no node its role: " + String.join(", ", idle));
        }
        return roles;
    }

    public Demand demand(Path path, Topology topology, Hosts hosts) {
        NamedDemand named = require(
                        List.of(path),
                        contents -> contents.sheets().demand().size() > 0,
                        "demand",
                        "--demand takes a sheet with the columns source, destination, gbps and job")
                .sheets()
                .demand();
        try {
            return named.resolve(topology, hosts);
        } catch (IllegalArgumentException e) {
            throw new UnusableInputException(path + ": " + e.getMessage());
        }
    }

    public MessageTrace messages(Path path) {
        return require(
                        List.of(path),
                        contents -> contents.sheets().messages().size() > 0,
                        "messages",
                        "--messages takes a sheet with the columns time, source, destination and bytes")
                .sheets()
                .messages();
    }

    /** Tables and jobs that are given go before those that came with the counters, and those before the cables'. */
    public Recording recording(
            Contents recorded, Contents cabled, @Nullable ForwardingTables tables, @Nullable JobList jobs) {
        List<Warning> warnings = new ArrayList<>();
        List<Sweep> sweeps = recorded.sweeps(cabled.topology(), warnings::add);
        terminal.warn(warnings);
        if (sweeps.stream().allMatch(sweep -> sweep.readings().size() == 0)) {
            throw new UnusableInputException(
                    recorded.counters().isEmpty()
                            ? "--counters holds no port counters."
                            : "None of the counters belongs to a port of the topology. Are both from the same fabric, with the same LIDs?");
        }
        boolean undated = recorded.isUndated();
        if (undated) {
            terminal.note("warning: the sweep has no time, so jobs are not chosen by theirs. " + Dating.WAYS);
        }
        JobList given = jobs != null && undated ? jobs.atAnyTime() : jobs;
        JobList withCables = undated ? cabled.jobs().atAnyTime() : cabled.jobs();
        Diagnostics ofCables = cabled.diagnostics();
        UnaryOperator<FabricState> completed = own -> new FabricState(
                own.topology(),
                Objects.requireNonNullElse(tables, own.tables().isEmpty() ? cabled.tables() : own.tables()),
                Objects.requireNonNullElse(given, own.jobs().jobs().isEmpty() ? withCables : own.jobs()),
                own.diagnostics().byPort().isEmpty() ? ofCables : own.diagnostics(),
                own.management().or(cabled.management()));
        FileSettings told = FileSettings.of(recorded)
                .over(FabricSettings.toldBy(
                        RoutingMode.UNKNOWN, Objects.requireNonNullElse(tables, ForwardingTables.NONE)))
                .over(FileSettings.of(cabled).settings());
        return new Recording(
                sweeps.stream()
                        .map(sweep -> sweep.with(completed.apply(sweep.state())))
                        .toList(),
                recorded.provenance(),
                told);
    }

    /** Adds the signals and serials of some files to every sweep. */
    Recording withDiagnostics(Recording recording, List<Path> paths) {
        Contents contents = require(
                paths,
                read -> !read.signals().isEmpty(),
                "signals or serials",
                "--diagnostics takes the output of ibdiagnet --get_phy_info --get_cable_info, of mlxlink -m -c --json, or of UFM's telemetry");
        List<Sweep> sweeps = recording.sweeps();
        List<Warning> warnings = new ArrayList<>();
        Topology topology = sweeps.get(sweeps.size() - 1).state().topology();
        Diagnostics given = contents.diagnostics(topology, warnings::add);
        terminal.warn(warnings);
        if (given.byPort().keySet().stream().allMatch(port -> topology.link(port) == Topology.ABSENT)) {
            throw new UnusableInputException("Nothing in --diagnostics belongs to a cabled port of the topology.");
        }
        IdentityHashMap<Diagnostics, Diagnostics> joined = new IdentityHashMap<>();
        return new Recording(
                sweeps.stream()
                        .map(sweep -> sweep.with(sweep.state()
                                .with(joined.computeIfAbsent(sweep.state().diagnostics(), own -> own.with(given)))))
                        .toList(),
                recording.provenance(),
                recording.told());
    }

    /** Says what the diagnosis will lack or assume. */
    public void caution(Recording recording) {
        List<Sweep> sweeps = recording.sweeps();
        FabricState state = sweeps.get(sweeps.size() - 1).state();
        if (sweeps.size() < 2) {
            terminal.note("warning: rates need two sweeps, and --counters holds one.");
        }
        routingMode(recording.told().settings());
        warnOfUnmatched(new Hosts(state.topology(), recording.settings().hostRule()), state.jobs());
        warnOfUntimed(state.jobs());
    }

    /** The routing mode of files, with a note if it is only assumed. */
    public RoutingMode routingMode(FabricSettings settings) {
        if (settings.routingMode() == null) {
            terminal.note("Assuming static routing; --routing-mode says otherwise.");
        }
        return settings.ofFiles().mode();
    }

    public void warnOfUnmatched(Hosts hosts, JobList jobs) {
        List<String> unmatched = hosts.unmatched(jobs);
        if (!unmatched.isEmpty()) {
            terminal.note("warning: these hosts match no adapter (see --host-pattern and --host-map): "
                    + HostList.compress(unmatched));
        }
    }

    void warnOfUntimed(JobList jobs) {
        long count = jobs.jobs().stream().filter(Job::lacksTimes).count();
        if (count > 0) {
            terminal.note("warning: jobs that have ended are left out where their start or end is missing (" + count
                    + " of " + jobs.jobs().size()
                    + "). Print the columns Start and End (sacct), or %S and %e (squeue).");
        }
    }

    /** A queue may be empty, so only a file that holds something else is refused. */
    public JobList jobs(Path path) {
        Predicate<Contents> fits = contents -> !contents.jobs().jobs().isEmpty()
                || (contents.topology().nodeCount() == 0
                        && contents.tables().isEmpty()
                        && contents.counters().isEmpty());
        return require(List.of(path), fits, "jobs", "--jobs takes, for example, the output of squeue")
                .jobs();
    }

    public Map<Guid, String> hostMap(Path path) {
        return require(
                        List.of(path),
                        contents -> !contents.sheets().hostMap().isEmpty(),
                        "hosts",
                        "--host-map takes a sheet with the columns guid and host")
                .sheets()
                .hostMap();
    }

    CablingPlan plan(Path path) {
        return require(
                        List.of(path),
                        contents -> !contents.sheets().plan().cables().isEmpty(),
                        "planned cables",
                        "--plan takes a sheet with both ends of each cable")
                .sheets()
                .plan();
    }

    private Contents require(List<Path> paths, Predicate<Contents> fits, String what, String hint) {
        Contents contents = read(paths);
        if (!fits.test(contents)) {
            throw lacking(paths, what, hint);
        }
        return contents;
    }

    private static UnusableInputException lacking(List<Path> paths, String what, String hint) {
        return new UnusableInputException(paths.stream().map(Path::toString).collect(Collectors.joining(", "))
                + " holds no " + what + ". " + hint + ".");
    }
}
