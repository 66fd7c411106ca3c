package weir.formats;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import weir.fabric.Provenance;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.draft.CountersDraft;
import weir.formats.draft.Draft;
import weir.formats.draft.InactiveCables;
import weir.formats.draft.SharedLids;
import weir.formats.input.Problems;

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
    private final List<Warning> warnings;
    private final List<FileRead> files;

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
        SharedLids.warning(topology).ifPresent(message -> draft.problems().add(source, 0, message));
        InactiveCables.warning(topology).ifPresent(message -> draft.problems().add(source, 0, message));
        this.warningsAsCables = Stream.concat(
                        draft.problems().list().stream(), draft.sheetAsCablesProblems().list().stream())
                .toList();
        this.warnings = fromSheet ? warningsAsCables : draft.problems().list();
        this.files = List.copyOf(files);
    }

    private Contents(Contents other) {
        this.topology = other.sheetAsCables;
        this.warningsAsCables = other.warningsAsCables;
        this.sheetAsCables = other.sheetAsCables;
        this.tables = other.tables;
        this.jobs = other.jobs;
        this.diagnostics = other.diagnostics;
        this.sheets = other.sheets;
        this.counters = other.counters;
        this.provenance = other.provenance;
        this.routingMode = other.routingMode;
        this.warnings = other.warningsAsCables;
        this.files = other.files;
    }

    public Topology topology() {
        return topology;
    }

    /** For files that were given as cables: without any others, a sheet of links is read as an edge list. */
    public Contents asCables() {
        return topology.nodeCount() > 0 ? this : new Contents(this);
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
        return counters.latest(topology);
    }

    /**
     * All counters as sweeps of this topology, oldest first. Sweeps that Weir recorded keep their own topology.
     *
     * @param warnings hears of ports that the topology lacks, and of sweeps that share one time
     */
    public List<Sweep> sweeps(Topology against, Consumer<Warning> warnings) {
        Problems problems = new Problems();
        List<Sweep> sweeps = counters.sweeps(new FabricState(against, tables, jobs, diagnostics), problems);
        problems.list().forEach(warnings);
        return sweeps;
    }
}
