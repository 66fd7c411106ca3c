package weir.monitor.advice;

import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.analytics.report.Diagnosis;
import weir.fabric.Nanos;
import weir.fabric.routing.GuardState;
import weir.monitor.RefusedException;
import weir.monitor.advice.Approval.Ending;
import weir.monitor.advice.Approval.Phase;

/** How one fabric's approvals begin and end. At most one stands at a time. */
final class Approvals {
    private final AdviceIndex pieces;
    private final Guards guards;
    private final InstantSource clock;
    private @Nullable Probation probation;
    private long loadingNanos = Long.MIN_VALUE;

    Approvals(AdviceIndex pieces, Guards guards, InstantSource clock) {
        this.pieces = pieces;
        this.guards = guards;
        this.clock = clock;
    }

    Optional<Long> current() {
        return pieces.newest(Advice::isApproved);
    }

    /** Whether it is approved, or what a take-back would return to. */
    boolean needs(long number) {
        return current()
                .filter(current ->
                        current == number || Objects.equals(of(current).follows(), number))
                .isPresent();
    }

    /** @param prepared null if there is no report to compare with yet */
    void approve(long number, @Nullable String by, @Nullable Probation prepared) {
        if (pieces.is(number, Advice::isApproved)) {
            throw RefusedException.conflict("Advice " + number + " is approved already.");
        }
        Optional<Long> former = current();
        Long follows = former.map(old -> of(old).phase() == Phase.WAITING ? of(old).follows() : old)
                .orElse(null);
        former.ifPresent(old -> end(old, Ending.SUPERSEDED, "Advice " + number + " was approved in its place."));
        set(number, new Approval(by, now(), follows, Phase.WAITING, null));
        probation = prepared;
    }

    /** Ends the approval, and returns to the one that it followed. Whether those tables still fit, the guard judges. */
    void withdraw(long number, Ending cause, String reason) {
        if (!pieces.is(number, Advice::isApproved)) {
            throw RefusedException.conflict("Advice " + number + " is not approved, so there is nothing to take back.");
        }
        end(number, cause, reason);
        Long former = of(number).follows();
        if (former != null && pieces.is(former, advice -> advice.endedBy(Ending.SUPERSEDED))) {
            set(former, of(former).with(null));
        }
    }

    void hear(GuardReport report) {
        guards.hear(report);
        Long number = report.advice();
        if (number != null && pieces.is(number, Advice::isApproved)) {
            if (report.state() == GuardState.REFUSED) {
                String reason = "The guard on " + report.name() + " refused it. " + report.detail();
                withdraw(number, Ending.REFUSED, reason.strip());
            } else if (report.state() == GuardState.LOADING) {
                loadingNanos = now();
            } else if (report.state().holdsAdvice() && of(number).phase() == Phase.WAITING) {
                set(number, of(number).in(Phase.ON_PROBATION));
            }
        }
        lapse();
        if (overdue().filter(late -> !late.equals(number)).isPresent()) {
            throw RefusedException.stopped("Weir has just started, and waits to hear the other guards.");
        }
    }

    /** While Weir was away, a guard may have loaded the tables: it must have its say first. */
    void lapse() {
        overdue()
                .filter(number -> !guards.mayBeUnheard())
                .ifPresent(number -> withdraw(
                        number,
                        Ending.LAPSED,
                        "The approval lapsed, since no guard loaded the tables within " + Approval.PICKUP.toMinutes()
                                + " minutes."));
    }

    /**
     * Takes a whole report from under the advice in force.
     *
     * @param before of the earlier reports, the only one that outlasts a restart
     */
    void judge(long number, Proposal proposal, Measurement before, Diagnosis diagnosis) {
        if (!pieces.is(number, Advice::isApproved) || of(number).phase() != Phase.ON_PROBATION) {
            return;
        }
        Probation running = probation == null ? new Probation(proposal, List.of(before)) : probation;
        probation = running;
        Optional<String> worse = running.judge(diagnosis);
        if (worse.isPresent()) {
            withdraw(number, Ending.WORSE, worse.get());
        } else if (running.isOver()) {
            set(number, of(number).in(Phase.KEPT));
        }
    }

    private void end(long number, Ending cause, String reason) {
        set(number, of(number).with(new Approval.End(now(), cause, reason)));
        probation = null;
    }

    private Optional<Long> overdue() {
        return current()
                .filter(number -> of(number).phase() == Phase.WAITING
                        && now() - Math.max(of(number).atNanos(), loadingNanos) > Approval.PICKUP.toNanos());
    }

    private Approval of(long number) {
        return Objects.requireNonNull(pieces.get(number).approval());
    }

    private void set(long number, Approval approval) {
        pieces.change(number, advice -> advice.with(approval));
    }

    private long now() {
        return Nanos.of(clock.instant());
    }
}
