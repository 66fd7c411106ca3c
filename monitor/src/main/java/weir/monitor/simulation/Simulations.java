package weir.monitor.simulation;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Map;
import java.util.Optional;
import weir.advisor.ugal.RecordedRun;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.monitor.RefusedException;
import weir.monitor.advice.GivenDemands;
import weir.monitor.limits.ConcurrencyLimit;
import weir.monitor.query.Queries;
import weir.monitor.replay.Replays;
import weir.monitor.replay.Uploads;
import weir.simulator.SimulationException;
import weir.simulator.experiment.LoadSweep;
import weir.simulator.experiment.Trial;
import weir.simulator.flit.DeadlockException;
import weir.simulator.recording.Blueprint;
import weir.simulator.recording.SweepRecorder;

/** Prepares the simulator's jobs, and refuses those that are impossible or too large. Any thread may call it. */
public final class Simulations {
    private final SimulationLimits limits;
    private final NetworkLookup networks;
    private final Uploads uploads;
    private final ConcurrencyLimit recordings;

    public Simulations(
            SimulationLimits limits, Queries queries, Replays replays, GivenDemands demands, Uploads uploads) {
        this.limits = limits;
        this.uploads = uploads;
        networks = new NetworkLookup(limits, queries, replays, demands);
        recordings = new ConcurrencyLimit(
                "recordings of simulations", new ConcurrencyLimit.Limit(1, 1, limits.time(), limits.time()));
    }

    public SimulationLimits limits() {
        return limits;
    }

    public Simulation prepare(Simulation.Order order) {
        return new Simulation(order, networks.shape(order.scene()), limits);
    }

    public UgalSearch prepare(UgalSearch.Order order) {
        return new UgalSearch(order, networks.of(order), limits);
    }

    public MessageRun prepare(MessageRun.Order order) {
        return new MessageRun(order, networks.shape(order.scene()), limits);
    }

    /** The run that a replayed trace recorded, unless the trace has only port counters to tell of it. */
    public synchronized Optional<RecordedRun> recorded(FabricId fabric) {
        return networks.recorded(fabric);
    }

    /**
     * Makes one run with a recorder, on the caller's thread. Closing the trace frees its space on disk.
     *
     * @param settings for the trace's header
     */
    public InputStream record(LoadSweep sweep, double load, Map<String, String> settings, ConcurrencyLimit.Watch client)
            throws IOException {
        Trial trial = sweep.trial(load);
        TraceMaker maker = new TraceMaker(Blueprint.of(sweep.setup().shape()), trial.routing(), settings);
        long interval = SweepRecorder.periodFor(
                (long) trial.schedule().warmUp() + trial.schedule().measured());
        FileChannel file = uploads.scratchFile();
        try {
            recordings.run(client, () -> maker.record(Channels.newOutputStream(file), interval, trial::run));
            return Channels.newInputStream(file.position(0));
        } catch (SimulationException | DeadlockException e) {
            file.close();
            throw RefusedException.conflict(
                    "The run gave no trace. " + Wording.sentence(String.valueOf(e.getMessage())));
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }
}
