package weir.monitor.advice;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.analytics.incidents.Trouble;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.monitor.FabricStatus;
import weir.monitor.Report;
import weir.monitor.advice.Advice.State;

/**
 * One fabric's advice, kept in step with its sweeps. It works in memory, so that a sweep never waits for the database,
 * and compares tables only when they or the topology have changed. Any thread may call it.
 */
final class Casebook {
    static final int KEPT = 100;

    /** So many of the newest sets of tables are looked for in the fabric, and the one in force. */
    private static final int WATCHED = 8;

    private static final int MEASURED_FRAMES = 6;

    private final NavigableMap<Long, Advice> pieces = new TreeMap<>();
    private final NavigableMap<Long, Proposal> watched = new TreeMap<>();
    private final Map<Long, Advice> unsaved = new HashMap<>();
    private FabricState state = FabricState.UNKNOWN;
    private String wiring = "";
    private int tablesHash;
    private boolean compared;
    private @Nullable FabricStatus latest;
    private @Nullable Breakage breakage;

    /** Broken routes for which no repair has been tried. */
    record Damage(long number, FabricStatus status, ForwardingTables loaded) {}

    Casebook() {}

    /** Goes on with stored advice. */
    Casebook(Map<Long, Advice> stored, Function<Long, Optional<Proposal>> proposals) {
        pieces.putAll(stored);
        stored.keySet().forEach(number -> stop(number, State.INTERRUPTED, "Weir stopped during the run."));
        pieces.descendingMap().forEach((number, advice) -> {
            if (advice.state() == State.APPLIED || (advice.state().hasTables() && watched.size() < WATCHED)) {
                proposals.apply(number).ifPresent(proposal -> watched.put(number, proposal));
            }
        });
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
            compared = false;
            watched.descendingKeySet().stream()
                    .skip(WATCHED)
                    .filter(old -> get(old).state() != State.APPLIED)
                    .toList()
                    .forEach(watched::remove);
        }
    }

    /** Takes a sweep, and returns the alarm if advised tables are in force and broken. */
    synchronized Optional<Finding> review(FabricStatus status) {
        long nanos = status.slot().endNanos();
        boolean known = status.state().topology().linkCount() > 0;
        // After a restart, sweeps come again from before what is already known.
        if (known && pieces.values().stream().allMatch(advice -> advice.latestTurnNanos() <= nanos)) {
            see(status.state());
            if (!compared) {
                noticeTables(status);
                breakage = inForce()
                        .filter(number -> !get(number).request().wiring().equals(wiring))
                        .flatMap(number -> Breakage.find(Objects.requireNonNull(watched.get(number)), state))
                        .orElse(null);
                compared = true;
            }
            inForce().ifPresent(number -> measure(number, status.report()));
            latest = status;
        }
        Breakage broken = breakage;
        return broken == null ? Optional.empty() : inForce().map(number -> alarm(number, broken));
    }

    synchronized Optional<Damage> unrepaired() {
        Breakage broken = breakage;
        FabricStatus status = latest;
        if (broken == null || status == null || status.routingMode() != RoutingMode.STATIC) {
            return Optional.empty();
        }
        return inForce()
                .filter(number -> repairOf(number).isEmpty())
                .map(number -> new Damage(number, status, broken.loaded()));
    }

    synchronized Optional<Long> running() {
        return first(State.RUNNING);
    }

    /** Newest first. */
    synchronized List<Standing> standings() {
        return pieces.descendingMap().entrySet().stream()
                .map(piece -> new Standing(piece.getKey(), piece.getValue(), staleReason(piece.getValue()), null))
                .toList();
    }

    synchronized Optional<Proposal> watched(long number) {
        return Optional.ofNullable(watched.get(number));
    }

    synchronized Map<Long, Advice> unsaved() {
        return Map.copyOf(unsaved);
    }

    synchronized void saved(long number, Advice advice) {
        unsaved.remove(number, advice);
    }

    /** Advice that can go: what was asked for before a time, or is one too many. The last stays, for its number. */
    synchronized List<Long> surplus(long beforeNanos) {
        List<Long> newestFirst = List.copyOf(pieces.descendingKeySet());
        return IntStream.range(1, newestFirst.size())
                .filter(rank ->
                        rank >= KEPT || get(newestFirst.get(rank)).request().atNanos() < beforeNanos)
                .mapToObj(newestFirst::get)
                .filter(number -> get(number).state() != State.APPLIED)
                .toList();
    }

    synchronized void forget(long number) {
        pieces.remove(number);
        watched.remove(number);
    }

    private void see(FabricState next) {
        if (!next.topology().equals(state.topology())) {
            wiring = Wiring.digest(next.topology());
            compared = false;
        }
        if (!next.tables().equals(state.tables())) {
            tablesHash = next.tables().hashCode();
            compared = false;
        }
        state = next;
    }

    /** Later advice builds on earlier, so the fabric may hold the changes of several. The closest is in force. */
    private void noticeTables(FabricStatus status) {
        if (state.tables().isEmpty()) {
            return;
        }
        Long former = inForce().orElse(null);
        Long closest = null;
        long fewest = Long.MAX_VALUE;
        long most = 0;
        for (Map.Entry<Long, Proposal> candidate : watched.entrySet()) {
            Uptake uptake = Uptake.of(candidate.getValue(), state);
            boolean already = candidate.getKey().equals(former);
            boolean tie = uptake.differing() == fewest && uptake.compared() == most;
            boolean better = tie
                    ? !Objects.equals(closest, former)
                    : uptake.differing() < fewest || (uptake.differing() == fewest && uptake.compared() > most);
            if (better && uptake.isInForce(already)) {
                closest = candidate.getKey();
                fewest = uptake.differing();
                most = uptake.compared();
            }
        }
        if (Objects.equals(closest, former)) {
            return;
        }
        long nanos = status.slot().endNanos();
        if (former != null) {
            put(former, get(former).replaced(nanos));
        }
        if (closest != null) {
            put(closest, get(closest).applied(nanos, baseline(get(closest), status)));
        }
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

    private void measure(long number, Report report) {
        Advice.Trial trial = Objects.requireNonNull(get(number).trial());
        if (trial.after() != null || breakage != null) {
            return;
        }
        // The slot in which the tables were first seen holds traffic from before them.
        long frames = report.frames().stream()
                .filter(frame -> frame.startNanos() >= trial.appliedNanos())
                .count();
        if (frames >= MEASURED_FRAMES && report.diagnosis().mean().startNanos() >= trial.appliedNanos()) {
            put(number, get(number).measured(Measurement.of(report.diagnosis())));
        }
    }

    private Finding alarm(long number, Breakage broken) {
        String remedy = repairOf(number)
                .map(repair -> switch (get(repair).state()) {
                    case OFFERED, REPLACED -> "Repaired tables are ready as advice " + repair + ": apply them,";
                    case RUNNING -> "Repaired tables are being made as advice " + repair + ": apply them,";
                    default -> "Advice " + repair + " gave no repaired tables: ask for new advice,";
                })
                .orElse("Apply the repaired tables in the list of advice,");
        return new Finding(
                Trouble.BROKEN_ROUTES,
                broken.place(),
                Finding.Severity.CRITICAL,
                "The tables of advice " + number + " drop " + Wording.count(broken.routes(), "route") + ": "
                        + broken.cause() + ". OpenSM's file engine will not mend them. " + remedy
                        + " or go back to the engine that ran before.",
                List.of());
    }

    private Optional<Long> repairOf(long number) {
        return pieces.descendingKeySet().stream()
                .filter(other -> {
                    Advice advice = get(other);
                    return Objects.equals(advice.request().repairs(), number)
                            && advice.request().wiring().equals(wiring)
                            && advice.state() != State.INTERRUPTED;
                })
                .findFirst();
    }

    private @Nullable String staleReason(Advice advice) {
        if (advice.prediction() == null || wiring.isEmpty()) {
            return null;
        }
        if (!advice.request().wiring().equals(wiring)) {
            return "Cables, link rates or LIDs have changed since this advice was made.";
        }
        return advice.state() == State.OFFERED && advice.request().tablesHash() != tablesHash
                ? "The tables in force have changed since this advice was made."
                : null;
    }

    private Optional<Long> inForce() {
        return first(State.APPLIED).filter(watched::containsKey);
    }

    private Optional<Long> first(State wanted) {
        return pieces.descendingKeySet().stream()
                .filter(number -> get(number).state() == wanted)
                .findFirst();
    }

    private boolean isRunning(long number) {
        return pieces.containsKey(number) && get(number).state() == State.RUNNING;
    }

    private Advice get(long number) {
        return Objects.requireNonNull(pieces.get(number));
    }

    private void put(long number, Advice advice) {
        pieces.put(number, advice);
        unsaved.put(number, advice);
    }
}
