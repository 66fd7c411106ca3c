package weir.formats.dump;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import weir.fabric.Provenance;
import weir.fabric.demand.NamedDemand;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.JobList;
import weir.fabric.management.Management;
import weir.fabric.plan.CablingPlan;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.Dating;
import weir.formats.FileRead;
import weir.formats.PortCounters;
import weir.formats.Sheets;
import weir.formats.Warning;
import weir.formats.draft.CountersDraft;
import weir.formats.draft.DiagnosticsDraft;
import weir.formats.draft.Draft;
import weir.formats.draft.InactiveCables;
import weir.formats.draft.Subnets;
import weir.formats.input.WarningLog;

/**
 * Everything that some files hold, merged. A part that none of them holds is empty.
 *
 * @param cables the topology in use
 * @param sheetAsCables the one that a sheet of links gives, if it is read as an edge list
 * @param provenance measured, unless a file says that it is not
 * @param routingMode unknown, unless a trace says it
 * @param traceSettings those of a trace's header
 */
public record Contents(
        Cables cables,
        Cables sheetAsCables,
        ForwardingTables tables,
        JobList jobs,
        DiagnosticsDraft signals,
        Management management,
        Sheets sheets,
        CountersDraft readings,
        Provenance provenance,
        RoutingMode routingMode,
        Map<String, String> traceSettings,
        List<FileRead> files,
        Dating dating) {
    /** A topology, and all warnings of the read if that one is used. */
    record Cables(Topology topology, List<Warning> warnings) {}

    static Contents of(String source, Draft draft, List<FileRead> files) {
        Topology cabled = draft.topology().build();
        Topology ofSheet = draft.sheetAsCables().build();
        boolean fromSheet = cabled.nodeCount() == 0 && draft.counters().hasModelledRun();
        Topology topology = fromSheet ? ofSheet : cabled;
        Subnets.warning(topology).ifPresent(message -> draft.problems().add(source, 0, message));
        InactiveCables.warning(topology).ifPresent(message -> draft.problems().add(source, 0, message));
        if (topology.nodeCount() > 0) {
            draft.diagnostics()
                    .build(topology, untied -> draft.problems().add(untied.file(), untied.line(), untied.message()));
        }
        List<Warning> warnings = draft.problems().list();
        Cables sheet = new Cables(
                ofSheet,
                Stream.concat(warnings.stream(), draft.sheetAsCablesProblems().list().stream())
                        .toList());
        return new Contents(
                fromSheet ? sheet : new Cables(cabled, warnings),
                sheet,
                draft.tables().build(),
                draft.jobs().build(),
                draft.diagnostics(),
                draft.managers().build(),
                draft.sheets().build(),
                draft.counters(),
                draft.provenance(),
                draft.routingMode(),
                Map.copyOf(draft.traceSettings()),
                List.copyOf(files),
                Dating.STATED);
    }

    private Contents with(Cables used, Dating how) {
        return new Contents(
                used,
                sheetAsCables,
                tables,
                jobs,
                signals,
                management,
                sheets,
                readings,
                provenance,
                routingMode,
                traceSettings,
                files,
                how);
    }

    public Topology topology() {
        return cables.topology();
    }

    public Diagnostics diagnostics() {
        return signals.build(topology(), untied -> {});
    }

    /** The warnings, and where there are no cables also those of diagnostics that need them. */
    public List<Warning> warningsOfItself() {
        List<Warning> all = new ArrayList<>(warnings());
        diagnostics(topology(), all::add);
        return all;
    }

    /** @param warnings hears of those that belong to no port, unless {@link #warnings} has told of them */
    public Diagnostics diagnostics(Topology against, Consumer<Warning> warnings) {
        return signals.build(against, against.nodeCount() > 0 && against.equals(topology()) ? untied -> {} : warnings);
    }

    public List<Warning> warnings() {
        return cables.warnings();
    }

    /** For files that were given as cables: without any others, a sheet of links is read as an edge list. */
    public Contents asCables() {
        return topology().nodeCount() > 0 ? this : with(sheetAsCables, dating);
    }

    public Contents dated(Dating how) {
        return with(cables, how);
    }

    /** Whether there are counters, and none has a time. */
    public boolean isUndated() {
        return readings.isUndated(dating);
    }

    /** None if the sheet stands for the cables themselves. */
    public CablingPlan plan() {
        return isCabledBySheet() ? CablingPlan.NONE : sheets.plan();
    }

    /** Likewise. */
    public NamedDemand demand() {
        return isCabledBySheet() ? NamedDemand.NONE : sheets.demand();
    }

    private boolean isCabledBySheet() {
        return topology().equals(sheetAsCables.topology()) && topology().nodeCount() > 0;
    }

    /** The latest values of each port. */
    public List<PortCounters> counters() {
        return readings.latest(topology(), dating);
    }

    /**
     * All counters as sweeps of this topology, oldest first. Sweeps that Weir recorded keep their own topology.
     *
     * @param warnings hears of ports that the topology lacks, and of sweeps that share one time
     * @throws UnusableInputException if there are several, and none has a time
     */
    public List<Sweep> sweeps(Topology against, Consumer<Warning> warnings) {
        WarningLog problems = new WarningLog();
        FabricState state = new FabricState(
                against, tables, isUndated() ? jobs.atAnyTime() : jobs, diagnostics(against, warnings), management);
        List<Sweep> sweeps = readings.sweeps(state, dating, problems);
        problems.list().forEach(warnings);
        return sweeps;
    }
}
