package weir.monitor.advice;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.report.Report;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.GuardState;
import weir.fabric.sweep.FabricState;
import weir.monitor.FabricStatus;
import weir.monitor.advice.Advice.State;

/**
 * One fabric's advice, kept in step with its sweeps and its guards. It works in memory, so that a sweep never waits for
 * the database, and compares tables only when they or the topology have changed. Any thread may call it.
 */
final class FabricAdvice {
    static final int KEPT = 100;

    /** So many of the newest sets of tables are looked for in the fabric, and those in use. */
    private static final int WATCHED = 8;

    private static final int MEASURED_FRAMES = 6;

    /** A guard that does not report to Weir has this long to mend routes, and then two sweeps to show it. */
    private static final Duration MENDING = Duration.ofSeconds(15);

    private final AdviceIndex pieces = new AdviceIndex();
    private final NavigableMap<Long, Proposal> watched = new TreeMap<>();

    /** The last reports under the present tables that share no frame, oldest first. */
    private final List<Measurement> earlier = new ArrayList<>();

    private final Guards guards;
    private final Approvals approvals;
    private FabricState state = FabricState.UNKNOWN;
    private String wiring = "";
    private String tablesDigest = TablesDigest.of(ForwardingTables.NONE);
    private boolean tablesCompared;
    private boolean routesFollowed;
    private @Nullable FabricStatus latest;
    private @Nullable BrokenRoutes breakage;
    private long brokenSinceNanos;
    private @Nullable Long savedApproval;

    /** What has changed since the last save, and the advice that is approved once it is stored. */
    record Changes(Map<Long, Advice> pieces, @Nullable Long approved) {}

    FabricAdvice(InstantSource clock) {
        guards = new Guards(clock);
        approvals = new Approvals(pieces, guards, clock);
    }

    /** Goes on with stored advice. */
    FabricAdvice(InstantSource clock, Map<Long, Advice> stored, Function<Long, Optional<Proposal>> proposals) {
        this(clock);
        stored.forEach(pieces::addStored);
        for (long number : pieces.newestFirst()) {
            stop(number, State.INTERRUPTED, "Weir stopped during the run.");
            if (isInUse(number) || (pieces.get(number).state().hasTables() && watched.size() < WATCHED)) {
                proposals.apply(number).ifPresent(proposal -> watched.put(number, proposal));
            }
        }
        savedApproval = approvals.current().orElse(null);
    }

    synchronized void begin(long number, Advice running) {
        pieces.addStored(number, running);
    }

    /** Returns whether it was still running. */
    synchronized boolean stop(long number, State how, String why) {
        boolean running = isRunning(number);
        if (running) {
            pieces.change(number, advice -> advice.stopped(how, why));
        }
        return running;
    }

    synchronized void finish(long number, Proposal proposal) {
        if (!isRunning(number)) {
            return;
        }
        pieces.change(number, advice -> advice.finished(proposal.advice()));
        if (pieces.get(number).state().hasTables()) {
            watched.put(number, proposal);
            watched.descendingKeySet().stream()
                    .skip(WATCHED)
                    .filter(old -> !isInUse(old))
                    .toList()
                    .forEach(watched::remove);
        }
    }

    synchronized void approve(long number, Proposal proposal, @Nullable String by) {
        List<Measurement> before = new ArrayList<>(earlier);
        if (latest != null) {
            before.add(Measurement.of(latest.report().diagnosis()));
        }
        approvals.approve(number, by, before.isEmpty() ? null : new Probation(proposal, before));
        watched.put(number, proposal);
    }

    synchronized void withdraw(long number, Approval.Ending cause, String reason) {
        approvals.withdraw(number, cause, reason);
    }

    synchronized void hear(GuardReport report) {
        approvals.hear(report);
    }

    synchronized void lapse() {
        approvals.lapse();
    }

    /** As the database has it. */
    synchronized Optional<Long> savedApproval() {
        return Optional.ofNullable(savedApproval);
    }

    synchronized boolean isApprovalSaved() {
        return approvals.current().equals(savedApproval());
    }

    synchronized List<AdviceStanding.Guard> guards() {
        return guards.all().stream()
                .map(report -> new AdviceStanding.Guard(report, guards.isSilent(report)))
                .toList();
    }

    /** Takes a sweep, and returns what is wrong with the advised tables in force or with their guards. */
    synchronized List<Finding> review(FabricStatus status) {
        long nanos = status.slot().endNanos();
        boolean known = status.state().topology().linkCount() > 0;
        // After a restart, sweeps come again from before what is already known.
        if (known && pieces.newest(advice -> advice.latestTurnNanos() > nanos).isEmpty()) {
            see(status.state());
            Optional<GuardReport> master = guards.master();
            if (master.isPresent()) {
                believe(master.get(), status);
            } else if (approvals.current().isEmpty() || !guards.mayBeUnheard()) {
                readTables(status);
                measure(status.report());
            }
            latest = status;
        }
        long patienceNanos = MENDING.toNanos() + 2 * status.slot().lengthNanos();
        Optional<Finding> broken = Optional.ofNullable(breakage)
                .filter(found -> nanos - brokenSinceNanos >= patienceNanos)
                .flatMap(found -> inForce().map(found::toFinding));
        return Stream.concat(broken.stream(), guards.trouble(approvals.current().orElse(null)).stream())
                .toList();
    }

    synchronized Optional<Long> running() {
        return pieces.newest(advice -> advice.state() == State.RUNNING);
    }

    /** Newest first. */
    synchronized List<AdviceStanding> standings() {
        return pieces.newestFirst().stream()
                .map(number -> new AdviceStanding(number, pieces.get(number), staleReason(pieces.get(number)), null))
                .toList();
    }

