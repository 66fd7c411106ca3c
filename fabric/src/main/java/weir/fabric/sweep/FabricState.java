package weir.fabric.sweep;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.JobList;
import weir.fabric.management.Management;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;

/** What gives counters their meaning: the cables, tables and jobs in force. Each is empty where it is not known. */
public record FabricState(
        Topology topology, ForwardingTables tables, JobList jobs, Diagnostics diagnostics, Management management) {
    public static final FabricState UNKNOWN = of(Topology.EMPTY);

    public FabricState(Topology topology, ForwardingTables tables, JobList jobs) {
        this(topology, tables, jobs, Diagnostics.NONE, Management.UNKNOWN);
    }

    public static FabricState of(Topology topology) {
        return new FabricState(topology, ForwardingTables.NONE, JobList.NONE);
    }

    /**
     * What several collectors know together. Each sees all the cables, tables and jobs or none, so the largest of each
     * stands; each has the diagnostics of its own ports, so those are joined.
     */
    public static FabricState of(List<?> documents) {
        return new FabricState(
                all(documents, Topology.class)
                        .max(Comparator.comparingInt(Topology::nodeCount))
                        .orElse(Topology.EMPTY),
                all(documents, ForwardingTables.class)
                        .max(Comparator.comparingInt(tables -> tables.bySwitch().size()))
                        .orElse(ForwardingTables.NONE),
                all(documents, JobList.class)
                        .max(Comparator.comparingInt(jobs -> jobs.jobs().size()))
                        .orElse(JobList.NONE),
                all(documents, Diagnostics.class).reduce(Diagnostics::with).orElse(Diagnostics.NONE),
                Management.best(all(documents, Management.class)));
    }

    private static <T> Stream<T> all(List<?> documents, Class<T> type) {
        return documents.stream().filter(type::isInstance).map(type::cast);
    }

    public FabricState with(Topology other) {
        return new FabricState(other, tables, jobs, diagnostics, management);
    }

    public FabricState with(ForwardingTables other) {
        return new FabricState(topology, other, jobs, diagnostics, management);
    }

    public FabricState with(JobList other) {
        return new FabricState(topology, tables, other, diagnostics, management);
    }

    public FabricState with(Diagnostics other) {
        return new FabricState(topology, tables, jobs, other, management);
    }

    public FabricState with(Management other) {
        return new FabricState(topology, tables, jobs, diagnostics, other);
    }
}
