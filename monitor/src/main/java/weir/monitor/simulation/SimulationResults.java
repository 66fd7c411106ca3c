package weir.monitor.simulation;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.Nanos;
import weir.monitor.RefusedException;
import weir.monitor.Rounds;
import weir.monitor.limits.Task;
import weir.monitor.limits.TaskRunner;
import weir.store.SimulationTable;
import weir.store.Store;
import weir.store.StoreException;

/**
 * The latest tasks of the simulator, kept across restarts. One that has not ended is stored as cut off, with its results
 * so far, which is what a crash would make of it. Any thread may call it.
 */
public final class SimulationResults implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SimulationResults.class);
    private static final Duration PAUSE = Duration.ofSeconds(5);

    private final SimulationTable table;
    private final int kept;
    private final TaskRunner runner;
    private final Deque<Entry> newestFirst = new ConcurrentLinkedDeque<>();
    private final Rounds rounds;

    /**
     * A kind of job, and the document that describes its task.
     *
     * @param name as it is stored
     */
    public record Kind<J extends Task.Body, R>(
            String name, Class<R> type, Function<Task<J>, R> describe, ObjectMapper json) {
        <T> T read(String text, Class<T> as) {
            try {
                return json.readValue(text, as);
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static final class Entry {
        /** Null if it is from before a restart. */
        private final @Nullable Task<?> task;

        private final Supplier<SimulationTable.Row> row;
        private final String id;
        private final String kind;
        private boolean settled;

        Entry(@Nullable Task<?> task, Supplier<SimulationTable.Row> row) {
            this.task = task;
            this.row = row;
            SimulationTable.Row first = row.get();
            id = first.id();
            kind = first.kind();
            settled = task == null;
        }
    }

    public SimulationResults(Store store, SimulationLimits limits) {
        table = new SimulationTable(store);
        kept = limits.kept();
        runner = new TaskRunner("simulations", 1, limits.queued(), limits.time());
        table.all().forEach(row -> newestFirst.addFirst(new Entry(null, () -> row)));
        rounds = new Rounds("weir-simulations", PAUSE, this::save);
    }

    /**
     * Jobs are prepared one at a time, since a large network takes much memory while it is built.
     *
     * @param request what it takes to prepare the job again after a restart
     */
    public <J extends Task.Body, R> R start(Kind<J, R> kind, Object request, Supplier<J> prepare) {
        Task<J> task;
        synchronized (runner) {
            runner.requireRoom();
            task = runner.submit(prepare.get(), ended -> trySave());
        }
        newestFirst.addFirst(new Entry(
                task,
                () -> new SimulationTable.Row(
                        task.id(),
                        kind.name(),
                        Nanos.of(task.asked()),
                        kind.json().valueToTree(request).toString(),
                        kind.json()
                                .valueToTree(kind.describe().apply(task.ifCutOff()))
                                .toString())));
        trySave();
        return kind.describe().apply(task);
    }

    /** Newest first. */
    public <R> List<R> list(Kind<?, R> kind) {
        return entries(kind).map(entry -> describe(kind, entry)).toList();
    }

    public <R> R get(Kind<?, R> kind, String id) {
        return describe(kind, require(kind, id));
    }

    /** The job itself, or after a restart a new one from its request. */
    public <J extends Task.Body, Q> J job(Kind<J, ?> kind, String id, Class<Q> request, Function<Q, J> prepare) {
        Entry entry = require(kind, id);
        Optional<Task<J>> task = task(kind, entry);
        if (task.isPresent()) {
            return task.get().job();
        }
        synchronized (runner) {
            return prepare.apply(kind.read(entry.row.get().request(), request));
        }
    }

    /** Keeps the results so far. A task that has ended stays as it is. */
    public <R> R cancel(Kind<?, R> kind, String id) {
        Entry entry = require(kind, id);
        Optional.ofNullable(entry.task).ifPresent(runner::cancel);
        return describe(kind, entry);
    }

    /** Cancels a task that has not ended, and forgets one that has. */
    public <R> R remove(Kind<?, R> kind, String id) {
        Entry entry = require(kind, id);
        if (entry.task == null || !runner.cancel(entry.task)) {
            forget(entry);
        }
        return describe(kind, entry);
    }

    @Override
    public void close() {
        rounds.close();
        runner.close();
        trySave();
    }

    private Stream<Entry> entries(Kind<?, ?> kind) {
        return newestFirst.stream().filter(entry -> entry.kind.equals(kind.name()));
    }

    private Entry require(Kind<?, ?> kind, String id) {
        return entries(kind)
                .filter(entry -> entry.id.equals(id))
                .findFirst()
                .orElseThrow(() -> RefusedException.notFound(
                        "There is no such result as '" + id + "'. Weir keeps the latest " + kept + "."));
    }

    @SuppressWarnings({"unchecked", "UnusedVariable"}) // The entry was found by this kind.
    private static <J extends Task.Body> Optional<Task<J>> task(Kind<J, ?> kind, Entry entry) {
        return Optional.ofNullable((Task<J>) entry.task);
    }

    private static <J extends Task.Body, R> R describe(Kind<J, R> kind, Entry entry) {
        return task(kind, entry)
                .map(kind.describe())
                .orElseGet(() -> kind.read(entry.row.get().result(), kind.type()));
    }

    private synchronized void forget(Entry entry) {
        table.delete(entry.id);
        newestFirst.remove(entry);
    }

    private synchronized void save() {
        for (Entry entry : newestFirst) {
            if (!entry.settled) {
                boolean ended =
                        Objects.requireNonNull(entry.task).status().state().hasEnded();
                table.put(entry.row.get());
                entry.settled = ended;
            }
        }
        newestFirst.stream().filter(entry -> entry.settled).skip(kept).toList().forEach(this::forget);
    }

    private void trySave() {
        try {
            save();
        } catch (StoreException e) {
            LOG.warn("A simulation is not stored yet: {}", e.getMessage());
        }
    }
}
