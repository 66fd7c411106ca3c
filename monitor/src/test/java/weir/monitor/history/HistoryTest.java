package weir.monitor.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import weir.analytics.frame.Frame;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.SweepEncoder;
import weir.monitor.TimeRange;
import weir.store.SlotSample;
import weir.store.Store;
import weir.store.TestDatabase;

/** 200 sweeps a second apart, in which one link is full for the first half and idle for the second. Sweep 140 failed. */
class HistoryTest {
    private static final long SECOND = Nanos.PER_SECOND;
    private static final long START = 1_800_003_500L * SECOND;
    private static final FabricId ID = new FabricId("north");
    private static final TestFabric TREE = TestFabric.tree(1, 2, 1);
    private static final PortId PORT = TREE.port("leaf0", 2);

    private static Store store;
    private static History history;

    @BeforeAll
    static void record() {
        store = Store.open(TestDatabase.PLAIN.create());
        history = new History(store, new StoredSweeps(store), id -> FabricSettings.NONE);
        SweepEncoder encoder = new SweepEncoder(ID, new Origin("a", "mad", Provenance.MEASURED), RoutingMode.STATIC);
        List<Message> messages = new ArrayList<>();
        for (int second = 0; second <= 200; second++) {
            long now = START + second * SECOND;
            FabricState state = stateAt(second);
            Readings.Builder readings = new Readings.Builder();
            if (second != 140) {
                int row = readings.add(PORT, new ReadTime(now, now, 1));
                readings.set(row, Counter.XMIT_DATA.extended(), Math.min(second, 100) * 6_250_000_000L);
            }
            messages.addAll(encoder.encode(new Sweep(new Slot(now, SECOND), state, readings.build(), List.of())));
        }
        store.write(messages);
    }

    /** As from squeue without times: one job up to second 100, and then another. */
    private static FabricState stateAt(int second) {
        Job job = new Job(second <= 100 ? "first" : "second", "", List.of("host0"), "", "RUNNING", null, null);
        return new FabricState(TREE.topology(), ForwardingTables.NONE, new JobList(List.of(job)));
    }

    @Test
    void aJobThatIsNoLongerListedHasEndedAndItsChartEndsWithIt() {
        TimeRange all = range(0, 200);
        Map<String, Job> jobs =
                NodesAndJobs.of(List.of(stateAt(0), stateAt(200)), all).jobs();
        Job first = history.withTimes(ID, jobs.get("first"), all);
        Job second = history.withTimes(ID, jobs.get("second"), all);

        assertThat(List.of(first, second))
                .extracting(Job::state, Job::start, Job::end)
                .containsExactly(
                        tuple("ENDED", null, Nanos.toInstant(START + 100 * SECOND)),
                        tuple("RUNNING", Nanos.toInstant(START + 101 * SECOND), null));
        assertThat(NodeTraffic.during(first, history.traffic(ID, Set.of(PORT.guid()), all)))
                .hasSize(100)
                .allMatch(step -> step.sentGbps() > 199);
        assertThat(NodeTraffic.during(second, history.traffic(ID, Set.of(PORT.guid()), all)))
                .isNotEmpty()
                .noneMatch(step -> step.sentGbps() > 0);
    }

    @AfterAll
    static void close() {
        store.close();
    }

    @Test
    void aShortPeriodGivesEverySweepFromTheOneBeforeItsStart() {
        assertThat(secondsOf(new TimeRange(START + 3 * SECOND + 1, START + 6 * SECOND), 4))
                .containsExactly(3L, 4L, 5L, 6L);
        assertThat(secondsOf(range(-50, 500), 201)).hasSize(201).isSorted();
        assertThat(secondsOf(range(-50, -1), 10)).isEmpty();
    }

    @Test
    void aLongPeriodKeepsBothEndsAndPassesOverAFailedSweep() {
        assertThat(secondsOf(range(0, 200), 4)).containsExactly(0L, 67L, 134L, 200L);
        assertThat(secondsOf(range(100, 160), 4)).containsExactly(100L, 120L, 139L, 160L);
        for (int most = 2; most < 12; most++) {
            assertThat(secondsOf(range(7, 30), most))
                    .hasSizeLessThanOrEqualTo(most)
                    .startsWith(7L)
                    .endsWith(30L);
        }
    }

    @Test
    void portReadingsThinAPeriodToo() {
        SlotSample sample = store.slots(ID, START, START + 200 * SECOND, 1000, 50);
        assertThat(sample.stride()).isEqualTo(4);
        assertThat(sample.startNanos()).hasSize(51);
    }

    @Test
    void aThinnedLinkHistoryHasTheSameMeanAndNoFalseGaps() {
        LinkHistory thinned = history.link(ID, PORT, range(0, 200), 8).orElseThrow();

        assertThat(thinned.points()).hasSize(7).allMatch(point -> !Double.isNaN(point.utilization()));
        for (Frame mean : List.of(thinned.loads(), history.mean(ID, range(0, 200)))) {
            assertThat(mean.utilization().get(mean.topology().link(PORT))).isCloseTo(0.5, within(1e-6));
        }
    }

    private static TimeRange range(long fromSecond, long toSecond) {
        return new TimeRange(START + fromSecond * SECOND, START + toSecond * SECOND);
    }

    private static List<Long> secondsOf(TimeRange range, int maxSweeps) {
        List<Long> seconds = new ArrayList<>();
        history.replay(
                ID,
                store.slots(ID, range.fromNanos(), range.toNanos(), maxSweeps, Long.MAX_VALUE),
                Provenance.MEASURED,
                sweep -> seconds.add((sweep.slot().startNanos() - START) / SECOND));
        return seconds;
    }
}
