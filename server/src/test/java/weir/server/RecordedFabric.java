package weir.server;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.management.Management;
import weir.fabric.management.SubnetManager;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.trace.TraceHeader;
import weir.formats.trace.TraceWriter;
import weir.simulator.flow.CableFault;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

/**
 * Two minutes of four leaves with four hosts each, under two spines. Job 1001's two flows out of leaf-01 share one
 * uplink, job 1002 stays within leaf-04, and one cable of leaf-03 counts symbol errors.
 */
final class RecordedFabric {
    static final Topology TREE = FatTree.twoLevel(4, 4, 2).build();
    static final PortId BAD_CABLE = Cabling.port(TREE, "leaf-03", "spine-02");
    static final Instant START = Instant.parse("2026-03-01T14:30:00Z");
    static final int SWEEPS = 13;
    static final Duration INTERVAL = Duration.ofSeconds(10);

    private RecordedFabric() {}

    static Guid guid(String name) {
        return TREE.nodes().stream()
                .filter(node -> node.name().startsWith(name))
                .findFirst()
                .orElseThrow()
                .guid();
    }

    /** The master on spine-01 is away from 14:30:20 to 14:30:30, and back before its standby would take over. */
    private static Management managers(int sweep) {
        SubnetManager master = new SubnetManager(guid("spine-01"), null, SubnetManager.Role.MASTER, 14, 5000L);
        SubnetManager standby = new SubnetManager(guid("spine-02"), null, SubnetManager.Role.STANDBY, 1, 20L);
        return Management.of(List.of(sweep == 2 || sweep == 3 ? master.silent() : master, standby), true);
    }

    static byte[] trace() throws IOException {
        ForwardingTables tables = UpDownTables.of(TREE);
        List<Job> jobs = List.of(
                new Job("1001", "train", List.of("gpu-001", "gpu-005", "gpu-003", "gpu-007")),
                new Job("1002", "tune", List.of("gpu-013", "gpu-014")));
        FlowModel model = FlowModel.withTables(TREE, tables, 1).fail(BAD_CABLE, CableFault.symbolErrors(500));
        jobs.forEach(job -> model.start(Workload.ring(job.id(), job.hosts())));
        FabricState state = new FabricState(TREE, tables, new JobList(jobs));

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        TraceWriter trace = new TraceWriter(
                bytes,
                new TraceHeader(new FabricId("lab"), "A small fat tree", Map.of()),
                new Origin("model", "demo", Provenance.SIMULATED),
                RoutingMode.STATIC);
        Slot slot = new Slot(Nanos.of(START), INTERVAL.toNanos());
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            trace.write(new Sweep(
                    slot, state.with(managers(sweep)), model.read(ReadTime.wall(slot.startNanos())), List.of()));
            model.advance((double) INTERVAL.toSeconds());
            slot = slot.next();
        }
        trace.finish();
        return bytes.toByteArray();
    }
}
