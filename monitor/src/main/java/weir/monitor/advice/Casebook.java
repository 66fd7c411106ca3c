package weir.monitor.advice;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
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
import weir.analytics.frame.Frame;
import weir.fabric.Nanos;
import weir.fabric.sweep.FabricState;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.Report;
import weir.monitor.advice.Advice.State;
import weir.monitor.advice.Approval.Ending;
import weir.monitor.advice.Approval.Phase;

/**
 * One fabric's advice, kept in step with its sweeps and its guards. It works in memory, so that a sweep never waits for
 * the database, and compares tables only when they or the topology have changed. Any thread may call it.
 */
final class Casebook {
    static final int KEPT = 100;

    /** So many of the newest sets of tables are looked for in the fabric, and those in use. */
    private static final int WATCHED = 8;

    private static final int MEASURED_FRAMES = 6;

    /** A guard that does not report to Weir has this long to mend routes, and then two sweeps to show it. */
    private static final Duration MENDING = Duration.ofSeconds(15);

    private final NavigableMap<Long, Advice> pieces = new TreeMap<>();
    private final NavigableMap<Long, Proposal> watched = new TreeMap<>();
    private final Map<Long, Advice> unsaved = new HashMap<>();
    /** The last reports under the present tables that share no frame, oldest first. */
    private final List<Measurement> earlier = new ArrayList<>();

    private final InstantSource clock;
    private final Guards guards;
    private FabricState state = FabricState.UNKNOWN;
    private String wiring = "";
    private int tablesHash;
    private boolean tablesCompared;
    private boolean routesFollowed;
    private @Nullable FabricStatus latest;
    private @Nullable Breakage breakage;
    private long brokenSinceNanos;
    private @Nullable Probation probation;
    private @Nullable Long savedApproval;
    private long loadingNanos = Long.MIN_VALUE;

    /** What has changed since the last save, and the advice that is approved once it is stored. */
    record Changes(Map<Long, Advice> pieces, @Nullable Long approved) {}

    Casebook(InstantSource clock) {
        this.clock = clock;
        guards = new Guards(clock);
    }

    /** Goes on with stored advice. */
    Casebook(InstantSource clock, Map<Long, Advice> stored, Function<Long, Optional<Proposal>> proposals) {
        this(clock);
        pieces.putAll(stored);
        stored.keySet().forEach(number -> stop(number, State.INTERRUPTED, "Weir stopped during the run."));
        pieces.descendingMap().forEach((number, advice) -> {
            if (isInUse(number) || (advice.state().hasTables() && watched.size() < WATCHED)) {
                proposals.apply(number).ifPresent(proposal -> watched.put(number, proposal));
            }
        });
        savedApproval = approved().orElse(null);
    }

    synchronized void begin(long number, Advice running) {
        pieces.put(number, running);
    }

    /** Returns whether it was still running. */
    synchronized boolean stop(long number, State how, String why) {
        boolean running = isRunning(number);
        if (running) {
            put(number, get(number).stopped(how, why));
        }
        return running;
    }

    synchronized void finish(long number, Proposal proposal) {
        if (!isRunning(number)) {
            return;
        }
        put(number, get(number).finished(proposal.advice()));
        if (get(number).state().hasTables()) {
            watched.put(number, proposal);
            watched.descendingKeySet().stream()
                    .skip(WATCHED)
                    .filter(old -> !isInUse(old))
                    .toList()
                    .forEach(watched::remove);
        }
    }

    synchronized void approve(long number, Proposal proposal, @Nullable String by) {
        Long former = approved().orElse(null);
        if (Objects.equals(former, number)) {
            throw RefusedException.conflict("Advice " + number + " is approved already.");
        }
        Long follows = former;
        if (former != null) {
            follows =
                    approval(former).phase() == Phase.WAITING ? approval(former).follows() : former;
            end(former, Ending.SUPERSEDED, "Advice " + number + " was approved in its place.");
        }
        put(number, get(number).with(new Approval(by, now(), follows, Phase.WAITING, null)));
        watched.put(number, proposal);
        if (latest != null) {
            List<Measurement> before = new ArrayList<>(earlier);
            before.add(Measurement.of(latest.report().diagnosis()));
            probation = new Probation(proposal, before);
        }
    }

    /** Ends the approval, and returns to the one that it followed. Whether those tables still fit is the guard's to say. */
    synchronized void withdraw(long number, Ending cause, String reason) {
        if (!isApproved(number)) {
            throw RefusedException.conflict("Advice " + number + " is not approved, so there is nothing to take back.");
        }
        end(number, cause, reason);
        Optional.ofNullable(approval(number).follows())
                .filter(former -> pieces.containsKey(former) && get(former).endedBy(Ending.SUPERSEDED))
                .ifPresent(
                        former -> put(former, get(former).with(approval(former).with(null))));
    }

