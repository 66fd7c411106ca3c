package weir.monitor.doctor;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import weir.fabric.Nanos;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

/** Whether a sweep gives the counters that rates and stall are made from. */
public final class CounterStage {
    private CounterStage() {}

    /** @param cables hears of those that the sweep knows */
    public static Stage of(Source source, Consumer<Topology> cables) {
        return new Stage("counters", () -> {
            Sweep sweep = source.sweep(
                    Slot.containing(Nanos.now(), Duration.ofSeconds(10)), () -> ReadTime.wall(Nanos.now()));
            cables.accept(sweep.state().topology());
            return judge(sweep);
        });
    }

    static StageOutcome judge(Sweep sweep) {
        Readings ports = sweep.readings();
        List<String> notes = new ArrayList<>(sweep.problems().stream().limit(3).toList());
        if (ports.size() == 0) {
            notes.add(0, "No port gave counters.");
            return StageOutcome.failed(String.join(" ", notes));
        }
        BiConsumer<IntPredicate, String> note = (affected, meaning) -> {
            long count = IntStream.range(0, ports.size()).filter(affected).count();
            if (count > 0) {
                notes.add(count + " " + meaning);
            }
        };
        Register wait = Counter.XMIT_WAIT.basic();
        Register wideWait = Counter.XMIT_WAIT.extended();
        note.accept(
                row -> !ports.has(row, Counter.XMIT_DATA.extended()),
                "lack a 64-bit data counter, so their utilization will mostly be unknown; newer firmware has one.");
        note.accept(
                row -> !ports.has(row, wait) && !ports.has(row, wideWait),
                "lack PortXmitWait, so their stall is unknown.");
        note.accept(
                row -> ports.has(row, wait) && !ports.has(row, wideWait),
                "have only the 32-bit PortXmitWait, which sticks at its maximum unless something, such as OpenSM's performance manager, clears it.");
        note.accept(
                row -> (ports.has(row, wait) || ports.has(row, wideWait)) && ports.waitBytes(row) == 0,
                "do not report their wait unit, so their stall is an estimate unless --wait-bytes is given.");
        if (sweep.state().topology().linkCount() == 0) {
            notes.add(
                    "This source knows no cables: give them with --topology, unless another collector of the fabric has them.");
        }
        String read = "Read " + ports.size() + " ports.";
        return notes.isEmpty() ? StageOutcome.ok(read) : StageOutcome.warning(read + " " + String.join(" ", notes));
    }
}
