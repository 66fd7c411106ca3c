package weir.monitor.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weir.monitor.live.ModelledSite.hosts;
import static weir.monitor.live.ModelledSite.uplink;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import weir.analytics.accounts.Charge;
import weir.analytics.accounts.JobAccount;
import weir.analytics.accounts.Loss;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.Report;
import weir.analytics.verdicts.Verdict;
import weir.fabric.Nanos;
import weir.fabric.sweep.Message;
import weir.fabric.topology.Node;
import weir.monitor.TimeRange;
import weir.monitor.accounts.JobAccounts;
import weir.monitor.accounts.JobAnswer;
import weir.simulator.flow.CableFault;
import weir.simulator.flow.Workload;
import weir.simulator.networks.UpDownTables;
import weir.store.DatabaseSettings;
import weir.store.JobAccountTable;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.TestDatabase;

/** An account says what the diagnosis says of the job's time, however its sweeps reached the store. */
class JobAccountsTest {
    private static final List<String> RING = hosts(1, 5);
    private static final List<String> RIVAL = hosts(4, 9);
    private static final JobAccountTable.JobFilter ALL =
            JobAccountTable.JobFilter.during(Long.MIN_VALUE, Long.MAX_VALUE);

    private static DatabaseSettings database;
    private static Store store;

    @BeforeAll
    static void open() {
        database = TestDatabase.PLAIN.create();
        store = Store.open(database);
    }

    @AfterAll
    static void close() {
        store.close();
    }

    private static void sweep(InProcessWeir weir, ModelledSite site, int sweeps) {
        IntStream.range(1, sweeps).forEach(sweep -> weir.storeOnly(site.sweep()));
        weir.receive(site.sweep());
    }

    private static void ring(ModelledSite site, String id, List<String> hosts) {
        site.start(id, Workload.ring("", hosts), hosts);
    }

    private static JobAnswer ask(InProcessWeir weir, ModelledSite site, String id, @Nullable TimeRange period) {
        return weir.accounts.answer(new JobAccounts.JobQuestion(id, site.id, null, period), Duration.ofMinutes(1));
    }

    private static void assertAgrees(JobAccount account, Report report) {
        Verdict verdict = report.diagnosis().verdicts().stream()
                .filter(each -> each.job().id().equals(account.job().id()))
                .findFirst()
                .orElseThrow();
        assertThat(account.tally().verdict()).isEqualTo(verdict.cause());
        assertThat(account.tally().stretch()).isCloseTo(verdict.stretch().factor(), withinPercentage(1));
        assertThat(account.tally().loss().mostGpuHours())
                .isCloseTo(verdict.stretch().mostGpuHoursLost(), withinPercentage(1));
        assertThat(account.charges().stream()
                        .mapToDouble(charge -> charge.loss().mostGpuHours())
                        .sum())
                .isCloseTo(account.tally().loss().mostGpuHours(), within(1e-9));
    }

    @Test
    void goodMinutesAndNewTablesTakeNothingFromALoss() {
        ModelledSite site = new ModelledSite("cured", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            sweep(weir, site, 11); // Into a new period.
            site.start("7", Workload.ring("", RING).alternating(1, 2), RING);
            ring(site, "8", RIVAL);
            sweep(weir, site, 12);
            Loss before = ask(weir, site, "7", null).account().tally().loss();
            assertThat(before.leastGpuHours()).isPositive();

            site.stop("8");
            site.reroute(UpDownTables.shuffled(ModelledSite.TREE, 1));
            sweep(weir, site, 15);
            JobAccount account = ask(weir, site, "7", null).account();
            assertThat(account.tally().loss().leastGpuHours()).isCloseTo(before.leastGpuHours(), withinPercentage(15));
            assertThat(account.charges()).extracting(Charge::kind).containsExactly("collidingRoutes");
        }
    }

