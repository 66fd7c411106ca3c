package weir.cli.advice;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.advisor.AdviceException;
import weir.advisor.routes.RouteRequest;
import weir.analytics.frame.Frame;
import weir.analytics.report.FabricSettings;
import weir.cli.input.HostOptions;
import weir.cli.input.Inputs;
import weir.cli.input.SweepOptions;
import weir.cli.output.Terminal;
import weir.fabric.demand.Demand;
import weir.fabric.demand.Roles;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.monitor.query.Recording;
import weir.monitor.settings.FileSettings;

/** The files that make up a {@link RouteRequest}. */
final class RouteRequestOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--topology",
            paramLabel = "F",
            arity = "1..*",
            required = true,
            description = "The cables, and any node name map.")
    private List<Path> cables;

    @Option(names = "--roles", paramLabel = "F", description = "A sheet of pattern, role and weight.")
    private @Nullable Path roles;

    @Option(
            names = "--routes",
            paramLabel = "F",
            description = "The tables in force. Repeat it with --counters for earlier periods, oldest first.")
    private List<Path> routes = new ArrayList<>();

    @Mixin
    private DemandOptions demand;

    @Option(
            names = "--max-changes",
            paramLabel = "N",
            description = "The most entries of the tables in force that may change (default: any number).")
    private int maxChanges = Integer.MAX_VALUE;

    @Mixin
    private HostOptions hosts;

    @Mixin
    private SweepOptions sweepOptions;

    RouteRequest read(FabricSettings options, Terminal terminal) {
        requireSense();
        Inputs inputs = new Inputs(terminal);
        Contents cabled = inputs.withCables(cables);
        Topology topology = cabled.topology();
        FabricSettings given = options.orElse(hosts.settings(terminal));
        FabricSettings settings = given.orElse(FileSettings.of(cabled).settings());
        HostRule hostRule = settings.hostRule();
        Hosts adapters = new Hosts(topology, hostRule);
        Roles roleRules = roles == null ? Roles.NONE : inputs.roles(roles, topology);
        Demand flows = demand.sheet()
                .map(sheet -> inputs.demand(sheet, topology, adapters))
                .orElse(Demand.NONE);
        JobList jobList = demand.jobs(inputs, adapters);
        List<Path> counters = demand.counters();

        ForwardingTables inForce = cabled.tables();
        List<Frame> frames = new ArrayList<>();
        for (int period = 0; period < Math.max(1, routes.size()); period++) {
            ForwardingTables tables = routes.isEmpty() ? null : inputs.earlierTables(routes.get(period), topology);
            inForce = tables == null ? inForce : tables;
            if (!counters.isEmpty()) {
                // Each period is framed alone: nobody knows which tables carried the traffic between two periods.
                List<Path> paths = routes.size() > 1 ? List.of(counters.get(period)) : counters;
                Recording recording = inputs.recording(inputs.read(paths, sweepOptions), cabled, tables, jobList)
                        .with(given);
                frames.addAll(frames(recording, paths));
                settings = recording.told().settings();
                inForce = frames.get(frames.size() - 1).state().tables();
            }
        }
        requireStatic(
                inputs.routingMode(settings.orElse(FabricSettings.toldBy(RoutingMode.UNKNOWN, inForce))), inForce);
        if (!counters.isEmpty() && demand.sheet().isEmpty() && inForce.isEmpty()) {
            throw new UnusableInputException(
                    "Counters tell the demand only with the tables that they were taken under. Give them with --routes.");
        }
        return new RouteRequest(topology, roleRules, settings.hostRule(), inForce, flows, frames, maxChanges);
    }

    private void requireSense() {
        if (maxChanges < 0) {
            throw new ParameterException(command.commandLine(), "--max-changes must be 0 or more, not " + maxChanges);
        }
        if (routes.size() > 1 && routes.size() != demand.counters().size()) {
            throw new ParameterException(
                    command.commandLine(),
                    "--routes and --counters repeat in pairs, one folder or archive of sweeps for each set of tables,"
                            + " but there are " + routes.size() + " and "
                            + demand.counters().size());
        }
    }

    private static void requireStatic(RoutingMode mode, ForwardingTables inForce) {
        if (mode != RoutingMode.STATIC) {
            throw new AdviceException(
                    (inForce.hasGroups() ? "The tables in force hold groups of ports for adaptive routing. " : "")
                            + "Only a fabric with --routing-mode static is offered tables, since loading them would turn"
                            + " adaptive routing or ECMP off. 'weir advise remedies' gives the remedies that need no tables.");
        }
    }

    static List<Frame> frames(Recording recording, List<Path> paths) {
        if (recording.sweeps().size() < 2) {
            throw new UnusableInputException("Rates need two sweeps, and " + paths.get(0) + " holds one.");
        }
        return recording.analysis().frames();
    }
}
