package weir.monitor.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static weir.monitor.live.DrivenDemo.ID;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.advisor.routes.RouteAdvice;
import weir.analytics.Finding;
import weir.analytics.incidents.Incident;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.demand.Roles;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.advice.Advice.State;
import weir.monitor.incidents.Incidents;
import weir.monitor.live.DrivenDemo;
import weir.simulator.networks.UpDownTables;
import weir.store.Store;
import weir.store.StoredIncident;
import weir.store.TestDatabase;

/** The life of advice on the demo fabric, with the real advisor and real PostgreSQL. */
class AdvisoriesTest {
    private static final int NO_LIMIT = Integer.MAX_VALUE;

    private final Store store = Store.open(TestDatabase.PLAIN.create());
    private final DrivenDemo demo = new DrivenDemo();
    private Advisories advisories;
    private Incidents incidents;

    @TempDir
    static Path journal;

    private List<Finding> alarms;

    @BeforeEach
    void start() {
        advisories = new Advisories(store, Roles.NONE, Duration.ofHours(1), demo::now);
        incidents = new Incidents(store, journal, List.of());
        demo.watch(store, diagnosed -> {
            FabricStatus status = advisories.review(diagnosed);
            alarms = status.findings().stream().filter(AdvisoriesTest::isAlarm).toList();
            incidents.accept(status);
        });
    }

    @AfterEach
    void stop() {
        advisories.close();
        incidents.close();
        store.close();
    }

    private void restart() {
        advisories.close();
        incidents.close();
        start();
    }

    @Test
    void aRunPastTheTimeLimitIsStopped() throws Exception {
        advisories.close();
        advisories = new Advisories(store, Roles.NONE, Duration.ZERO, demo::now);
        FabricStatus status = demo.sweep(2);
        advisories.start(status, status.report(), progress -> {
            while (true) {
                progress.reached("going round", 0);
                LockSupport.park();
            }
        });
        await(() -> advice(1).state() != State.RUNNING);
        assertThat(advice(1).state()).isEqualTo(State.FAILED);
        assertThat(advice(1).problem()).contains("limit");
    }

    @Test
    void adviceIsOfferedNoticedAndMeasuredAcrossRestarts() {
        Proposal proposal = offer();
        Advice offered = advice(1);
        assertThat(proposal.advice().after().jobSpeed())
                .isGreaterThan(proposal.advice().before().jobSpeed());

        restart();
        demo.sweep(2);
        assertThat(advisories.list(ID)).containsExactly(new AdviceStanding(1, offered, null, null));
        assertThat(advisories.proposal(ID, 1)).isEqualTo(proposal);

        demo.apply(proposal.advice().tables());
        demo.sweep(1);
        assertThat(advice(1).state()).isEqualTo(State.APPLIED);
        assertThat(advice(1).trial().gain()).isEmpty();

        demo.sweep(17);
        Gain gain = advice(1).trial().gain().orElseThrow();
        assertThat(gain.after().jobSpeed()).isGreaterThan(gain.before().jobSpeed());
        assertThat(gain.after().sentGbps()).isGreaterThan(gain.before().sentGbps());
        assertThat(gain.after().measurement().lostGbps())
                .isLessThan(gain.before().measurement().lostGbps());

        restart();
        demo.sweep(2);
        assertThat(advice(1).state()).isEqualTo(State.APPLIED);
        assertThat(advice(1).trial().gain()).contains(gain);

        demo.apply(proposal.advice().previous());
        demo.sweep(1);
        assertThat(advice(1).state()).isEqualTo(State.REPLACED);
    }

    @Test
    void storedLoadsAreThoseBehindTheScores() {
        offer();
        restart();
        Proposal stored = advisories.proposal(ID, 1);
        RouteAdvice advice = stored.advice();
        assertThat(worstTrunk(stored.topology(), advice.loads().before()))
                .isCloseTo(advice.before().worstLoad(), within(1e-5));
        assertThat(worstTrunk(stored.topology(), advice.loads().after()))
                .isCloseTo(advice.after().worstLoad(), within(1e-5));
        assertThat(advice.loads().after()).isNotEqualTo(advice.loads().before());
    }

