package weir.cli.advice;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.advisor.ugal.Offer;
import weir.analytics.report.FabricSettings;
import weir.cli.input.HostOptions;
import weir.cli.input.Inputs;
import weir.cli.input.SweepOptions;
import weir.cli.output.Terminal;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;
import weir.monitor.query.Recording;
import weir.monitor.settings.FileSettings;
import weir.simulator.shapes.Cabled;

/** A real fabric's files, with its demand or the counters to estimate it from. */
final class FabricDemandOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--topology", paramLabel = "F", arity = "1..*", description = "A fabric's cables.")
    private List<Path> cables = new ArrayList<>();

    @Mixin
    private DemandOptions demand;

    @Mixin
    private HostOptions hosts;

    @Mixin
    private SweepOptions sweepOptions;

    boolean isGiven() {
        return !cables.isEmpty() || demand.isGiven();
    }

    FabricSettings settings(Terminal terminal) {
        return hosts.settings(terminal);
    }

    ObservedFabric read(@Nullable Path routes, Terminal terminal) {
        List<Path> counters = demand.counters();
        if (cables.isEmpty() || demand.sheet().isEmpty() == counters.isEmpty()) {
            throw new ParameterException(
                    command.commandLine(), "A fabric takes --topology, and either --demand or --counters.");
        }
        Inputs inputs = new Inputs(terminal);
        Contents cabled = inputs.withCables(cables);
        Topology topology = cabled.topology();
        ForwardingTables given = routes == null ? null : inputs.earlierTables(routes, topology);
        String name = cables.get(0).toString();
        FabricSettings options = settings(terminal);
        Hosts adapters = new Hosts(
                topology, options.orElse(FileSettings.of(cabled).settings()).hostRule());
        if (demand.sheet().isPresent()) {
            Cabled shape = new Cabled(name, topology, Objects.requireNonNullElse(given, cabled.tables()));
            return new ObservedFabric(
                    shape, Offer.of(shape, inputs.demand(demand.sheet().get(), topology, adapters)));
        }
        JobList jobList = demand.jobs(inputs, adapters);
        Recording recording = inputs.recording(inputs.read(counters, sweepOptions), cabled, given, jobList)
                .with(options);
        return ObservedFabric.estimated(
                name, RouteRequestOptions.frames(recording, counters), recording.settings(), terminal);
    }
}