    synchronized void hear(GuardReport report) {
        guards.hear(report);
        Long number = report.advice();
        if (number != null && isApproved(number)) {
            if (report.state() == GuardReport.State.REFUSED) {
                withdraw(
                        number,
                        Ending.REFUSED,
                        ("The guard on " + report.name() + " refused it. " + report.detail()).strip());
            } else if (report.state() == GuardReport.State.LOADING) {
                loadingNanos = now();
            } else if (report.state().holdsAdvice() && approval(number).phase() == Phase.WAITING) {
                put(number, get(number).with(approval(number).in(Phase.ON_PROBATION)));
            }
        }
        lapse();
        if (overdue().filter(late -> !late.equals(number)).isPresent()) {
            throw RefusedException.stopped("Weir has just started, and waits to hear the other guards.");
        }
    }

    /** While Weir was away, a guard may have loaded the tables: it must have its say first. */
    synchronized void lapse() {
        overdue()
                .filter(number -> !guards.mayBeUnheard())
                .ifPresent(number -> withdraw(
                        number,
                        Ending.LAPSED,
                        "The approval lapsed, since no guard loaded the tables within " + Approval.PICKUP.toMinutes()
                                + " minutes."));
    }

    synchronized Optional<Long> approved() {
        return pieces.keySet().stream().filter(this::isApproved).findFirst();
    }

    /** As the database has it. */
    synchronized Optional<Long> savedApproval() {
        return Optional.ofNullable(savedApproval);
    }

    synchronized boolean isGuarded() {
        return guards.anyReports();
    }

    synchronized List<Standing.Guard> guards() {
        return guards.all().stream()
                .map(report -> new Standing.Guard(report, guards.isSilent(report)))
                .toList();
    }

    /** Takes a sweep, and returns what is wrong with the advised tables in force or with their guards. */
    synchronized List<Finding> review(FabricStatus status) {
        long nanos = status.slot().endNanos();
        boolean known = status.state().topology().linkCount() > 0;
        // After a restart, sweeps come again from before what is already known.
        if (known && pieces.values().stream().allMatch(advice -> advice.latestTurnNanos() <= nanos)) {
            see(status.state());
            Optional<GuardReport> master = guards.master();
            if (master.isPresent()) {
                believe(master.get(), status);
            } else if (approved().isEmpty() || !guards.mayBeUnheard()) {
                readTables(status);
            }
            measure(status.report());
            latest = status;
        }
        boolean unmended = nanos - brokenSinceNanos
                >= MENDING.toNanos() + 2 * status.slot().lengthNanos();
        Optional<Finding> broken = Optional.ofNullable(breakage)
                .filter(found -> unmended)
                .flatMap(found -> inForce().map(found::toFinding));
        return Stream.concat(broken.stream(), guards.trouble(approved().orElse(null)).stream())
                .toList();
    }

    synchronized Optional<Long> running() {
        return first(State.RUNNING);
    }

    /** Newest first. */
    synchronized List<Standing> standings() {
        return pieces.descendingMap().entrySet().stream()
                .map(piece -> new Standing(piece.getKey(), piece.getValue(), staleReason(piece.getKey()), null))
                .toList();
    }

    synchronized Optional<Proposal> watched(long number) {
        return Optional.ofNullable(watched.get(number));
    }

    synchronized Changes unsaved() {
        return new Changes(Map.copyOf(unsaved), approved().orElse(null));
    }

    synchronized void saved(Changes changes) {
        changes.pieces().forEach(unsaved::remove);
        savedApproval = changes.approved();
    }

    /** Advice that can go: what was asked for before a time, or is one too many. The last stays, for its number. */
    synchronized List<Long> surplus(long beforeNanos) {
        List<Long> newestFirst = List.copyOf(pieces.descendingKeySet());
        return IntStream.range(1, newestFirst.size())
                .filter(rank ->
                        rank >= KEPT || get(newestFirst.get(rank)).request().atNanos() < beforeNanos)
                .mapToObj(newestFirst::get)
                .filter(number -> !isInUse(number))
                .toList();
    }

    synchronized void forget(long number) {
        pieces.remove(number);
        watched.remove(number);
        unsaved.remove(number);
    }

