package weir.monitor.advice;

import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.advisor.Progress;
import weir.advisor.remedies.GuidFiles;
import weir.advisor.routes.RouteAdvice;
import weir.advisor.routes.RouteAdvisor;
import weir.advisor.routes.RouteRequest;
import weir.analytics.Finding;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.demand.Roles;
import weir.fabric.routing.GuardState;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.Rounds;
import weir.monitor.TimeRange;
import weir.monitor.advice.Advice.State;
import weir.monitor.limits.Task;
import weir.monitor.limits.Task.Stage;
import weir.monitor.limits.TaskRunner;
import weir.store.Store;
import weir.store.StoreException;

/**
 * Every fabric's advice on routes. One thread runs the advisor, for one request at a time. Another saves what has
 * changed, and tries again while the database is away. Any thread may call it.
 */
public final class Advisories implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final Duration TIME_LIMIT = Duration.ofMinutes(10);
    private static final int MAX_WAITING = 8;
    private static final Stage QUEUED = new Stage("waiting for its turn", 0);

    private final AdviceCodec archive;
    private final FabricRoles roles;
    private final GivenDemands demands;
    private final TaskRunner advisor;
    private final Map<FabricId, FabricAdvice> books = new ConcurrentHashMap<>();
    private final Map<Key, Task<?>> runs = new ConcurrentHashMap<>();
    private final InstantSource clock;
    private final Object saving = new Object();
    private final Rounds rounds;
    private volatile long oldestKeptNanos = Long.MIN_VALUE;

    private record Key(FabricId fabric, long number) {}

    /** Goes on with the stored advice. The roles are for fabrics that have none of their own. */
    public Advisories(Store store, Roles roles) {
        this(store, roles, TIME_LIMIT, InstantSource.system());
    }

    Advisories(Store store, Roles roles, Duration timeLimit, InstantSource clock) {
        this.clock = clock;
        this.roles = new FabricRoles(store, roles);
        advisor = new TaskRunner("runs of the advisor", 1, MAX_WAITING, timeLimit);
        demands = new GivenDemands(store);
        archive = new AdviceCodec(store);
        archive.all()
                .forEach((fabric, stored) ->
                        books.put(fabric, new FabricAdvice(clock, stored, number -> archive.proposal(fabric, number))));
        rounds = new Rounds("weir-advice", PAUSE, this::round);
    }

    /** Takes a fabric's newest status without waiting, and adds what is wrong with advised tables or guards. */
    public FabricStatus review(FabricStatus status) {
        FabricStatus reviewed = status;
        for (Finding finding : book(status.id()).review(status)) {
            reviewed = reviewed.with(finding);
        }
        return reviewed;
    }

    /** Starts a run for the traffic of a report, from the tables in force. */
    public synchronized AdviceStanding ask(FabricStatus status, Report report, int maxChanges) {
        requireStatic(status);
        FabricState state = status.state();
        if (state.topology().linkCount() == 0) {
            throw RefusedException.conflict(
                    "Weir knows no cables of fabric " + status.id() + ", so it cannot route it.");
        }
        if (!report.loads().topology().equals(state.topology())) {
            throw RefusedException.conflict("The cables of fabric " + status.id()
                    + " have changed since that time, so its traffic does not fit them. Choose a later one.");
        }
        book(status.id()).running().ifPresent(number -> {
            throw RefusedException.conflict("Advice " + number + " is still being made. Wait for it, or cancel it.");
        });
        advisor.requireRoom();
        // Files without rates or without tables will never tell their traffic, so the advisor assumes all-to-all.
        boolean trafficIsUntold = status.isRecording()
                && (status.frame() == null || state.tables().isEmpty());
        RouteRequest request = new RouteRequest(
                state.topology(),
                roles.of(status.id()).roles(),
                report.settings().hostRule(),
                state.tables(),
                demands.of(status, report),
                trafficIsUntold ? List.of() : report.frames(),
                maxChanges);
        return require(status.id(), start(status, report, progress -> RouteAdvisor.advise(request, progress)));
    }

    public synchronized AdviceStanding cancel(FabricId fabric, long number) {
        require(fabric, number);
        if (!book(fabric).stop(number, State.CANCELLED, "It was cancelled.")) {
            throw RefusedException.conflict("Advice " + number + " is not running, so there is nothing to cancel.");
        }
        Optional.ofNullable(runs.get(new Key(fabric, number))).ifPresent(advisor::cancel);
        return require(fabric, number);
    }

    /** Lets the fabric's guards load the advice. Nothing here marks it as applied: that follows when one confirms it. */
    public AdviceStanding approve(FabricStatus status, long number, @Nullable String by) {
        FabricId fabric = status.id();
        requireStatic(status);
        synchronized (saving) {
            Proposal proposal = proposal(fabric, number);
            AdviceStanding standing = require(fabric, number);
            if (!standing.advice().state().hasTables()) {
                throw RefusedException.conflict("Advice " + number + " is to change nothing.");
            }
            if (!isGuarded(status)) {
                throw RefusedException.conflict("No guard of fabric " + fabric + " has reported in the last "
                        + Guards.SILENCE.toSeconds() + " s, and only a guard loads tables. Start one beside each"
                        + " subnet manager: weir guard --url URL --fabric " + fabric);
            }
            if (standing.staleReason() != null) {
                throw RefusedException.conflict(standing.staleReason() + " Ask again.");
            }
            book(fabric).approve(number, proposal, by);
            try {
                save(fabric, book(fabric));
            } catch (StoreException e) {
                // The operator is told that it failed, so it must not take effect when the database is back.
                book(fabric).withdraw(number, Approval.Ending.LAPSED, "The approval could not be stored.");
                throw e;
            }
        }
        return require(fabric, number);
    }

    public AdviceStanding takeBack(FabricId fabric, long number, @Nullable String by) {
        book(fabric)
                .withdraw(
                        number,
                        Approval.Ending.TAKEN_BACK,
                        "It was taken back" + (by == null ? "." : " by " + by + "."));
        save(fabric, book(fabric));
        return require(fabric, number);
    }

    /** Takes a guard's report. */
    public void hear(FabricId fabric, String name, @Nullable Long advice, GuardState state, String detail) {
        book(fabric).hear(new GuardReport(name, advice, state, detail, clock.instant()));
    }

    /**
     * What guards are to load. They act on it, so it is only ever what a restart would find too.
     *
     * @throws StoreException if it has changed, and the database is away
     */
    public Optional<Long> approved(FabricId fabric) {
        FabricAdvice book = book(fabric);
        if (!book.isApprovalSaved()) {
            save(fabric, book);
        }
        return book.savedApproval();
    }

    /** Whether the fabric has advice, which may have outlasted its sweeps. */
    public boolean knows(FabricId fabric) {
        return books.containsKey(fabric) && !list(fabric).isEmpty();
    }

    /** Whether a guard has reported lately. A recording has none. */
    public boolean isGuarded(FabricStatus status) {
        return !status.isRecording() && guards(status.id()).stream().anyMatch(guard -> !guard.silent());
    }

    /** By name. */
    public List<AdviceStanding.Guard> guards(FabricId fabric) {
        return book(fabric).guards();
    }

    /** For a fabric that is about to be deleted. */
    public synchronized void forget(FabricId fabric) {
        book(fabric).running().ifPresent(number -> cancel(fabric, number));
        books.remove(fabric);
    }

    /** Advice that was asked for before this time soon goes, but for a fabric's last and those in use. */
    public void keepFrom(long nanos) {
        oldestKeptNanos = nanos;
    }

    public FabricRoles roles() {
        return roles;
    }

    /** Newest first. */
    public List<AdviceStanding> list(FabricId fabric) {
        return book(fabric).standings().stream()
                .map(standing -> standing.advice().state() != State.RUNNING
                        ? standing
                        : new AdviceStanding(
                                standing.number(),
                                standing.advice(),
                                null,
                                Optional.ofNullable(runs.get(new Key(fabric, standing.number())))
                                        .map(run -> run.status().stage())
                                        .orElse(QUEUED)))
                .toList();
    }

    public AdviceStanding require(FabricId fabric, long number) {
        return list(fabric).stream()
                .filter(standing -> standing.number() == number)
                .findFirst()
                .orElseThrow(() -> RefusedException.notFound("Fabric " + fabric + " has no advice " + number + "."));
    }

    /** What the run gave. */
    public Proposal proposal(FabricId fabric, long number) {
        Advice advice = require(fabric, number).advice();
        return Optional.ofNullable(advice.prediction())
                .flatMap(finished -> book(fabric).watched(number).or(() -> archive.proposal(fabric, number)))
                .orElseThrow(() -> RefusedException.conflict("Advice " + number + " has no result. "
                        + Objects.requireNonNullElse(advice.problem(), "It is still being made.")));
    }

    /** For the topology that the advice was made for. */
    public GuidFiles guidFiles(FabricId fabric, long number) {
        return GuidFiles.of(
                proposal(fabric, number).topology(), roles.of(fabric).roles());
    }

    /** @throws RefusedException unless the fabric may be offered tables */
    public static void requireStatic(FabricStatus status) {
        if (status.routingMode() == RoutingMode.STATIC) {
            return;
        }
        String reason = switch (status.routingMode()) {
            case ADAPTIVE -> " routes adaptively, and loading tables would turn that off.";
            case ECMP -> " hashes its flows over equal paths, which no table can steer.";
            default ->
                " may route adaptively, and loading tables would turn that off. If its routes are static, say so"
                        + " in its settings, or with --routing-mode static.";
        };
        throw RefusedException.conflict("Fabric " + status.id() + reason
                + " The remedies that need no tables are at /api/v1/fabrics/" + status.id() + "/remedies.");
    }

    @Override
    public void close() {
        rounds.close();
        advisor.close();
        books.forEach(this::save);
    }

    long start(FabricStatus status, Report report, Function<Progress, RouteAdvice> work) {
        FabricState state = status.state();
        Advice running = Advice.running(new Advice.Request(
                Nanos.now(),
                status.provenance(),
                CablesAndLids.digest(state.topology()),
                TablesDigest.of(state.tables()),
                null,
                Measurement.of(status.report().diagnosis()),
                new TimeRange(
                        report.frames().get(0).startNanos(), report.loads().endNanos())));
        Key key = new Key(status.id(), archive.add(status.id(), running));
        FabricAdvice book = book(key.fabric());
        book.begin(key.number(), running);
        // The task cannot take itself out before it is in.
        synchronized (runs) {
            runs.put(
                    key, advisor.<Task.Body>submit(progress -> finish(key, book, state, work.apply(progress)), task -> {
                        synchronized (runs) {
                            runs.remove(key);
                        }
                        Task.Status end = task.status();
                        State how = end.state() == Task.TaskState.INTERRUPTED ? State.INTERRUPTED : State.FAILED;
                        book.stop(key.number(), how, String.valueOf(end.problem()));
                    }));
        }
        return key.number();
    }

    private void finish(Key key, FabricAdvice book, FabricState state, RouteAdvice advice) {
        Proposal proposal = new Proposal(advice, state.topology());
        try {
            archive.attach(key.fabric(), key.number(), proposal);
            book.finish(key.number(), proposal);
        } catch (StoreException e) {
            book.stop(key.number(), e.isTransient() ? State.INTERRUPTED : State.FAILED, String.valueOf(e.getMessage()));
        }
    }

    private void round() {
        books.forEach((fabric, book) -> {
            book.lapse();
            save(fabric, book);
            prune(fabric, book);
        });
    }

    private void save(FabricId fabric, FabricAdvice book) {
        synchronized (saving) {
            FabricAdvice.Changes changes = book.unsaved();
            if (!changes.pieces().isEmpty()) {
                archive.update(fabric, changes.pieces());
                book.saved(changes);
            }
        }
    }

    private void prune(FabricId fabric, FabricAdvice book) {
        synchronized (saving) {
            for (long number : book.surplus(oldestKeptNanos)) {
                archive.delete(fabric, number);
                book.forget(number);
            }
        }
    }

    private FabricAdvice book(FabricId fabric) {
        return books.computeIfAbsent(fabric, first -> new FabricAdvice(clock));
    }
}
