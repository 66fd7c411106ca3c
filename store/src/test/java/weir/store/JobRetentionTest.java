package weir.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import weir.analytics.accounts.Charge;
import weir.analytics.accounts.JobAccount;
import weir.analytics.accounts.JobEntry;
import weir.analytics.accounts.Loss;
import weir.analytics.accounts.Tally;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.jobs.Job;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;

class JobRetentionTest {
    private static final FabricId HALL = new FabricId("hall");
    private static final long STEP = JobPeriods.LENGTH_NANOS;
    private static final long MIDNIGHT = Nanos.of(Instant.parse("2026-03-01T00:00:00Z"));
    private static final Job JOB = new Job("7", "train", List.of("gpu1"));
    private static final Loss LOSS = new Loss(0.25, 0.5);

    private static Message.SweepEnd end(long nanos) {
        return new Message.SweepEnd(
                HALL,
                new Origin("east", "mad", Provenance.MEASURED),
                new Slot(nanos, STEP),
                0,
                0,
                0,
                RoutingMode.STATIC,
                Map.of(),
                List.of(),
                false);
    }

    @Test
    void aLongRunKeepsItsSumsInHoursOnceItsSweepsAreGoneAndGoesWholeWhenTooOld() {
        DatabaseSettings database = TestDatabase.PLAIN.create();
        try (Store store = Store.open(database)) {
            store.write(LongStream.rangeClosed(1, 36)
                    .<Message>mapToObj(step -> end(MIDNIGHT + step * STEP))
                    .toList());
            JobPeriods periods = new JobPeriods(store);
            for (JobPeriods.DuePeriod due : periods.due(HALL, 0, Long.MAX_VALUE)) {
                JobEntry entry = new JobEntry(
                        JOB,
                        due.startNanos(),
                        due.endNanos(),
                        8,
                        new Tally(300, 200, 100, 300, 100, 0, 0, 2, LOSS),
                        List.of(new Charge("slowLink", false, new PortId(new Guid(-2), 3), null, "a link", LOSS)));
                periods.write(
                        due,
                        new JobPeriods.Booked("", List.of(due.startNanos(), due.endNanos()), List.of(entry), List.of()),
                        Duration.ZERO);
            }
            store.write(List.of(end(MIDNIGHT + 300 * STEP)));
            JobAccountTable table = new JobAccountTable(store);
            List<JobAccount> before = table.runsOf(HALL, "7");
            long run = before.get(0).run();

            new JobRetention(store).enforce(0);
            assertThat(table.course(HALL, run)).hasSize(36);

            TestDatabase.execute(database, "DELETE FROM weir.sweep_end WHERE slot_nanos < " + (MIDNIGHT + 300 * STEP));
            new JobRetention(store).enforce(MIDNIGHT + 20 * STEP);
            assertThat(table.course(HALL, run)).hasSize(3);
            assertThat(table.runsOf(HALL, "7")).isEqualTo(before);
            JobCosts costs = new JobCosts(store, HALL, MIDNIGHT + 26 * STEP + STEP / 2, Long.MAX_VALUE);
            assertThat(costs.byKind(288 * STEP)).extracting(JobCosts.Cost::loss).containsExactly(LOSS.times(9.5));

            new JobRetention(store).enforce(MIDNIGHT + 37 * STEP);
            assertThat(table.runsOf(HALL, "7")).isEmpty();
            assertThat(TestDatabase.execute(database, "SELECT kind FROM weir.job_cost"))
                    .isEmpty();
        }
    }
}
