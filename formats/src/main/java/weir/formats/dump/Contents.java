package weir.formats.dump;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import weir.fabric.Provenance;
import weir.fabric.demand.NamedDemand;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.JobList;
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
import weir.formats.draft.Draft;
import weir.formats.draft.InactiveCables;
import weir.formats.draft.Subnets;
import weir.formats.input.WarningLog;

/** Everything that some files hold, merged. A part that none of them holds is empty. */
public final class Contents {
    private final Topology topology;
    private final Topology sheetAsCables;
    private final List<Warning> warningsAsCables;
    private final ForwardingTables tables;
    private final JobList jobs;
    private final Diagnostics diagnostics;
    private final Sheets sheets;
    private final CountersDraft counters;
    private final Provenance provenance;
    private final RoutingMode routingMode;
    private final Map<String, String> traceSettings;
    private final List<Warning> warnings;
    private final List<FileRead> files;
    private final Dating dating;

    Contents(String source, Draft draft, List<FileRead> files) {
        Topology cabled = draft.topology().build();
        this.sheetAsCables = draft.sheetAsCables().build();
        boolean fromSheet = cabled.nodeCount() == 0 && draft.counters().hasModelledRun();
        this.topology = fromSheet ? sheetAsCables : cabled;
        this.tables = draft.tables().build();
        this.jobs = draft.jobs().build();
        this.diagnostics = draft.diagnostics();
        this.sheets = draft.sheets().build();
        this.counters = draft.counters();
        this.provenance = draft.provenance();
        this.routingMode = draft.routingMode();
        this.traceSettings = Map.copyOf(draft.traceSettings());
        Subnets.warning(topology).ifPresent(message -> draft.problems().add(source, 0, message));
        InactiveCables.warning(topology).ifPresent(message -> draft.problems().add(source, 0, message));
        this.warningsAsCables = Stream.concat(
                        draft.problems().list().stream(), draft.sheetAsCablesProblems().list().stream())
                .toList();
        this.warnings = fromSheet ? warningsAsCables : draft.problems().list();
        this.files = List.copyOf(files);
        this.dating = Dating.STATED;
    }

    private Contents(Contents other, boolean asCables, Dating dating) {
        this.topology = asCables ? other.sheetAsCables : other.topology;
        this.warningsAsCables = other.warningsAsCables;
        this.sheetAsCables = other.sheetAsCables;
        this.tables = other.tables;
        this.jobs = other.jobs;
        this.diagnostics = other.diagnostics;
        this.sheets = other.sheets;
        this.counters = other.counters;
        this.provenance = other.provenance;
        this.routingMode = other.routingMode;
        this.traceSettings = other.traceSettings;
        this.warnings = asCables ? other.warningsAsCables : other.warnings;
        this.files = other.files;
        this.dating = dating;
    }

    public Topology topology() {
        return topology;
    }

    /** For files that were given as cables: without any others, a sheet of links is read as an edge list. */
    public Contents asCables() {
        return topology.nodeCount() > 0 ? this : new Contents(this, true, dating);
    }

    public Contents dated(Dating how) {
        return new Contents(this, false, how);
    }

    /** Whether there are counters, and none has a time. */
    public boolean isUndated() {
        return counters.isUndated(dating);
    }

    public ForwardingTables tables() {
        return tables;
    }

    public JobList jobs() {
        return jobs;
    }

    public Diagnostics diagnostics() {
        return diagnostics;
    }

    public Sheets sheets() {
        return sheets;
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
        return topology.equals(sheetAsCables) && topology.nodeCount() > 0;
    }

    /** Those of a trace's header. */
    public Map<String, String> traceSettings() {
        return traceSettings;
    }

    public List<Warning> warnings() {
        return warnings;
    }

    public List<FileRead> files() {
        return files;
    }

    /** Measured, unless a file says that it is not. */
    public Provenance provenance() {
        return provenance;
    }

    /** Unknown, unless a trace says it. */
    public RoutingMode routingMode() {
        return routingMode;
    }

    /** The latest values of each port. */
    public List<PortCounters> counters() {
        return counters.latest(topology, dating);
    }

    /**
     * All counters as sweeps of this topology, oldest first. Sweeps that Weir recorded keep their own topology.
     *
     * @param warnings hears of ports that the topology lacks, and of sweeps that share one time
     * @throws UnusableInputException if there are several, and none has a time
     */
    public List<Sweep> sweeps(Topology against, Consumer<Warning> warnings) {
        WarningLog problems = new WarningLog();
        FabricState state = new FabricState(against, tables, isUndated() ? jobs.atAnyTime() : jobs, diagnostics);
        List<Sweep> sweeps = counters.sweeps(state, dating, problems);
        problems.list().forEach(warnings);
        return sweeps;
    }
}
