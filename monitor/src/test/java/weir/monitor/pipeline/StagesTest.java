package weir.monitor.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.ingest.FutureSweep;
import weir.ingest.TopicGauge;

@Timeout(60)
class StagesTest {
    private static final long SECOND = Nanos.PER_SECOND;
    private static final FabricId HALL = new FabricId("hall");

    @Test
    void lagIsTheAgeOfTheOldestUnreadMessage() {
        LagClock clock = new LagClock();
        clock.next(0, Map.of(0, 10L, 1, 5L), Map.of(0, 10L));
        clock.next(20 * SECOND, Map.of(0, 30L, 1, 5L), Map.of(0, 10L));

        assertThat(clock.next(50 * SECOND, Map.of(0, 40L, 1, 5L), Map.of(0, 40L)))
                .as("one partition is stuck")
                .isEqualTo(lag(50, 5));
        assertThat(clock.next(60 * SECOND, Map.of(0, 50L, 1, 5L), Map.of(0, 40L, 1, 5L)))
                .isEqualTo(lag(0, 10));
        assertThat(clock.next(70 * SECOND, Map.of(0, 2L), Map.of(0, 2L)))
                .as("the topic was made anew")
                .isEqualTo(lag(0, 0));
    }

    @Test
    void aLongOutageKeepsItsBeginning() {
        LagClock clock = new LagClock();
        for (long second = 0; second < 3000; second++) {
            clock.next(second * SECOND, Map.of(0, second + 1), Map.of());
        }
        assertThat(clock.next(3000 * SECOND, Map.of(0, 3001L), Map.of())).isEqualTo(lag(3000, 3001));
    }

    @Test
    void theCollectorThatFellSilentIsNamedUntilItCountsAsRetired() {
        CollectorHeartbeats heartbeats = new CollectorHeartbeats();
        heartbeats.heard(List.of(end("east", 0, 9), end("west", 0, 9)), SECOND);
        assertThat(report(heartbeats, 12).state()).isEqualTo(StageState.OK);

        heartbeats.heard(List.of(end("east", 100, 9)), 101 * SECOND);
        assertThat(report(heartbeats, 102).state()).isEqualTo(StageState.BEHIND);
        assertThat(report(heartbeats, 102).summary()).contains("west").doesNotContain("east");
        assertThat(heartbeats.report(HALL, false, 102 * SECOND).orElseThrow().state())
                .isEqualTo(StageState.UNKNOWN);

        long later = Duration.ofDays(8).toSeconds();
        heartbeats.heard(List.of(end("east", later, 0, "no umad device")), later * SECOND);
        assertThat(report(heartbeats, later).state()).isEqualTo(StageState.FAILING);
        assertThat(report(heartbeats, later).summary()).isEqualTo("No port was read by east: no umad device");
    }

    @Test
    void aClockThatRunsAheadDoesNotHideSilence() {
        CollectorHeartbeats heartbeats = new CollectorHeartbeats();
        heartbeats.heard(List.of(end("east", 9000, 9)), 0);
        heartbeats.heard(List.of(end("east", 9000, 9)), 99 * SECOND);

        assertThat(report(heartbeats, 100).state()).isEqualTo(StageState.BEHIND);
    }

    @Test
    void sweepsThatWereSetAsideShowForAWhileAlsoOfAFabricThatHasNoOthers() {
        CollectorHeartbeats heartbeats = new CollectorHeartbeats();
        Message.SweepEnd ahead = end("east", 40_000_000, 9);
        heartbeats.setAside(new FutureSweep(HALL, ahead.origin(), ahead.slot()), 0);
        assertThat(heartbeats.fabrics(Stream.empty())).containsExactly(HALL);

        heartbeats.heard(List.of(end("east", 10, 9)), 11 * SECOND);
        assertThat(report(heartbeats, 12).state()).isEqualTo(StageState.FAILING);
        assertThat(report(heartbeats, 12).summary()).contains("clock of collector east", "1971");

        heartbeats.heard(List.of(end("east", 300, 9)), 301 * SECOND);
        assertThat(report(heartbeats, 302).state()).isEqualTo(StageState.OK);
    }

    @Test
    void writersAreJudgedByTheirGroup() {
        assertThat(writers(0, 0, 2, StageState.OK).state()).isEqualTo(StageState.OK);
        assertThat(writers(0, 0, 20, StageState.OK).remedy()).contains("weir write");
        assertThat(writers(2, 0, 20, StageState.OK).state()).isEqualTo(StageState.OK);
        assertThat(writers(2, 0, 40, StageState.OK).state()).isEqualTo(StageState.BEHIND);
        assertThat(writers(2, 0, 40, StageState.FAILING).summary()).contains("database");
        assertThat(writers(2, 1, 0, StageState.OK).summary()).contains("newer Weir");
    }

    @Test
    void aDiskWarnsBeforeItIsFull() {
        assertThat(Stream.of(6L << 30, 4L << 30, 1L << 20)
                        .map(free -> new StageChecks.Space(free, 1L << 40))
                        .map(space -> StageChecks.disk(new Probe.Answer<>(space, null, Duration.ZERO))
                                .state()))
                .containsExactly(StageState.OK, StageState.BEHIND, StageState.FAILING);
    }

    @Test
    void aServerThatHangsFailsWithoutHoldingUpTheReport() throws InterruptedException {
        CountDownLatch asked = new CountDownLatch(1);
        try (Probe<StageChecks.Flow> probe = new Probe<>("Kafka", Duration.ofSeconds(1), Duration.ZERO, () -> {
            asked.countDown();
            new Semaphore(0).acquire();
            throw new AssertionError("it was never to answer");
        })) {
            asked.await();
            StageReport kafka = StageChecks.kafka(probe.latest());

            assertThat(kafka.summary()).isEqualTo("Kafka does not answer.");
            assertThat(new PipelineReport(List.of(kafka), null, null, null).isReady())
                    .isFalse();
            assertThat(StageChecks.analysis(probe.latest(), false).state()).isEqualTo(StageState.UNKNOWN);
        }
    }

    private static StageReport writers(int members, int held, long seconds, StageState database) {
        StageChecks.Flow flow = new StageChecks.Flow(
                new TopicGauge.Reading(Map.of(), Map.of(), members, 0, 0, held), lag(seconds, 1), lag(0, 0));
        return StageChecks.writers(new Probe.Answer<>(flow, null, Duration.ZERO), database, Optional.empty());
    }

    private static StageReport report(CollectorHeartbeats heartbeats, long second) {
        return heartbeats.report(HALL, true, second * SECOND).orElseThrow();
    }

    private static StageReport.Lag lag(long seconds, long messages) {
        return new StageReport.Lag(Duration.ofSeconds(seconds), messages);
    }

    private static Message.SweepEnd end(String collector, long second, int ports, String... problems) {
        return new Message.SweepEnd(
                HALL,
                new Origin(collector, "mad", Provenance.MEASURED),
                new Slot(second * SECOND, 10 * SECOND),
                1,
                ports,
                SECOND,
                RoutingMode.STATIC,
                Map.of(),
                List.of(problems),
                false);
    }
}
