package weir.monitor.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.envelope.SweepEncoder;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

/** A small tree with jobs and faults, as its collector sees it every 10 s. */
final class ModelledSite {
    static final long STEP = 10 * Nanos.PER_SECOND;
    static final Topology TREE = FatTree.twoLevel(4, 4, 3).build();

    final FabricId id;
    final FlowModel model;
    final List<Sweep> sweeps = new ArrayList<>();
    private final Map<String, Job> jobs = new LinkedHashMap<>();
    private ForwardingTables tables = UpDownTables.of(TREE);
    private SweepEncoder encoder;
    private long nanos = 1_700_000_000L * Nanos.PER_SECOND;

    /** The cables that the collector reports. */
    Topology cables = TREE;

    /** As the scheduler gives them. */
    Map<String, String> hostStates = Map.of();

    Diagnostics diagnostics = Diagnostics.NONE;

    /** Nodes that do not answer, though their cables are reported. */
    final Set<Guid> silent = new HashSet<>();

    ModelledSite(String name, long seed) {
        id = new FabricId(name);
        model = FlowModel.withTables(TREE, tables, seed);
        declare(RoutingMode.STATIC, false);
    }

    static PortId uplink(int leaf, int spine) {
        return Cabling.port(TREE, "leaf-0" + leaf, "spine-0" + spine);
    }

    static Guid spine(int number) {
        return Cabling.port(TREE, "spine-0" + number, "leaf-01").guid();
    }

    static List<String> hosts(int... numbers) {
        return Arrays.stream(numbers).mapToObj("gpu-%03d"::formatted).toList();
    }

    void declare(RoutingMode mode, boolean waitUnit) {
        encoder = new SweepEncoder(id, new Origin("east", "mad", Provenance.MEASURED), mode, waitUnit);
    }

    void start(String job, Workload workload, List<String> hosts) {
        model.start(workload.withId(job));
        jobs.put(job, new Job(job, "train", hosts, "ada", "RUNNING", now(), null));
    }

    void stop(String job) {
        model.stop(job);
        jobs.remove(job);
    }

    void reroute(ForwardingTables other) {
        model.reroute(other);
        tables = other;
    }

    boolean runs(String job) {
        return jobs.containsKey(job);
    }

    /** The switch leaves the topology. */
    void kill(Guid node) {
        cables = new Topology(
                cables.nodes().stream()
                        .filter(other -> !other.guid().equals(node))
                        .toList(),
                cables.cables().stream()
                        .filter(cable -> !cable.a().guid().equals(node)
                                && !cable.b().guid().equals(node))
                        .toList());
    }

    /** The time of the last sweep. */
    Instant now() {
        return Nanos.toInstant(nanos);
    }

    /** Nobody sweeps for so many intervals. */
    void pause(long intervals) {
        model.extrapolate(1, intervals * 10.0);
        nanos += intervals * STEP;
    }

    List<Message> sweep() {
        pause(1);
        Readings all = model.read(ReadTime.wall(nanos));
        Readings.Builder read = new Readings.Builder();
        IntStream.range(0, all.size())
                .filter(row -> cables.link(all.portId(row)) != Topology.ABSENT && !silent.contains(all.guid(row)))
                .forEach(row -> read.copy(all, row));
        FabricState state =
                new FabricState(cables, tables, new JobList(List.copyOf(jobs.values()), hostStates)).with(diagnostics);
        sweeps.add(new Sweep(new Slot(nanos, STEP), state, read.build(), List.of()));
        return encoder.encode(sweeps.get(sweeps.size() - 1));
    }
}
