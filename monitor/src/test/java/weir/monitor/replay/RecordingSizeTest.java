package weir.monitor.replay;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.fabric.Nanos;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.monitor.RefusedException;
import weir.store.UploadRoom;

class RecordingSizeTest {
    private static final long MIB = 1 << 20;
    private static final FabricState TREE =
            FabricState.of(TestFabric.tree(2, 4, 8).topology());

    private static RecordingSize size(long freeDiskBytes, long spareHeapBytes) {
        return new RecordingSize(
                "night.trace",
                new UploadRoom(
                        1024 * MIB,
                        800 * MIB,
                        freeDiskBytes,
                        Duration.ofHours(1).toNanos(),
                        10),
                spareHeapBytes);
    }

    private static void play(RecordingSize size, int sweeps, IntFunction<FabricState> states) {
        Readings.Builder readings = new Readings.Builder();
        for (int link = 0; link < TREE.topology().linkCount(); link++) {
            readings.set(readings.add(TREE.topology().portId(link), ReadTime.wall(0)), Counter.XMIT_DATA.extended(), 0);
        }
        Readings all = readings.build();
        for (int sweep = 0; sweep < sweeps; sweep++) {
            size.add(new Sweep(
                    new Slot(sweep * Nanos.PER_SECOND, Nanos.PER_SECOND), states.apply(sweep), all, List.of()));
        }
    }

    private static FabricState withJob(int id) {
        List<String> hosts =
                IntStream.range(0, 10_000).mapToObj(host -> "n" + host).toList();
        return TREE.with(new JobList(List.of(new Job(Integer.toString(id), "", hosts)), Map.of()));
    }

    @Test
    void whatDoesNotFitTheDiskBudgetIsRefusedWithTheFigures() {
        play(size(MIB, 100 * MIB), 100, sweep -> TREE);
        assertThatThrownBy(() -> play(size(MIB, 100 * MIB), 1000, sweep -> TREE))
                .isInstanceOf(RefusedException.class)
                .hasMessageContainingAll(
                        "night.trace", "1.0 MiB are left", "800.0 MiB of the disk budget of 1,024.0 MiB");
    }

    @Test
    void aLargeStateCountsOnceUnlessItChanges() {
        FabricState steady = withJob(0);
        play(size(100 * MIB, 10 * MIB), 200, sweep -> steady);
        assertThatThrownBy(() -> play(size(100 * MIB, 10 * MIB), 200, RecordingSizeTest::withJob))
                .hasMessageContainingAll("of memory", "can spare 10.0 MiB");
    }

    @Test
    void roomThatIsPromisedToAnotherRecordingIsTaken() {
        RecordingSize first = size(MIB, 100 * MIB);
        RecordingSize second = size(MIB, 100 * MIB);
        play(first, 150, sweep -> TREE);
        play(second, 150, sweep -> TREE);
        assertThatThrownBy(() -> second.requireRoomBeside(List.of(first))).hasMessageContaining("Wait for the replays");
    }
}
