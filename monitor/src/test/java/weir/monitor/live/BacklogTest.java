package weir.monitor.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.SweepAssembler.Assembled;
import weir.monitor.FabricStatus;

class BacklogTest {
    private final Deque<Runnable> tasks = new ArrayDeque<>();
    private final Deque<Runnable> ofRecordings = new ArrayDeque<>();
    private final List<Long> taken = new ArrayList<>();
    private final List<Long> shown = new ArrayList<>();
    private final Backlog backlog =
            new Backlog(new FabricId("hall"), tasks::add, ofRecordings::add, (sweep, overtaken) -> {
                long slot = sweep.sweep().slot().startNanos();
                if (slot < 0) {
                    throw new IllegalStateException("a fault of the analysis");
                }
                taken.add(slot);
                if (!overtaken) {
                    shown.add(slot);
                }
            });

    @Test
    void aSmallFabricsBurstIsShownInFull() {
        add(100, 1, 2, 3, 4);
        assertThat(taken).isEmpty();
        assertThat(tasks).hasSize(1);
        assertThat(backlog.lag()).isPositive();

        tasks.remove().run();
        assertThat(backlog.lag()).isZero();
        assertThat(shown).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void ofALargeFabricAllAreCountedAndTheNewestIsShown() {
        add(Backlog.OVERTAKEN_BY_PORTS, 1, 2, 3);
        tasks.remove().run();
        add(Backlog.OVERTAKEN_BY_PORTS, 4);
        tasks.remove().run();

        assertThat(taken).containsExactly(1L, 2L, 3L, 4L);
        assertThat(shown).containsExactly(3L, 4L);
    }

    @Test
    void farBehindTheOldestAreDropped() {
        add(Backlog.MAX_PORTS * 2 / 5, 1, 2, 3, 4, 5);
        assertThat(tasks).hasSize(1);

        tasks.remove().run();
        assertThat(taken).containsExactly(4L, 5L);
    }

    @Test
    void aSweepLargerThanTheLimitIsStillShown() {
        add(Backlog.MAX_PORTS + 1, 1, 2);
        assertThat(tasks).hasSize(1);

        tasks.remove().run();
        assertThat(shown).containsExactly(2L);
    }

    @Test
    void aSenderThatWaitsLosesNothing() {
        Readings large = readings(Backlog.OVERTAKEN_BY_PORTS);
        backlog.addAndWait(sweep(1, large));
        backlog.addAndWait(sweep(2, large));

        assertThat(shown).containsExactly(1L, 2L);
    }

    @Test
    void aRecordingIsAnalysedInFullOnAThreadOfItsOwn() {
        Origin upload = new Origin("upload", FabricStatus.UPLOAD_SOURCE, Provenance.MEASURED);
        for (long slot = 1; slot <= 2; slot++) {
            Sweep sweep = sweep(slot, readings(Backlog.OVERTAKEN_BY_PORTS)).sweep();
            Message.SweepEnd end = new Message.SweepEnd(
                    new FabricId("hall"),
                    upload,
                    sweep.slot(),
                    1,
                    1,
                    1,
                    RoutingMode.STATIC,
                    Map.of(),
                    List.of(),
                    false);
            backlog.add(new Assembled(sweep, List.of(end), true));
        }
        assertThat(tasks).isEmpty();
        assertThat(taken).isEmpty();

        assertThat(backlog.lag()).isZero();

        ofRecordings.remove().run();
        assertThat(shown).containsExactly(1L, 2L);
    }

    @Test
    void aFailedAnalysisDoesNotStopTheNext() {
        add(1, -1, 2);
        tasks.remove().run();

        assertThat(shown).containsExactly(2L);
    }

    private void add(int ports, long... slots) {
        Readings readings = readings(ports);
        for (long slot : slots) {
            backlog.add(sweep(slot, readings));
        }
    }

    private static Assembled sweep(long slot, Readings readings) {
        return new Assembled(new Sweep(new Slot(slot, 1), FabricState.UNKNOWN, readings, List.of()), List.of(), true);
    }

    private static Readings readings(int ports) {
        Readings.Builder readings = new Readings.Builder(ports);
        ReadTime time = ReadTime.wall(0);
        for (int row = 0; row < ports; row++) {
            readings.add(new PortId(new Guid(row + 1L), 1), time);
        }
        return readings.build();
    }
}
