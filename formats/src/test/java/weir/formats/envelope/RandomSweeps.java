package weir.formats.envelope;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/** Sweeps of a small tree with arbitrary counters, times and documents. */
final class RandomSweeps {
    static final FabricId FABRIC = new FabricId("west");
    static final Topology TREE = TestFabric.tree(2, 3, 2).topology();
    static final long SLOT_NANOS = 10 * Nanos.PER_SECOND;

    private RandomSweeps() {}

    static SweepEncoder encoder(String collector) {
        return new SweepEncoder(FABRIC, new Origin(collector, "test", Provenance.MEASURED), RoutingMode.ADAPTIVE);
    }

    static Slot slot(long number) {
        return new Slot(number * SLOT_NANOS, SLOT_NANOS);
    }

    static Sweep sweep(long slot, FabricState state, Random random) {
        return sweep(slot, state, random, Register.CODE_LIMIT);
    }

    static Sweep sweep(long slot, FabricState state, Random random, int codeLimit) {
        Readings.Builder readings = new Readings.Builder();
        ReadTime time = ReadTime.wall(slot);
        for (int link = 0; link < TREE.linkCount(); link++) {
            if (random.nextInt(3) == 0) {
                time = new ReadTime(random.nextLong(), random.nextLong(), random.nextLong());
            }
            int row = readings.add(TREE.portId(link), time);
            readings.waitBytes(row, random.nextInt(64));
            for (int left = random.nextInt(6); left > 0; left--) {
                Register register =
                        Register.withCode(random.nextInt(2, codeLimit)).orElseThrow();
                readings.set(row, register, random.nextLong() >> random.nextInt(Long.SIZE));
            }
        }
        return new Sweep(slot(slot), state, readings.build(), List.of());
    }

    static FabricState state(Random random, int lids) {
        Map<Guid, ForwardingTable> tables = new HashMap<>();
        for (Node node : TREE.nodes()) {
            ForwardingTable.Builder table = new ForwardingTable.Builder();
            for (int lid = 1; lid < lids; lid += random.nextInt(1, 3)) {
                table.route(lid, random.nextInt(ForwardingTable.NO_ROUTE + 1));
                if (random.nextInt(20) == 0) {
                    table.group(lid, List.of(1, random.nextInt(2, 5)));
                }
            }
            tables.put(node.guid(), table.build());
        }
        Job job = new Job(
                "7_[" + random.nextInt() + "]",
                "träin",
                List.of("host1", "host0"),
                "ada",
                "RUNNING",
                Instant.ofEpochSecond(5, 6),
                random.nextBoolean() ? Instant.MAX : null,
                "physics",
                16,
                "12");
        return new FabricState(TREE, new ForwardingTables(tables), new JobList(List.of(job), Map.of("host2", "idle")));
    }

    /** The rows by port, so that readings compare whatever their order. */
    static Map<PortId, Readings> rows(Readings readings) {
        Map<PortId, Readings> rows = new HashMap<>();
        for (int row = 0; row < readings.size(); row++) {
            Readings.Builder one = new Readings.Builder();
            one.copy(readings, row);
            assertThat(rows.put(readings.portId(row), one.build()))
                    .as("a port read twice")
                    .isNull();
        }
        return rows;
    }
}
