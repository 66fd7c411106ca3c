package weir.monitor.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static weir.fabric.routing.GuardState.FAILED;
import static weir.fabric.routing.GuardState.HANDED_BACK;
import static weir.fabric.routing.GuardState.HOLDING;
import static weir.fabric.routing.GuardState.IDLE;
import static weir.fabric.routing.GuardState.LOADING;
import static weir.fabric.routing.GuardState.REFUSED;
import static weir.fabric.routing.GuardState.REPAIRED;
import static weir.fabric.routing.GuardState.STANDBY;
import static weir.monitor.live.DrivenDemo.ID;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import weir.advisor.routes.RouteAdvice;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.fabric.PortId;
import weir.fabric.demand.Roles;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.GuardState;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.advice.Advice.State;
import weir.monitor.advice.Approval.Ending;
import weir.monitor.live.DrivenDemo;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.TestDatabase;

/** Approvals on the demo fabric, with real PostgreSQL. The test speaks for the guards. */
class ApprovalsTest {
    private final Store store = Store.open(TestDatabase.PLAIN.create());
    private final DrivenDemo demo = new DrivenDemo();
    private volatile Duration skipped = Duration.ZERO;
    private Advisories advisories;
    private FabricStatus status;

    @BeforeEach
    void offer() {
        start();
        ask();
    }

    private void start() {
        advisories = new Advisories(
                store, Roles.NONE, Duration.ofHours(1), () -> demo.now().plus(skipped));
        demo.watch(store, diagnosed -> status = advisories.review(diagnosed));
    }

    @AfterEach
    void stop() {
        advisories.close();
        store.close();
    }

    @Test
    void anApprovalNeedsAGuardAndFreshAdviceButATakeBackNeither() {
        assertThatThrownBy(() -> advisories.approve(status, 1, null))
                .hasMessageContaining("weir guard --url URL --fabric hall");
        assertThatThrownBy(() -> advisories.takeBack(ID, 1, null)).hasMessageContaining("not approved");
        assertThat(report("sm-a", null, IDLE)).isNull();
        skip(Duration.ofSeconds(31));
        assertThat(advisories.isGuarded(status)).isFalse();

        approve(1);
        assertThat(advice(1).state()).isEqualTo(State.OFFERED);
        assertThatThrownBy(() -> approve(1)).hasMessageContaining("approved already");
        skip(Duration.ofSeconds(31));
        loseACable();
        demo.sweep(1);
        advisories.takeBack(ID, 1, "grace");
        assertThat(advice(1).approval().end().reason()).contains("by grace");
        assertThat(report("sm-a", 1L, LOADING)).isNull();
        assertThatThrownBy(() -> approve(1)).hasMessageContaining("Cables");
    }

    @Test
    void aGuardsWordCountsWhereSweepsCarryOldTablesOrNone() {
        Proposal proposal = advisories.proposal(ID, 1);
        demo.report(state -> state.with(proposal.advice().previous()));
        approve(1);
        sweep(1, 1L, LOADING);
        assertThat(advice(1).state()).isEqualTo(State.OFFERED);

        demo.apply(proposal.advice().tables());
        sweep(1, 1L, HOLDING);
        assertThat(advice(1).state()).isEqualTo(State.APPLIED);
        demo.report(state -> state.with(ForwardingTables.NONE));
        sweep(16, 1L, HOLDING);
        Advice.Trial trial = advice(1).trial();
        Gain gain = trial.gain().orElseThrow();
        assertThat(gain.after().jobSpeed()).isGreaterThan(gain.before().jobSpeed());

        demo.report(state -> state.with(proposal.advice().previous()));
        restart();
        demo.sweep(2);
        report("sm-b", null, IDLE);
        sweep(1, 1L, HOLDING);
        assertThat(advice(1).trial()).isEqualTo(trial);

        skip(Duration.ofSeconds(31));
        sweep(1, 1L, HANDED_BACK);
        assertThat(advice(1).state()).isEqualTo(State.REPLACED);
        assertThat(advisories.approved(ID)).contains(1L);
    }

    @Test
    void whatAGuardHasRepairedIsStillAppliedAndRaisesNoAlarm() {
        approve(1);
        demo.apply(advisories.proposal(ID, 1).advice().tables());
        sweep(1, 1L, HOLDING);
        loseACable();
        sweep(15, 1L, REPAIRED);

        assertThat(advisories.list(ID))
                .extracting(each -> each.advice().state())
                .containsExactly(State.APPLIED);
        assertThat(findings("brokenRoutes")).isEmpty();
        assertThat(findings("guardDown")).isEmpty();
    }

    @Test
    void aTakeBackReturnsToWhatWasInForceAndNeitherIsPruned() {
        ask();
        ask();
        ask();
        approve(1);
        sweep(1, 1L, HOLDING);
        advisories.approve(status, 2, "ada");
        advisories.approve(status, 3, "grace");
        sweep(1, 3L, HOLDING);
        advisories.keepFrom(Long.MAX_VALUE);
        await().until(() -> advisories.list(ID).size() < 4);
        restart();

        assertThat(advisories.list(ID)).extracting(AdviceStanding::number).containsExactly(4L, 3L, 1L);
        assertThat(report("sm-a", null, IDLE)).isEqualTo(3);
        assertThat(advice(3).approval().by()).isEqualTo("grace");
        advisories.takeBack(ID, 3, null);
        assertThat(report("sm-a", 3L, HOLDING)).isEqualTo(1);
        advisories.takeBack(ID, 1, null);
        restart();
        assertThat(report("sm-a", 1L, HOLDING)).isNull();
    }