    private static double worstTrunk(Topology topology, List<Float> loads) {
        return IntStream.range(0, topology.linkCount())
                .filter(topology::isTrunk)
                .mapToDouble(loads::get)
                .max()
                .orElseThrow();
    }

    @Test
    void aFabricsOwnRolesOutlastARestartAndShapeItsFiles() {
        Roles own =
                new Roles(List.of(new Roles.Rule("gpu-00?", "it's {a, \"b\"}", 1), new Roles.Rule("*", "rest", 0.1)));
        offer();
        advisories.roles().set(ID, Roles.NONE);
        advisories.roles().set(ID, own);
        restart();
        assertThat(advisories.roles().of(ID)).isEqualTo(new FabricRoles.Setting(own, true));
        assertThat(advisories.roles().of(new FabricId("other")).own()).isFalse();
        assertThat(advisories.guidFiles(ID, 1).compute()).hasSize(9 * 4);

        advisories.roles().reset(ID);
        assertThat(advisories.guidFiles(ID, 1).compute()).hasSize(512);
    }

    @Test
    void adviceThatWasNotAppliedGoesStaleAndRaisesNoAlarm() {
        Proposal proposal = offer();
        PortId lost = changedPort(proposal);

        demo.report(state -> without(lost, state));
        demo.sweep(1);
        assertThat(advisories.require(ID, 1).staleReason()).contains("Cables");
        assertThat(advice(1).state()).isEqualTo(State.OFFERED);
        assertThat(alarms).isEmpty();

        demo.report(state -> state);
        demo.sweep(1);
        assertThat(advisories.require(ID, 1).staleReason()).isNull();
    }