    synchronized Optional<Proposal> watched(long number) {
        return Optional.ofNullable(watched.get(number));
    }

    synchronized Changes unsaved() {
        return new Changes(pieces.unsaved(), approvals.current().orElse(null));
    }

    synchronized void saved(Changes changes) {
        pieces.saved(changes.pieces());
        savedApproval = changes.approved();
    }

    /** Advice that can go: what was asked for before a time, or is one too many. The last stays, for its number. */
    synchronized List<Long> surplus(long beforeNanos) {
        List<Long> newestFirst = pieces.newestFirst();
        return IntStream.range(1, newestFirst.size())
                .filter(rank -> rank >= KEPT
                        || pieces.get(newestFirst.get(rank)).request().atNanos() < beforeNanos)
                .mapToObj(newestFirst::get)
                .filter(number -> !isInUse(number))
                .toList();
    }

    synchronized void forget(long number) {
        pieces.remove(number);
        watched.remove(number);
    }

    private void see(FabricState next) {
        if (!next.topology().equals(state.topology())) {
            wiring = CablesAndLids.digest(next.topology());
            routesFollowed = false;
        }
        if (!next.tables().equals(state.tables())) {
            tablesDigest = TablesDigest.of(next.tables());
            tablesCompared = false;
            routesFollowed = false;
        }
        state = next;
    }

    /** A guard has asked the switches just now, while a sweep's tables may be old or missing. It mends routes too. */
    private void believe(GuardReport master, FabricStatus status) {
        tablesCompared = true;
        routesFollowed = true;
        breakage = null;
        if (master.state() != GuardState.LOADING) {
            Optional<Long> held = Optional.ofNullable(master.advice())
                    .filter(number -> master.state().holdsAdvice()
                            && pieces.is(number, advice -> advice.state().hasTables()));
            turnTo(held, status);
            measure(status.report());
        }
    }

    private void readTables(FabricStatus status) {
        if (!tablesCompared && !state.tables().isEmpty()) {
            turnTo(TableAgreement.closest(watched, inForce().orElse(null), state), status);
            tablesCompared = true;
        }
        if (!routesFollowed) {
            brokenSinceNanos = breakage == null ? status.slot().endNanos() : brokenSinceNanos;
            breakage = inForce()
                    .filter(number -> !pieces.get(number).request().wiring().equals(wiring))
                    // What a guard has made of its tables shows only in a dump.
                    .filter(number -> pieces.get(number).approval() == null
                            || !state.tables().isEmpty())
                    .flatMap(this::watched)
                    .flatMap(proposal -> BrokenRoutes.find(proposal, state))
                    .orElse(null);
            routesFollowed = true;
        }
    }

    private void turnTo(Optional<Long> next, FabricStatus status) {
        if (next.equals(inForce())) {
            return;
        }
        long nanos = status.slot().endNanos();
        inForce().ifPresent(number -> pieces.change(number, advice -> advice.replaced(nanos)));
        next.ifPresent(number -> pieces.change(number, advice -> advice.applied(nanos, baseline(advice, status))));
        earlier.clear();
    }

    /**
     * Tables are read less often than counters, so the last report may already show the new ones. The report that the
     * advice was asked on is the safer one, while any of its jobs still runs.
     */
    private Measurement baseline(Advice advice, FabricStatus status) {
        Measurement asked = advice.request().measurement();
        boolean comparable = advice.trial() == null
                && asked.sharesAJobWith(Measurement.of(status.report().diagnosis()));
        return comparable || latest == null
                ? asked
                : Measurement.of(latest.report().diagnosis());
    }

    private void measure(Report report) {
        long startNanos = report.diagnosis().mean().startNanos();
        long frames = report.frames().stream()
                .filter(frame -> frame.startNanos() >= startNanos)
                .count();
        // The slot in which the tables were first seen holds traffic from before them.
        boolean mixed =
                pieces.newest(advice -> advice.latestTurnNanos() > startNanos).isPresent();
        if (frames < MEASURED_FRAMES || mixed || breakage != null) {
            return;
        }
        if (earlier.isEmpty() || earlier.get(earlier.size() - 1).endNanos() <= startNanos) {
            earlier.add(Measurement.of(report.diagnosis()));
        }
        if (earlier.size() > Probation.EARLIER_REPORTS) {
            earlier.remove(0);
        }
        inForce().ifPresent(number -> {
            Advice.Trial trial = Objects.requireNonNull(pieces.get(number).trial());
            if (trial.after() == null) {
                pieces.change(number, advice -> advice.measured(Measurement.of(report.diagnosis())));
            }
            watched(number)
                    .ifPresent(proposal -> approvals.judge(number, proposal, trial.before(), report.diagnosis()));
        });
    }

    private @Nullable String staleReason(Advice advice) {
        if (advice.prediction() == null || wiring.isEmpty()) {
            return null;
        }
        if (!advice.request().wiring().equals(wiring)) {
            return "Cables, link rates or LIDs have changed since this advice was made.";
        }
        return advice.state() == State.OFFERED
                        && !advice.isApproved()
                        && !advice.request().wasMadeUnder(state.tables(), tablesDigest)
                ? "The tables in force have changed since this advice was made."
                : null;
    }

    private boolean isInUse(long number) {
        return pieces.get(number).state() == State.APPLIED || approvals.needs(number);
    }

    private Optional<Long> inForce() {
        return pieces.newest(advice -> advice.state() == State.APPLIED);
    }

    private boolean isRunning(long number) {
        return pieces.is(number, advice -> advice.state() == State.RUNNING);
    }
}
