package weir.monitor.simulation;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import weir.advisor.ugal.RecordedRun;
import weir.fabric.FabricId;
import weir.monitor.RefusedException;
import weir.monitor.query.Queries;
import weir.monitor.replay.Replays;
import weir.monitor.simulation.Task.TaskState;
import weir.simulator.experiment.LoadSweep;
import weir.simulator.experiment.Trial;
import weir.simulator.recording.Blueprint;
import weir.simulator.recording.SweepRecorder;

/**
 * Takes orders for the simulator. An impossible one is refused at once, and any other waits its turn as a {@link
 * Task}. Results are kept in memory only: the same order gives them again. Any thread may call it.
 */
public final class Simulations implements AutoCloseable {
    private final SimulationLimits limits;
    private final NetworkLookup subjects;
    private final Path folder;
    private final Tasks tasks;
    private final Tasks recordings;

    /** @param folder for traces while they are made */
    public Simulations(SimulationLimits limits, Queries queries, Replays replays, Path folder) {
        this.limits = limits;
        this.folder = folder;
        subjects = new NetworkLookup(limits, queries, replays);
        tasks = new Tasks(limits);
        recordings = new Tasks(limits.forWaitingCallers());
    }

    public SimulationLimits limits() {
        return limits;
    }

    /** Orders are prepared one at a time, since a large network takes much memory while it is built. */
    public synchronized Task<Simulation> start(Simulation.Order order) {
        tasks.requireRoom();
        return tasks.submit(new Simulation(order, subjects.shape(order.scene()), limits));
    }

    public synchronized Task<UgalSearch> start(UgalSearch.Order order) throws InterruptedException {
        tasks.requireRoom();
        return tasks.submit(new UgalSearch(order, subjects.of(order), limits));
    }

    public synchronized Task<MessageRun> start(MessageRun.Order order) {
        tasks.requireRoom();
        return tasks.submit(new MessageRun(order, subjects.shape(order.scene()), limits));
    }

    /** The run that a replayed trace recorded, unless the trace has only port counters to tell of it. */
    public synchronized Optional<RecordedRun> recorded(FabricId fabric) {
        return subjects.recorded(fabric);
    }

    /** Those of one kind, newest first. */
    public <J> List<Task<J>> list(Class<J> kind) {
        return tasks.list(kind);
    }

    public <J> Task<J> require(Class<J> kind, String id) {
        return list(kind).stream()
                .filter(task -> task.id().equals(id))
                .findFirst()
                .orElseThrow(() -> RefusedException.notFound("There is no such result as '" + id
                        + "'. Weir keeps the latest " + limits.kept() + ", until it stops."));
    }

    /** Cancels a task that has not ended, which keeps its results so far, and forgets one that has. */
    public void remove(Task<?> task) {
        tasks.remove(task);
    }

    /**
     * Makes one run with a recorder, ahead of the queue, and waits for it. Closing the trace frees its space on disk.
     *
     * @param settings for the trace's header
     */
    public InputStream record(LoadSweep sweep, double load, Map<String, String> settings)
            throws IOException, InterruptedException {
        Trial trial = sweep.trial(load);
        TraceMaker maker = new TraceMaker(Blueprint.of(sweep.setup().shape()), trial.routing(), settings);
        long interval = SweepRecorder.periodFor(
                (long) trial.schedule().warmUp() + trial.schedule().measured());
        FileChannel file = FileChannel.open(
                Files.createDirectories(folder).resolve(UUID.randomUUID() + ".trace"),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            TaskBody job = progress -> maker.record(Channels.newOutputStream(file), interval, trial::run);
            Task.Status end = recordings.submit(job).awaitEnd();
            if (end.state() != TaskState.DONE) {
                throw RefusedException.conflict("The run gave no trace. " + end.problem());
            }
            return Channels.newInputStream(file.position(0));
        } catch (IOException | InterruptedException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    @Override
    public void close() {
        tasks.close();
        recordings.close();
    }
}
