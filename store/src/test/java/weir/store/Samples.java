package weir.store;

import java.util.List;
import java.util.Map;
import java.util.Random;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;

/** Made-up messages with awkward values. */
final class Samples {
    static final long SECOND = 1_000_000_000L;
    static final long START = 1_800_000_000L * SECOND;
    static final Origin ORIGIN = new Origin("east", "perfquery", Provenance.MEASURED);

    private static final long[] EDGES = {0, 1, -1, 127, 128, -128, -129, 1L << 32, Long.MAX_VALUE, Long.MIN_VALUE};
    private static final List<Register> REGISTERS = List.of(
            Counter.XMIT_DATA.basic(),
            Counter.XMIT_DATA.extended(),
            Counter.XMIT_WAIT.extended(),
            Counter.HEAD_OF_QUEUE_DISCARDS.extended());

    private Samples() {}

    static Slot slot(long second) {
        return new Slot(START + second * SECOND, SECOND);
    }

    static long awkward(Random random) {
        return random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextLong() >> random.nextInt(64);
    }

    /** An anchor keeps its ports and registers from slot to slot, while the values and clocks jump about. */
    static Message.Block block(FabricId fabric, Origin origin, long second, long anchor) {
        Random shape = new Random(anchor);
        Random values = new Random(31 * anchor + second);
        Readings.Builder readings = new Readings.Builder();
        for (int port = 0; port < Math.floorMod(anchor, 100); port++) {
            int row = readings.add(
                    new PortId(new Guid(anchor), port),
                    new ReadTime(awkward(values), awkward(values), awkward(values)));
            readings.waitBytes(row, 8 * shape.nextInt(3));
            for (Register register : REGISTERS) {
                if (shape.nextInt(4) > 0) {
                    readings.set(row, register, awkward(values));
                }
            }
        }
        return new Message.Block(fabric, origin, slot(second), new Guid(anchor), readings.build());
    }

    static Message.SweepEnd end(FabricId fabric, Origin origin, long second, String... problems) {
        Map<DocumentKind, Digest> versions =
                Map.of(DocumentKind.TOPOLOGY, Digest.of(new byte[] {1}), DocumentKind.JOBS, Digest.of(new byte[] {2}));
        return new Message.SweepEnd(
                fabric, origin, slot(second), 3, 70, 1234, RoutingMode.ADAPTIVE, versions, List.of(problems), false);
    }
}