    @Test
    void agreesWithTheDiagnosisThroughRestartsRepeatsAndTheEndOfItsSweeps() {
        ModelledSite site = new ModelledSite("collide", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            sweep(weir, site, 2);
            Instant start = site.now();
            ring(site, "7", RING);
            ring(site, "calm", hosts(13, 14));
            site.model.fail(uplink(1, 1), CableFault.symbolErrors(50));
            sweep(weir, site, 20);
            assertThat(ask(weir, site, "7", null).lines().get(0)).startsWith("Job 7 (train): no, there is no sign");
            ring(site, "8", RIVAL);
            Instant met = site.now();
            sweep(weir, site, 15);
            weir.restart();
            List<Message> repeated = site.sweep();
            weir.receive(repeated);
            assertAgrees(
                    ask(weir, site, "7", null).account(),
                    weir.queries.about(site.id, start, null).report());
            weir.storeOnly(repeated);
            sweep(weir, site, 24);
            Instant end = site.now();
            site.stop("7");
            sweep(weir, site, 2);

            JobAnswer answer = ask(weir, site, "7", null);
            assertAgrees(
                    answer.account(), weir.queries.about(site.id, start, end).report());
            // Two GPUs, at half speed for 400 s of 600.
            assertThat(answer.account().tally().loss().mostGpuHours()).isCloseTo(2 * 200.0 / 3600, withinPercentage(1));
            assertThat(answer.account().end()).isEqualTo(end);
            assertThat(answer.account().watchedShare()).isCloseTo(1, within(1e-9));
            assertThat(answer.account().charges()).extracting(Charge::kind).contains("collidingRoutes", "symbolErrors");
            assertThat(answer.course())
                    .extracting(step -> Math.round(step.tally().stretch()))
                    .startsWith(1L)
                    .endsWith(2L);
            assertThat(answer.lines()).hasSize(5).first().asString().contains("yes", "1.5 times");

            TimeRange part = new TimeRange(Nanos.of(met.minusSeconds(40)), Nanos.of(end.minusSeconds(10)));
            assertAgrees(
                    ask(weir, site, "7", part).account(),
                    weir.queries
                            .about(site.id, met.minusSeconds(40), end.minusSeconds(10))
                            .report());

            List<JobAccount> all = weir.accounts
                    .list(site.id, ALL, JobAccountTable.JobOrder.LOSS, 10)
                    .accounts();
            assertThat(all)
                    .extracting(account -> account.job().id())
                    .containsExactlyInAnyOrder("7", "8", "calm")
                    .endsWith("calm");

            TestDatabase.execute(
                    database, "DELETE FROM weir.sweep_end WHERE fabric = 'collide' AND slot_nanos < " + Nanos.of(end));
            weir.storeOnly(repeated);
            weir.restart();
            assertThat(ask(weir, site, "7", null).lines()).isEqualTo(answer.lines());
        }
    }

    @Test
    void keepsRunsApartAndOwnsUpToWhatNobodyWatched() {
        ModelledSite site = new ModelledSite("requeued", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            sweep(weir, site, 1);
            ring(site, "73_4", RING);
            sweep(weir, site, 3);
            site.stop("73_4");
            ring(site, "73_4", RING);
            ring(site, "lost", hosts(13, 14));
            site.start("elsewhere", Workload.ring("", hosts(2, 3)), List.of("cpu1", "cpu2"));
            sweep(weir, site, 4);
            site.stop("lost");
            site.pause(89);
            sweep(weir, site, 3);

            JobAnswer last = ask(weir, site, "73_4", null);
            assertThat(last.runs()).extracting(run -> run.tally().watched()).containsExactly(60.0, 30.0);
            assertThat(last.lines().get(0)).endsWith("while Weir watched, which was 6% of its run.");
            assertThat(last.lines().get(1)).contains("2 GPUs (one per adapter)", "running", "run 2 of 2");
            assertThat(ask(weir, site, "73_4~1", null).account().run())
                    .isEqualTo(last.runs().get(1).run());
            assertThat(ask(weir, site, "lost", null).lines().get(4)).contains("It ended while nobody swept.");
            assertThat(ask(weir, site, "elsewhere", null).lines())
                    .contains("Job elsewhere (train): cannot tell whether the network slowed it.", "Cost:    unknown.");
            assertThatThrownBy(() -> ask(weir, site, "73", null)).hasMessageContaining("such as 73_4");
            assertThatThrownBy(() -> ask(weir, site, "lost", new TimeRange(0, 1)))
                    .hasMessageContaining("in that period");

            ring(site, "unread", hosts(15, 16));
            site.pause(90);
            sweep(weir, site, 4);
            site.silent.addAll(
                    ModelledSite.TREE.nodes().stream().map(Node::guid).toList());
            sweep(weir, site, 4);
            assertThat(ask(weir, site, "unread", null).account().tally().watched())
                    .isEqualTo(30);

            weir.live.change(site.id, none -> new FabricSettings(null, null, "^(none)", null, null, null, null, null));
            assertThat(ask(weir, site, "lost", null).account().tally().verdict())
                    .isEqualTo(Verdict.Cause.TOO_LITTLE_DATA);
        }
    }

    @Test
    void sweepsThatComeLateFillTheirGapAndAnOutageLosesNothing() {
        ModelledSite site = new ModelledSite("late", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            ring(site, "7", RING);
            sweep(weir, site, 3);
            List<List<Message>> spooled = Stream.generate(site::sweep).limit(12).toList();
            sweep(weir, site, 3);
            assertThat(ask(weir, site, "7", null).account().tally().watched()).isEqualTo(170);

            spooled.subList(0, 5).forEach(weir::storeOnly);
            TestDatabase.execute(database, "ALTER TABLE weir.job_charge RENAME TO away");
            try {
                assertThatThrownBy(() -> weir.accounts.bringUpToDate(
                                weir.live.require(site.id), new TimeRange(0, Long.MAX_VALUE)))
                        .isInstanceOf(StoreException.class);
            } finally {
                TestDatabase.execute(database, "ALTER TABLE weir.away RENAME TO job_charge");
            }
            JobAnswer answer = ask(weir, site, "7", null);
            assertThat(answer.account().tally().watched()).isEqualTo(170);
            assertThat(answer.course())
                    .extracting(step -> step.tally().watched())
                    .containsExactly(70.0, 100.0);
        }
    }
}