    @Test
    void aRefusalEndsOnlyTheApprovalThatItNames() {
        approve(1);
        assertThat(report("sm-a", 7L, REFUSED)).isEqualTo(1);
        assertThat(report("sm-a", 1L, REFUSED)).isNull();
        assertThat(advice(1).approval().end().cause()).isEqualTo(Ending.REFUSED);
        assertThat(advice(1).approval().end().reason()).isEqualTo("The guard on sm-a refused it. Its own words.");
    }

    @Test
    void anApprovalLapsesUnlessAMastersGuardLoadsIt() {
        approve(1);
        skip(Duration.ofMinutes(4));
        report("sm-a", 1L, LOADING);
        skip(Duration.ofMinutes(4));
        assertThat(report("sm-b", 1L, STANDBY)).isEqualTo(1);
        skip(Duration.ofMinutes(2));
        assertThat(report("sm-a", null, IDLE)).isNull();
        assertThat(advice(1).endedBy(Ending.LAPSED)).isTrue();
    }

    @Test
    void anOldApprovalDoesNotFireAfterARestart() {
        approve(1);
        restartAfter(Duration.ofDays(3));
        assertThatThrownBy(() -> report("sm-a", null, IDLE))
                .extracting("reason")
                .isEqualTo(RefusedException.Reason.STOPPED);
        skip(Duration.ofSeconds(31));
        assertThat(report("sm-a", null, IDLE)).isNull();
    }

    @Test
    void whatAGuardLoadedWhileWeirWasAwayStaysApproved() {
        approve(1);
        restartAfter(Duration.ofDays(3));
        assertThat(report("sm-b", 1L, STANDBY)).isEqualTo(1);
        assertThat(report("sm-a", 1L, HOLDING)).isEqualTo(1);
        skip(Duration.ofDays(3));
        assertThat(report("sm-a", null, IDLE)).isEqualTo(1);
    }

    @Test
    void guardsAreToldNothingThatIsNotStored() {
        approve(1);
        store.close();
        assertThat(report("sm-a", 1L, HOLDING)).isEqualTo(1);
        assertThatThrownBy(() -> advisories.takeBack(ID, 1, null)).isInstanceOf(StoreException.class);
        assertThatThrownBy(() -> report("sm-a", 1L, HOLDING)).isInstanceOf(StoreException.class);
        advisories.forget(ID);
    }

    @Test
    void aFailedOrSilentGuardIsAFinding() {
        sweep(1, null, FAILED);
        assertThat(guardDown().sentence()).contains("sm-a has failed. Its own words.");
        skip(Duration.ofSeconds(31));
        demo.sweep(1);
        assertThat(findings("guardDown")).isEmpty();

        approve(1);
        report("sm-b", 1L, STANDBY);
        skip(Duration.ofSeconds(31));
        sweep(1, 1L, HOLDING);
        assertThat(guardDown().severity()).isEqualTo(Severity.WARNING);
        assertThat(guardDown().sentence()).contains("sm-b has stopped").doesNotContain("sm-a");

        skip(Duration.ofHours(2));
        sweep(1, 1L, HOLDING);
        assertThat(findings("guardDown")).isEmpty();

        restart();
        demo.sweep(2);
        assertThat(findings("guardDown")).isEmpty();
        demo.sweep(15);
        assertThat(guardDown().severity()).isEqualTo(Severity.CRITICAL);
    }

    @Test
    void aGuardTooManyTakesOnlyASilentOnesPlace() {
        IntStream.range(0, Guards.MOST).forEach(each -> report("sm-" + each, null, IDLE));
        assertThatThrownBy(() -> report("late", null, IDLE)).hasMessageContaining("limit");
        skip(Duration.ofSeconds(31));
        report("late", null, IDLE);
        assertThat(advisories.guards(ID))
                .hasSize(Guards.MOST)
                .filteredOn(guard -> !guard.silent())
                .hasSize(1);
    }

    private void ask() {
        long number =
                demo.ask(advisories, status == null ? 30 : 1, Integer.MAX_VALUE).number();
        await().atMost(Duration.ofSeconds(90)).until(() -> advice(number).state() != State.RUNNING);
        assertThat(advice(number).state()).isEqualTo(State.OFFERED);
    }

    private void approve(long number) {
        report("sm-a", null, IDLE);
        advisories.approve(status, number, "ada");
    }

    /** Returns the answer. */
    private Long report(String name, Long advice, GuardState state) {
        advisories.hear(ID, name, advice, state, "Its own words.");
        return advisories.approved(ID).orElse(null);
    }

    private void sweep(int times, Long advice, GuardState state) {
        for (int i = 0; i < times; i++) {
            report("sm-a", advice, state);
            demo.sweep(1);
        }
    }

    private void loseACable() {
        RouteAdvice.Change change =
                advisories.proposal(ID, 1).advice().changes().get(0);
        PortId lost = new PortId(change.guid(), change.toPort());
        demo.report(state -> state.with(new Topology(
                state.topology().nodes(),
                state.topology().cables().stream()
                        .filter(cable -> !cable.a().equals(lost) && !cable.b().equals(lost))
                        .toList())));
    }

    private void skip(Duration time) {
        skipped = skipped.plus(time);
    }

    private void restart() {
        restartAfter(Duration.ZERO);
    }

    private void restartAfter(Duration time) {
        advisories.close();
        skip(time);
        start();
    }

    private Advice advice(long number) {
        return advisories.require(ID, number).advice();
    }

    private Finding guardDown() {
        assertThat(findings("guardDown")).hasSize(1);
        return findings("guardDown").get(0);
    }

    private List<Finding> findings(String kind) {
        return status.findings().stream()
                .filter(finding -> finding.kind().equals(kind))
                .toList();
    }
}
