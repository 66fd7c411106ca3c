package weir.monitor.advice;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.analytics.Wording;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.report.Diagnosis;
import weir.analytics.verdicts.Verdict;
import weir.fabric.PortId;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.monitor.advice.Measurement.Pace;

/**
 * Judges whether approved tables made things worse, from the first three reports under them that share no frame. In
 * every one of these the same job must be slowed, and the jobs together must have a higher stretch than before.
 *
 * <p>Each condition for a slowed job rules out another cause. Noise and its usual phases stay within what earlier
 * reports showed. A job that begins to communicate sends more, not less. A checkpoint, a slow link or a full fabric is
 * not a collision of routes. A collision with a job that is new or sends more, or on routes that the advice left alone,
 * is not its doing.
 */
final class Probation {
    static final int REPORTS = 3;
    static final int EARLIER_REPORTS = 5;

    /** A stretch that rises by less than this factor may be noise. */
    private static final double SLOWER = 1.15;

    private static final double SENT_MARGIN = 0.05;

    private final Proposal proposal;
    private final List<Measurement> before;
    private final List<Measurement> after = new ArrayList<>();
    private final Set<String> suspects;

    /** @param before oldest first, and at least one */
    Probation(Proposal proposal, List<Measurement> before) {
        this.proposal = proposal;
        this.before = List.copyOf(before);
        suspects = new HashSet<>(last(before).jobs().keySet());
    }

    /** Takes a whole report from under the tables, and says why they are to be taken back, if they are. */
    Optional<String> judge(Diagnosis diagnosis) {
        if (!after.isEmpty() && diagnosis.mean().startNanos() < last(after).endNanos()) {
            return Optional.empty();
        }
        after.add(Measurement.of(diagnosis));
        Gain gain = Gain.between(last(before), last(after));
        boolean slower = gain.after().stretch() > gain.before().stretch();
        List<Verdict> slowed = diagnosis.verdicts().stream()
                .filter(verdict -> slower && suspects.contains(verdict.job().id()) && isSlowed(verdict, diagnosis))
                .toList();
        suspects.clear();
        slowed.forEach(verdict -> suspects.add(verdict.job().id()));
        return slowed.stream().findFirst().filter(worst -> isOver()).map(this::reason);
    }

    boolean isOver() {
        return after.size() >= REPORTS;
    }

    private boolean isSlowed(Verdict now, Diagnosis diagnosis) {
        return paces(now.job().id()).allMatch(then -> now.stretch().factor() >= SLOWER * stretch(then))
                && paces(now.job().id()).anyMatch(then -> now.sentGbps() <= then.sentGbps() * (1 - SENT_MARGIN))
                && now.roots().stream().anyMatch(root -> isOfTheAdvice(root, diagnosis));
    }

    private boolean isOfTheAdvice(Root root, Diagnosis diagnosis) {
        return root.kind() == RootKind.COLLIDING_ROUTES
                && root.jobs().stream().allMatch(this::sendsNoMore)
                && carriesMovedRoutes(diagnosis.topology().portId(root.link()));
    }

    private boolean sendsNoMore(String job) {
        Pace now = last(after).jobs().get(job);
        return now != null && paces(job).anyMatch(then -> now.sentGbps() <= then.sentGbps() * (1 + SENT_MARGIN));
    }

    /** A route that moves at one switch changes the load further on too, where the entries are as they were. */
    private boolean carriesMovedRoutes(PortId port) {
        ForwardingTables advised = proposal.advice().tables();
        return advised.of(port.guid()).stream()
                .flatMapToInt(
                        table -> IntStream.range(1, table.lidLimit()).filter(lid -> table.port(lid) == port.port()))
                .anyMatch(lid -> advised.bySwitch().entrySet().stream().anyMatch(each -> {
                    ForwardingTable previous =
                            proposal.advice().previous().bySwitch().get(each.getKey());
                    return previous == null
                            || previous.port(lid) != each.getValue().port(lid);
                }));
    }

    private Stream<Pace> paces(String job) {
        return before.stream().map(then -> then.jobs().get(job)).filter(Objects::nonNull);
    }

    private String reason(Verdict worst) {
        Pace then = Objects.requireNonNull(last(before).jobs().get(worst.job().id()));
        return "Weir took it back, since the measured result was worse. Under these tables, colliding routes slowed job "
                + worst.job().id() + " " + Wording.times(worst.stretch().factor()) + ", against "
                + Wording.times(stretch(then)) + " before.";
    }

    private static double stretch(Pace pace) {
        return Objects.requireNonNullElse(pace.stretch(), Double.NaN);
    }

    private static Measurement last(List<Measurement> measurements) {
        return measurements.get(measurements.size() - 1);
    }
}
