package weir.monitor.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;
import static org.awaitility.Awaitility.await;
import static weir.monitor.live.DrivenDemo.ID;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.advisor.Score;
import weir.advisor.check.Checker;
import weir.advisor.routes.RouteAdvice;
import weir.fabric.Guid;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.demand.Roles;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.GuardState;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.fabric.sweep.TableLoader;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.monitor.advice.Advice.State;
import weir.monitor.live.DrivenDemo;
import weir.simulator.demo.DemoSource;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.JobTraffic;
import weir.simulator.flow.Workload;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;
import weir.store.Store;
import weir.store.TestDatabase;

/** The automatic take-back, from simulated counters through the real diagnosis to the demo's guard. */
class ProbationTest {
    private static final int LEAVES = 4;
    private static final int HOSTS_PER_LEAF = 8;
    private static final int SPINES = 4;
    private static final int REPORT_SWEEPS = 15;
    private static final Topology TREE =
            FatTree.twoLevel(LEAVES, HOSTS_PER_LEAF, SPINES).build();

    /** Hosts whose places on their leaves differ by 4 share a spine. */
    private static final ForwardingTables SPREAD = tables((leaf, place) -> place % SPINES);
    /** Every route moves, and the same flows meet as before. */
    private static final ForwardingTables AS_GOOD = tables((leaf, place) -> (place + 1) % SPINES);
    /** Neighbours share a spine too. */
    private static final ForwardingTables PAIRED = tables((leaf, place) -> place / 2 % SPINES);

    private final Store store = Store.open(TestDatabase.PLAIN.create());
    private Cluster cluster;
    private DrivenDemo demo;
    private Advisories advisories;
    private DemoGuard guard;
    private FabricStatus status;

