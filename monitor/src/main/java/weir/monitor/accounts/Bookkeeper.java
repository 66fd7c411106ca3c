package weir.monitor.accounts;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.accounts.JobEntry;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.jobs.JobRun;
import weir.fabric.jobs.JobState;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.Message;
import weir.ingest.Daemons;
import weir.monitor.FabricStatus;
import weir.monitor.Rounds;
import weir.monitor.TimeRange;
import weir.monitor.history.History;
import weir.monitor.history.PastReports;
import weir.monitor.live.LiveFabrics;
import weir.store.JobPeriods;
import weir.store.Rollups;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.StoredJson;

/**
 * Makes the entries of the periods that are due. Each comes from the stored sweeps, through the analysis that answers
 * any question about that period. So it does not matter how fast or how late the sweeps came, or who stored them.
 *
 * <p>One thread does the work. Unasked it takes a quarter of the time at most. Whoever needs a period sooner waits for
 * that thread, so work is neither doubled nor lost when the asker gives up.
 */
public final class Bookkeeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Bookkeeper.class);
    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final Duration TURN = Duration.ofSeconds(1);
    private static final int RESTS_PER_TURN = 3;

    /** A period under way is made again unasked after this long, or after so many times what it took. */
    private static final Duration REFRESH = Duration.ofSeconds(20);

    private static final int REFRESH_COSTS = 10;

    /** For askers who would not wait for it, the period under way is made again only after so many times what it took. */
    private static final int DEAR_COSTS = 3;

    private static final Duration DEAR = Duration.ofSeconds(5);
    private static final Duration AFTER_FAILURE = Duration.ofMinutes(10);

    private final Store store;
    private final JobPeriods periods;
    private final History history;
    private final PastReports past;
    private final LiveFabrics live;
    private final ExecutorService worker = Executors.newSingleThreadExecutor(Daemons.named("weir-accounts"));
    private final Map<FabricId, Book> books = new ConcurrentHashMap<>();
    private @Nullable Rounds rounds;
    private long restUntilNanos = System.nanoTime();

    /** What the worker remembers of a fabric. */
    private static final class Book {
        @Nullable
        FabricSettings settings;

        boolean ended;
        String rules = "";

        /** The last list whose jobs were all stored. A list of a month's jobs comes with every sweep. */
        JobList stored = JobList.NONE;

        /** Whether the last period of any kind took longer than {@link #DEAR}. */
        boolean dear;

        /** When the period under way was last made, and what that took. */
        long madeAtNanos;

        Duration took = Duration.ZERO;

        boolean isTooDear(JobPeriods.DuePeriod due, Duration patience) {
            return !ended
                    && due.endNanos() > Nanos.now()
                    && took.compareTo(patience) > 0
                    && System.nanoTime() - madeAtNanos < DEAR_COSTS * took.toNanos();
        }
    }

    public Bookkeeper(Store store, History history, PastReports past, LiveFabrics live) {
        this.store = store;
        this.history = history;
        this.past = past;
        this.live = live;
        periods = new JobPeriods(store);
    }

    /** Goes on in the background until closed. */
    public Bookkeeper start() {
        rounds = new Rounds("weir-account-rounds", PAUSE, () -> {
            if (!worker.isShutdown()) {
                await(worker.submit(this::takeTurn), AFTER_FAILURE);
            }
        });
        return this;
    }

    /**
     * Waits so long at most for the periods that reach into a stretch of time.
     *
     * @return whether they were made, but for sweeps that have come since
     */
    boolean settle(FabricId fabric, long fromNanos, long toNanos, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        return await(
                worker.submit(() -> {
                    if (System.nanoTime() - deadline > 0) {
                        return false;
                    }
                    Book book = bookOf(fabric);
                    boolean all = true;
                    for (JobPeriods.DuePeriod due : periods.due(fabric, fromNanos, toNanos)) {
                        all &= !book.isTooDear(due, patience) && System.nanoTime() - deadline < 0 && tryToMake(due);
                    }
                    return all;
                }),
                patience);
    }

    /** For a fabric that has been deleted, since another may take its id. */
    public void forget(FabricId fabric) {
        books.remove(fabric);
    }

    @Override
    public void close() {
        worker.shutdownNow().forEach(waiting -> ((Future<?>) waiting).cancel(false));
        if (rounds != null) {
            rounds.close();
        }
    }

    private static boolean await(Future<Boolean> work, Duration patience) {
        try {
            return work.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException | CancellationException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        }
    }

    private boolean takeTurn() {
        long began = System.nanoTime();
        if (began - restUntilNanos < 0) {
            return false;
        }
        live.all().forEach(status -> bookOf(status.id()));
        Optional<JobPeriods.DuePeriod> due;
        do {
            due = periods.next(Nanos.now());
            due.ifPresent(this::makeUnasked);
        } while (due.isPresent() && System.nanoTime() - began < TURN.toNanos() && !worker.isShutdown());
        restUntilNanos = System.nanoTime() + RESTS_PER_TURN * (System.nanoTime() - began);
        return true;
    }

    /** Where periods are dear, one under way waits for its end, so that it is made once. */
    private void makeUnasked(JobPeriods.DuePeriod due) {
        Book book = books.get(due.fabric());
        long leftNanos = due.endNanos() - Nanos.now();
        if (book != null && book.dear && !book.ended && leftNanos > 0) {
            periods.postpone(due, Duration.ofNanos(leftNanos).plus(PAUSE));
        } else {
            tryToMake(due);
        }
    }

    /** Settings mend the past too, and a recording brings its faults when it ends. Either makes its periods due again. */
    private Book bookOf(FabricId fabric) {
        Book book = books.computeIfAbsent(fabric, first -> new Book());
        FabricSettings settings = history.settings(fabric);
        boolean ended = live.find(fabric).map(FabricStatus::whole).isPresent();
        if (!settings.equals(book.settings) || ended != book.ended) {
            book.rules = Digest.of((StoredJson.write(settings) + ended).getBytes(StandardCharsets.UTF_8))
                    .hex();
            periods.judgeBy(fabric, book.rules);
            book.settings = settings;
            book.ended = ended;
        }
        return book;
    }

    /** A period that cannot be made steps back, so that the others go on. */
    private boolean tryToMake(JobPeriods.DuePeriod due) {
        if (live.find(due.fabric()).isEmpty()) {
            periods.postpone(due, REFRESH); // Its settings are not known yet, or it is too large to be opened.
            return false;
        }
        try {
            make(due, bookOf(due.fabric()));
            return true;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (worker.isShutdown()) {
                return false;
            }
            if (e instanceof StoreException away && away.isTransient()) {
                throw e;
            }
            LOG.warn(
                    "The accounts of {} from {} will be tried again.",
                    due.fabric(),
                    Nanos.toInstant(due.startNanos()),
                    e);
            periods.postpone(due, AFTER_FAILURE);
            return false;
        }
    }

    private void make(JobPeriods.DuePeriod due, Book book) {
        long began = System.nanoTime();
        List<Long> sweeps = sweepsOf(due);
        // Fewer than before: retention has begun to take them.
        if (sweeps.isEmpty() || sweeps.size() < due.sweeps()) {
            periods.strikeOff(due, book.rules);
            return;
        }
        TimeRange range = new TimeRange(sweeps.get(0), sweeps.get(sweeps.size() - 1));
        List<JobList> lists = history.jobLists(due.fabric(), range);
        boolean anyRan = lists.stream()
                .flatMap(list -> list.jobs().stream())
                .anyMatch(job ->
                        job.ranBetween(Nanos.toInstant(range.fromNanos() - 1), Nanos.toInstant(range.toNanos())));
        List<JobEntry> entries = anyRan ? JobEntry.of(past.afresh(due.fabric(), range)) : List.of();
        Duration took = Duration.ofNanos(System.nanoTime() - began);
        book.dear = took.compareTo(DEAR) > 0;
        periods.write(
                due,
                new JobPeriods.Booked(book.rules, sweeps, entries, others(lists, entries, book)),
                Collections.max(List.of(REFRESH, took.multipliedBy(REFRESH_COSTS))));
        book.stored = lists.isEmpty() ? book.stored : lists.get(lists.size() - 1);
        if (due.endNanos() > Nanos.now()) {
            book.madeAtNanos = System.nanoTime();
            book.took = took;
        }
    }

    /** Its own, after the one that leads into it. Counters bridge a short silence, but in a long one nobody watched. */
    private List<Long> sweepsOf(JobPeriods.DuePeriod due) {
        List<Long> slots = history.everySlot(due.fabric(), new TimeRange(due.startNanos(), due.endNanos()))
                .startNanos();
        if (slots.isEmpty() || slots.get(0) > due.startNanos()) {
            return slots;
        }
        List<Message.SweepEnd> lead = store.latestSweepEnds(due.fabric(), due.startNanos(), 1);
        boolean leads = slots.size() > 1
                && !lead.isEmpty()
                && (FabricStatus.isRecording(lead)
                        || slots.get(1) - slots.get(0)
                                <= Rollups.reachNanos(lead.get(0).slot()));
        return leads ? slots : slots.subList(1, slots.size());
    }

    /** The last word on each job that has had hosts, and has no entry. One that completes lists only some of them. */
    private static Collection<Job> others(List<JobList> lists, List<JobEntry> entries, Book book) {
        Map<JobRun, Job> others = new LinkedHashMap<>();
        lists.stream()
                .flatMap(list -> list.jobs().stream())
                .filter(job -> !job.hosts().isEmpty()
                        && job.phase() != JobState.Phase.WAITING
                        && !job.state().equals(JobState.COMPLETING.name()))
                .forEach(job -> others.put(JobRun.of(job), job));
        book.stored.jobs().forEach(job -> others.remove(JobRun.of(job), job));
        entries.forEach(entry -> others.remove(JobRun.of(entry.job())));
        return others.values();
    }
}
