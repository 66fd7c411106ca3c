package weir.ingest;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.SweepEncoder;

/** A small tree whose counters rise with each sweep. */
public final class CountingSource implements Source {
    static final FabricState STATE = FabricState.of(TestFabric.tree(2, 3, 4).topology());
    static final int PORTS = STATE.topology().linkCount();
    static final int BLOCKS = 5;

    /** Runs before each sweep, with its number from 0. */
    public interface Hook {
        void before(int sweep) throws SourceException, InterruptedException;
    }

    private final Hook hook;
    private int sweeps;

    public CountingSource(Hook hook) {
        this.hook = hook;
    }

    /** The messages of sweeps in the seconds from {@code first} up to {@code end}. */
    public static List<Message> messages(FabricId fabric, long first, long end) {
        SweepEncoder encoder =
                new SweepEncoder(fabric, new Origin("c", "counting", Provenance.SIMULATED), RoutingMode.STATIC);
        return LongStream.range(first, end)
                .mapToObj(second -> new Slot(second * Nanos.PER_SECOND, Nanos.PER_SECOND))
                .flatMap(slot -> encoder.encode(read(slot, ReadTime.wall(slot.startNanos()))).stream())
                .toList();
    }

    private static Sweep read(Slot slot, ReadTime time) {
        Readings.Builder readings = new Readings.Builder();
        for (int link = 0; link < PORTS; link++) {
            readings.set(
                    readings.add(STATE.topology().portId(link), time),
                    Counter.XMIT_DATA.extended(),
                    slot.startNanos() + link);
        }
        return new Sweep(slot, STATE, readings.build(), List.of());
    }

    @Override
    public String name() {
        return "counting";
    }

    @Override
    public Provenance provenance() {
        return Provenance.SIMULATED;
    }

    @Override
    public Sweep sweep(Slot slot, Supplier<ReadTime> clock) throws SourceException, InterruptedException {
        hook.before(sweeps++);
        return read(slot, clock.get());
    }
}