    @AfterEach
    void stop() {
        advisories.close();
        store.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void tablesThatSlowABurstyJobAreTakenBack(int seed) {
        watch(seed).run("train", ring(0, 1).alternating(1, 2)).run("other", ring(2).alternating(3, 1));
        apply(PAIRED);
        sweep(4 * REPORT_SWEEPS);
        assertTakenBack();
        assertThat(status.state().tables()).isEqualTo(SPREAD);
    }

    @Test
    void soTheyAreWithoutTablesInTheSweepsAndAcrossARestart() {
        watch(1).run("train", ring(0, 1));
        apply(PAIRED);
        demo.report(state -> state.with(ForwardingTables.NONE));
        advisories.close();
        start();
        for (int i = 0; i < 4 * REPORT_SWEEPS; i++) {
            advisories.hear(ID, "sm", 1L, GuardState.HOLDING, "");
            demo.sweep(1);
        }
        assertThat(advice().endedBy(Approval.Ending.WORSE)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void jobsThatCollideNowAndThenAreNoise(int seed) {
        watch(seed).run("train", ring(0).alternating(seed, 3)).run("other", ring(4).alternating(4 * seed, 3 * seed));
        apply(AS_GOOD);
        assertKept();
    }

    @Test
    void aJobThatBeginsToCommunicate() {
        watch(1).run("train", ring(0, 4).at(20));
        apply(AS_GOOD);
        cluster.run("train", ring(0, 4));
        assertKeptThoughHeld();
    }

    @Test
    void aNeighbourThatBeginsToCommunicate() {
        watch(1).run("train", ring(0, 1, 2)).run("other", ring(4).at(10));
        apply(AS_GOOD);
        cluster.run("other", ring(4));
        assertKeptThoughHeld();
    }

    @Test
    void aJobThatWritesACheckpoint() {
        watch(1).run("train", ring(0, 1));
        apply(AS_GOOD);
        cluster.run("train", Workload.incast("", hosts(0), host(1)));
        assertKeptThoughHeld();
    }

    @Test
    void aJobThatTurnsToMoreThanTheUplinksCarry() {
        List<String> all = IntStream.range(0, LEAVES * HOSTS_PER_LEAF)
                .mapToObj(ProbationTest::host)
                .toList();
        watch(1).run("train", Workload.ring("", all));
        apply(AS_GOOD);
        cluster.run("train", Workload.allToAll("", all));
        assertKeptThoughHeld();
    }

    @Test
    void aCollisionThatComesWellAfterTheChange() {
        watch(1).run("train", leafByLeaf(0, 4));
        apply(AS_GOOD);
        sweep(REPORT_SWEEPS + 2);
        cluster.run("train", ring(0, 4));
        assertKeptThoughHeld();
    }

    @Test
    void aCollisionOnRoutesThatTheAdviceLeftAlone() {
        watch(1).run("train", leafByLeaf(0, 4));
        apply(tables((leaf, place) -> place == 3 ? 2 : place % SPINES));
        cluster.run("train", ring(0, 4));
        assertKeptThoughHeld();
    }

    @Test
    void aNewJobThatCollidesWithAnOldOne() {
        watch(1).run("train", ring(0)).run("leaving", ring(1));
        apply(AS_GOOD);
        cluster.end("leaving").run("arriving", ring(4));
        assertKeptThoughHeld();
    }

    /** Two flows share each uplink, and then none does. A job that computes too gains less traffic than stretch. */
    @ParameterizedTest
    @CsvSource({"0, 1.8", "1, 1.4"})
    void theMeasuredGainGoesWithTheTraffic(double computeSeconds, double trafficGain) {
        watch(1).run("train", ring(0, 4).alternating(computeSeconds, 1));
        apply(PAIRED);
        sweep(REPORT_SWEEPS + 2);
        Gain gain = advice().trial().gain().orElseThrow();
        double sent = gain.after().sentGbps() / gain.before().sentGbps();
        assertThat(sent).isCloseTo(trafficGain, withPercentage(10));
        assertThat(gain.after().jobSpeed() / gain.before().jobSpeed()).isCloseTo(sent, withPercentage(12));
        assertThat(gain.before().stretch() / gain.after().stretch()).isCloseTo(1.8, withPercentage(12));
    }

    /** The demo's jobs come and go, and its troubles begin within the first 90 s. */
    @ParameterizedTest
    @ValueSource(ints = {12, 24, 85})
    void theDemosOwnAdviceIsKeptAndItsUndoingIsNot(int sweeps) {
        demo = new DrivenDemo(new DemoSource(sweeps));
        start();
        sweep(sweeps);
        approve(advisories.ask(status, status.report(), Integer.MAX_VALUE).number());
        assertKept();

        apply(advisories.proposal(ID, 1).advice().previous());
        sweep(4 * REPORT_SWEEPS);
        assertThat(advisories.require(ID, 2).advice().endedBy(Approval.Ending.WORSE))
                .isTrue();
        assertThat(advice().state()).isEqualTo(State.APPLIED);
    }

    private void assertTakenBack() {
        assertThat(advice().endedBy(Approval.Ending.WORSE)).isTrue();
        assertThat(advice().approval().end().reason()).contains("worse", "job train");
        assertThat(advice().state()).isEqualTo(State.REPLACED);
    }

    private void assertKept() {
        sweep(4 * REPORT_SWEEPS);
        assertThat(advice().approval().end()).isNull();
        assertThat(advice().approval().phase()).isEqualTo(Approval.Phase.KEPT);
        assertThat(advice().state()).isEqualTo(State.APPLIED);
    }

    private void assertKeptThoughHeld() {
        assertKept();
        assertThat(Measurement.of(status.report().diagnosis())
                        .jobs()
                        .get("train")
                        .stretch())
                .isGreaterThan(
                        1.15 * advice().trial().before().jobs().get("train").stretch());
    }

    private Cluster watch(long seed) {
        cluster = new Cluster(seed);
        demo = new DrivenDemo(cluster);
        start();
        return cluster;
    }

    private void start() {
        advisories = new Advisories(store, Roles.NONE, Duration.ofHours(1), demo::now);
        guard = new DemoGuard(advisories, ID, demo.tableLoader(), () -> Optional.ofNullable(status));
        demo.watch(store, diagnosed -> status = advisories.review(diagnosed));
    }

    /** Plays an advisor that offers these tables, good or bad. */
    private void apply(ForwardingTables tables) {
        sweep(3 * REPORT_SWEEPS);
        Score score = new Score(1, 1, Map.of());
        FabricState now = status.state();
        approve(advisories.start(
                status,
                status.report(),
                progress -> new RouteAdvice(
                        RouteAdvice.Outcome.REBALANCED,
                        RouteAdvice.Basis.ESTIMATED_DEMAND,
                        tables,
                        now.tables(),
                        1,
                        List.of(),
                        score,
                        score,
                        Checker.check(now.topology(), tables),
                        null,
                        List.of(),
                        null)));
    }

    private void approve(long number) {
        await().atMost(Duration.ofSeconds(90))
                .until(() -> advisories.require(ID, number).advice().state() != State.RUNNING);
        advisories.approve(status, number, null);
        sweep(1);
    }

    private void sweep(int times) {
        for (int i = 0; i < times; i++) {
            guard.run();
            demo.sweep(1);
        }
    }

    private Advice advice() {
        return advisories.require(ID, 1).advice();
    }

    /** A ring through the hosts at these places of every leaf, each step of which crosses a spine. */
    private static Workload ring(int... places) {
        return Workload.ring("", hosts(places));
    }

    /** The same hosts in an order that leaves each leaf only once. */
    private static Workload leafByLeaf(int... places) {
        return Workload.ring("", hosts(places).stream().sorted().toList());
    }

    private static List<String> hosts(int... places) {
        return IntStream.of(places)
                .flatMap(place -> IntStream.range(0, LEAVES).map(leaf -> leaf * HOSTS_PER_LEAF + place))
                .mapToObj(ProbationTest::host)
                .toList();
    }

    private static String host(int index) {
        return "gpu-%03d".formatted(index + 1);
    }

    /** @param spine the one that leads to the host at a place of a leaf */
    private static ForwardingTables tables(IntBinaryOperator spine) {
        Map<Guid, ForwardingTable> bySwitch =
                new HashMap<>(UpDownTables.of(TREE).bySwitch());
        int[] hosts = IntStream.range(0, TREE.nodeCount()).filter(TREE::isHost).toArray();
        for (int from = 0; from < LEAVES; from++) {
            int leaf = TREE.target(TREE.firstLink(hosts[from * HOSTS_PER_LEAF]));
            int[] uplinks =
                    TREE.links(leaf).filter(TREE::isTrunk).map(TREE::portNumber).toArray();
            ForwardingTable.Builder table = bySwitch.get(TREE.node(leaf).guid()).toBuilder();
            for (int to = 0; to < hosts.length; to++) {
                if (to / HOSTS_PER_LEAF != from) {
                    int lid = TREE.node(hosts[to]).lid(1).orElseThrow().value();
                    table.route(lid, uplinks[spine.applyAsInt(to / HOSTS_PER_LEAF, to % HOSTS_PER_LEAF)]);
                }
            }
            bySwitch.put(TREE.node(leaf).guid(), table.build());
        }
        return new ForwardingTables(bySwitch);
    }

    /** The tree, with jobs that the test starts and changes. */
    private static final class Cluster implements Source {
        private final FlowModel model;
        private final List<Job> jobs = new ArrayList<>();
        private ForwardingTables tables = SPREAD;

        Cluster(long seed) {
            model = FlowModel.withTables(TREE, SPREAD, seed);
        }

        /** Starts a job as a ring, or its next phase on the same hosts. */
        Cluster run(String id, Workload workload) {
            if (jobs.stream().anyMatch(job -> job.id().equals(id))) {
                model.stop(id);
            } else {
                jobs.add(new Job(id, id, ((JobTraffic.Ring) workload.traffic()).hosts()));
            }
            model.start(workload.withId(id));
            return this;
        }

        Cluster end(String id) {
            jobs.removeIf(job -> job.id().equals(id));
            model.stop(id);
            return this;
        }

        @Override
        public String name() {
            return "demo";
        }

        @Override
        public Provenance provenance() {
            return Provenance.SIMULATED;
        }

        @Override
        public Optional<TableLoader> tableLoader() {
            return Optional.of(loaded -> {
                tables = loaded.isEmpty() ? SPREAD : loaded;
                model.reroute(tables);
            });
        }

        @Override
        public Sweep sweep(Slot slot, Supplier<ReadTime> clock) {
            model.advance(2);
            return new Sweep(
                    slot, new FabricState(TREE, tables, new JobList(jobs)), model.read(clock.get()), List.of());
        }
    }
}
