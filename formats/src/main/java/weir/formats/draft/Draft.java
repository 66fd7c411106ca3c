package weir.formats.draft;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.formats.input.WarningLog;

/** What has been read so far, from all files. */
public final class Draft {
    private final WarningLog problems = new WarningLog();
    private final Room room;
    private final TopologyDraft topology;
    private final TablesDraft tables;
    private final CountersDraft counters;
    private final JobsDraft jobs;
    private final SheetsDraft sheets;
    private final DiagnosticsDraft diagnostics;
    private final ManagersDraft managers = new ManagersDraft();
    private final TopologyDraft sheetAsCables;
    private final WarningLog sheetAsCablesProblems = new WarningLog();
    private final Map<String, String> traceSettings = new HashMap<>();
    private Provenance provenance = Provenance.MEASURED;
    private RoutingMode routingMode = RoutingMode.UNKNOWN;

    public Draft(Room room) {
        this.room = room;
        topology = new TopologyDraft(room);
        sheetAsCables = new TopologyDraft(room);
        tables = new TablesDraft(room);
        counters = new CountersDraft(room);
        jobs = new JobsDraft(room);
        sheets = new SheetsDraft(room);
        diagnostics = new DiagnosticsDraft(room);
    }

    /** For what a reader keeps to itself until later. The drafts take room for what they are given. */
    public Room room() {
        return room;
    }

    public WarningLog problems() {
        return problems;
    }

    public TopologyDraft topology() {
        return topology;
    }

    /** The cables of a plan or demand sheet that also reads as an edge list. They count only where cables are missed. */
    public TopologyDraft sheetAsCables() {
        return sheetAsCables;
    }

    /** What is wrong with that sheet only if it is taken for cables. */
    public WarningLog sheetAsCablesProblems() {
        return sheetAsCablesProblems;
    }

    public TablesDraft tables() {
        return tables;
    }

    public CountersDraft counters() {
        return counters;
    }

    public JobsDraft jobs() {
        return jobs;
    }

    public ManagersDraft managers() {
        return managers;
    }

    public SheetsDraft sheets() {
        return sheets;
    }

    public DiagnosticsDraft diagnostics() {
        return diagnostics;
    }

    public Provenance provenance() {
        return provenance;
    }

    /** Notes what a file rests on. The whole is only as real as its least real part. */
    public void restsOn(Provenance part) {
        if (part.compareTo(provenance) > 0) {
            provenance = part;
        }
    }

    public RoutingMode routingMode() {
        return routingMode;
    }

    public void routedBy(RoutingMode mode) {
        routingMode = mode;
    }

    /** Those of a trace's header. */
    public Map<String, String> traceSettings() {
        return traceSettings;
    }

    /** Merges a finished topology, with its tables and jobs. */
    public void add(FabricState state, Consumer<String> warn) {
        topology.add(state.topology(), warn);
        state.tables().bySwitch().forEach((guid, table) -> tables.add(guid, table, warn));
        state.jobs().jobs().forEach(jobs::add);
        state.jobs().hostStates().forEach(jobs::hostState);
        state.diagnostics().byPort().forEach(diagnostics::add);
        managers.replace(state.management());
    }
}