    @Test
    void aLostCableUnderAdvisedTablesOpensAnIncidentUnlessItIsMendedInTime() {
        Proposal proposal = offer();
        PortId lost = changedPort(proposal);
        demo.apply(proposal.advice().tables());
        demo.sweep(2);
        restart();
        demo.sweep(1);
        assertThat(alarms).isEmpty();

        demo.report(state -> without(lost, state));
        demo.sweep(10);
        assertThat(alarms).isEmpty();
        demo.sweep(1);
        await(() -> !openAlarms().isEmpty());
        Topology whole = proposal.topology();
        assertThat(openAlarms()).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(Finding.Severity.CRITICAL);
            assertThat(finding.place()).isIn(lost, whole.portId(whole.reverse(whole.link(lost))));
            assertThat(finding.sentence())
                    .contains("advice 1", "is down", "weir guard")
                    .doesNotContain("apply");
        });

        Topology cut = demo.sweep(1).state().topology();
        demo.apply(UpDownTables.of(cut));
        demo.sweep(1);
        assertThat(alarms).isEmpty();
        assertThat(advisories.list(ID)).hasSize(1);
    }

    @Test
    void aHostThatLeavesBreaksNothingButOneThatIsNewDoes() {
        Proposal proposal = offer();
        demo.apply(proposal.advice().tables());
        Topology whole = proposal.topology();
        int host = IntStream.range(0, whole.nodeCount())
                .filter(whole::isHost)
                .findFirst()
                .orElseThrow();
        PortId leaving = whole.portId(whole.firstLink(host));
        demo.report(state -> without(leaving, state));
        demo.sweep(11);
        assertThat(advice(1).state()).isEqualTo(State.APPLIED);
        assertThat(alarms).isEmpty();

        PortId joining = new PortId(new Guid(0x77), 1);
        Node node = new Node(
                joining.guid(),
                NodeKind.ADAPTER,
                "fresh",
                1,
                null,
                List.of(Port.addressed(1, new Guid(0x78), new Lid(9000))));
        Cable cable =
                new Cable(joining, whole.portId(whole.reverse(whole.link(leaving))), whole.rate(whole.link(leaving)));
        demo.report(state -> {
            Topology rest = without(leaving, state).topology();
            return state.with(new Topology(
                    Stream.concat(
                                    rest.nodes().stream()
                                            .filter(old -> !old.guid().equals(leaving.guid())),
                                    Stream.of(node))
                            .toList(),
                    Stream.concat(rest.cables().stream(), Stream.of(cable)).toList()));
        });
        demo.sweep(11);
        assertThat(alarms).extracting(Finding::place).containsExactly(joining);
    }

    @Test
    void onlyAStaticFabricIsOfferedTables() {
        for (RoutingMode mode : List.of(RoutingMode.ADAPTIVE, RoutingMode.UNKNOWN)) {
            demo.route(mode);
            FabricStatus status = demo.sweep(1);
            assertThatThrownBy(() -> advisories.ask(status, status.report(), NO_LIMIT))
                    .hasMessageContainingAll("adaptively", "/api/v1/fabrics/hall/remedies")
                    .extracting("reason")
                    .isEqualTo(RefusedException.Reason.CONFLICT);
        }
        assertThat(advisories.list(ID)).isEmpty();
    }

    @Test
    void anUploadWithoutRatesOrWithoutTablesIsAdvisedForAllToAll() {
        demo.comeFrom(FabricStatus.UPLOAD_SOURCE);
        demo.ask(advisories, 1, 1);
        await(() -> advice(1).state() != State.RUNNING);
        assertThat(advisories.proposal(ID, 1).advice().basis()).isEqualTo(RouteAdvice.Basis.ASSUMED_ALL_TO_ALL);

        demo.report(state -> state.with(ForwardingTables.NONE));
        demo.ask(advisories, 2, NO_LIMIT);
        await(() -> advice(2).state() != State.RUNNING);
        assertThat(advisories.proposal(ID, 2).advice().outcome()).isEqualTo(RouteAdvice.Outcome.FRESH_TABLES);
    }

    @Test
    void oneRunAtATimeWhichCanBeCancelledAndEndsWithWeir() {
        FabricStatus status = demo.sweep(2);
        // A run that is cancelled holds the advisor until it has stopped.
        CompletableFuture<RouteAdvice> stopping = new CompletableFuture<>();
        advisories.start(status, status.report(), progress -> {
            progress.report("holding", 0);
            return stopping.join();
        });
        await(() -> advisories.require(ID, 1).stage().step().equals("holding"));
        advisories.cancel(ID, 1);

        assertThat(advisories.ask(status, status.report(), NO_LIMIT).stage().step())
                .contains("waiting");
        assertThatThrownBy(() -> advisories.ask(status, status.report(), 5))
                .hasMessageContaining("Advice 2 is still being made");
        assertThat(advisories.cancel(ID, 2).advice().state()).isEqualTo(State.CANCELLED);
        assertThatThrownBy(() -> advisories.cancel(ID, 2)).hasMessageContaining("not running");
        assertThatThrownBy(() -> advisories.proposal(ID, 2)).hasMessageContaining("cancelled");

        stopping.cancel(false);
        advisories.start(status, status.report(), progress -> {
            while (true) {
                progress.reached("going round", 0);
                LockSupport.park();
            }
        });
        restart();
        assertThat(advisories.list(ID))
                .extracting(standing -> standing.advice().state())
                .containsExactly(State.INTERRUPTED, State.CANCELLED, State.CANCELLED);
    }

    private Proposal offer() {
        demo.ask(advisories, 30, NO_LIMIT);
        await(() -> advice(1).state() != State.RUNNING);
        assertThat(advice(1).state()).as(advice(1).toString()).isEqualTo(State.OFFERED);
        return advisories.proposal(ID, 1);
    }

    private Advice advice(long number) {
        return advisories.require(ID, number).advice();
    }

    private List<Finding> openAlarms() {
        return incidents.list(ID, new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE), true, null, 1000).stream()
                .map(StoredIncident::incident)
                .map(Incident::latest)
                .filter(AdvisoriesTest::isAlarm)
                .toList();
    }

    private static boolean isAlarm(Finding finding) {
        return finding.kind().equals("brokenRoutes");
    }

    private static PortId changedPort(Proposal proposal) {
        RouteAdvice.Change change = proposal.advice().changes().get(0);
        return new PortId(change.guid(), change.toPort());
    }

    private static FabricState without(PortId port, FabricState state) {
        return state.with(new Topology(
                state.topology().nodes(),
                state.topology().cables().stream()
                        .filter(cable -> !cable.a().equals(port) && !cable.b().equals(port))
                        .toList()));
    }

    private static void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + 90 * Nanos.PER_SECOND;
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as("time left").isPositive();
            LockSupport.parkNanos(20_000_000);
        }
    }
}