    private void see(FabricState next) {
        if (!next.topology().equals(state.topology())) {
            wiring = Wiring.digest(next.topology());
            routesFollowed = false;
        }
        if (!next.tables().equals(state.tables())) {
            tablesHash = next.tables().hashCode();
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
        if (master.state() != GuardReport.State.LOADING) {
            turnTo(
                    Optional.ofNullable(master.advice())
                            .filter(number -> master.state().holdsAdvice()
                                    && pieces.containsKey(number)
                                    && get(number).state().hasTables()),
                    status);
        }
    }

    private void readTables(FabricStatus status) {
        if (!tablesCompared && !state.tables().isEmpty()) {
            turnTo(Uptake.closest(watched, inForce().orElse(null), state), status);
            tablesCompared = true;
        }
        if (!routesFollowed) {
            brokenSinceNanos = breakage == null ? status.slot().endNanos() : brokenSinceNanos;
            breakage = inForce()
                    .filter(number -> !get(number).request().wiring().equals(wiring))
                    // What a guard has made of its tables shows only in a dump.
                    .filter(number ->
                            get(number).approval() == null || !state.tables().isEmpty())
                    .flatMap(this::watched)
                    .flatMap(proposal -> Breakage.find(proposal, state))
                    .orElse(null);
            routesFollowed = true;
        }
    }

    private void turnTo(Optional<Long> next, FabricStatus status) {
        if (next.equals(inForce())) {
            return;
        }
        long nanos = status.slot().endNanos();
        inForce().ifPresent(number -> put(number, get(number).replaced(nanos)));
        next.ifPresent(number -> put(number, get(number).applied(nanos, baseline(get(number), status))));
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
        Frame mean = report.diagnosis().mean();
        Optional<Advice.Trial> trial = inForce().map(number -> get(number).trial());
        // The slot in which the tables were first seen holds traffic from before them.
        boolean whole =
                trial.filter(begun -> mean.startNanos() < begun.appliedNanos()).isEmpty()
                        && report.frames().stream()
                                        .filter(frame -> frame.startNanos() >= mean.startNanos())
                                        .count()
                                >= MEASURED_FRAMES;
        if (!whole || breakage != null) {
            return;
        }
        if (earlier.isEmpty() || earlier.get(earlier.size() - 1).endNanos() <= mean.startNanos()) {
            earlier.add(Measurement.of(report.diagnosis()));
            earlier.subList(0, Math.max(0, earlier.size() - Probation.EARLIER_REPORTS))
                    .clear();
        }
        trial.ifPresent(begun -> {
            long number = inForce().orElseThrow();
            if (begun.after() == null) {
                put(number, get(number).measured(Measurement.of(report.diagnosis())));
            }
            if (isApproved(number) && approval(number).phase() == Phase.ON_PROBATION) {
                watched(number).ifPresent(proposal -> judge(number, proposal, begun, report));
            }
        });
    }

    private void judge(long number, Proposal proposal, Advice.Trial trial, Report report) {
        // Of the earlier reports, only the stored one outlasts a restart.
        Probation running =
                Objects.requireNonNullElseGet(probation, () -> new Probation(proposal, List.of(trial.before())));
        probation = running;
        Optional<String> worse = running.judge(report.diagnosis());
        if (worse.isPresent()) {
            withdraw(number, Ending.WORSE, worse.get());
        } else if (running.isOver()) {
            put(number, get(number).with(approval(number).in(Phase.KEPT)));
        }
    }

    private void end(long number, Ending cause, String reason) {
        put(number, get(number).with(approval(number).with(new Approval.End(now(), cause, reason))));
        probation = null;
    }

    private Optional<Long> overdue() {
        return approved()
                .filter(number -> approval(number).phase() == Phase.WAITING
                        && now() - Math.max(approval(number).atNanos(), loadingNanos) > Approval.PICKUP.toNanos());
    }

    private @Nullable String staleReason(long number) {
        Advice advice = get(number);
        if (advice.prediction() == null || wiring.isEmpty()) {
            return null;
        }
        if (!advice.request().wiring().equals(wiring)) {
            return "Cables, link rates or LIDs have changed since this advice was made.";
        }
        return advice.state() == State.OFFERED
                        && !isApproved(number)
                        && advice.request().tablesHash() != tablesHash
                ? "The tables in force have changed since this advice was made."
                : null;
    }

    /** In force, approved, or what a take-back would return to. */
    private boolean isInUse(long number) {
        return get(number).state() == State.APPLIED
                || approved()
                        .filter(current -> current == number
                                || Objects.equals(approval(current).follows(), number))
                        .isPresent();
    }

    private boolean isApproved(long number) {
        Approval approval = pieces.containsKey(number) ? get(number).approval() : null;
        return approval != null && approval.end() == null;
    }

    private Approval approval(long number) {
        return Objects.requireNonNull(get(number).approval());
    }

    private Optional<Long> inForce() {
        return first(State.APPLIED);
    }

    private Optional<Long> first(State wanted) {
        return pieces.descendingKeySet().stream()
                .filter(number -> get(number).state() == wanted)
                .findFirst();
    }

    private boolean isRunning(long number) {
        return pieces.containsKey(number) && get(number).state() == State.RUNNING;
    }

    private long now() {
        return Nanos.of(clock.instant());
    }

    private Advice get(long number) {
        return Objects.requireNonNull(pieces.get(number));
    }

    private void put(long number, Advice advice) {
        pieces.put(number, advice);
        unsaved.put(number, advice);
    }
}
