package weir.ingest.perfquery;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.Shard;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.ingest.Daemons;
import weir.ingest.agents.Agent;
import weir.ingest.agents.LinkWatch;
import weir.ingest.agents.SweepPlan;
import weir.ingest.tools.Discovery;
import weir.ingest.tools.Sentences;
import weir.ingest.tools.ToolRunner;
import weir.ingest.tools.ToolSettings;

/**
 * Reads every cabled port with perfquery, a few switches at a time, under the cables and tables of a {@link Discovery}.
 * A port that does not answer is a gap and a problem; the sweep goes on.
 */
public final class PerfquerySource implements Source {
    private static final int CALLS_AT_ONCE = 4;

    private final ToolSettings settings;
    private final ToolRunner tools;
    private final Discovery discovery;
    private final ExecutorService callers;
    private final AgentMemory memory = new AgentMemory();
    private SweepPlan plan = SweepPlan.of(Topology.EMPTY, Shard.WHOLE);
    private LinkWatch links = new LinkWatch(Topology.EMPTY);
    private int sweeps;
    private int firstGroup;

    /** Runs nothing before the first sweep. */
    public PerfquerySource(ToolSettings settings) {
        this.settings = settings;
        tools = new ToolRunner(settings);
        discovery = new Discovery(settings);
        callers = Executors.newFixedThreadPool(CALLS_AT_ONCE, Daemons.named("weir-perfquery"));
    }

    @Override
    public String name() {
        return "perfquery";
    }

    @Override
    public Provenance provenance() {
        return Provenance.MEASURED;
    }

    @Override
    public Sweep sweep(Slot slot, Supplier<ReadTime> clock) throws SourceException, InterruptedException {
        settings.keys().refresh();
        Discovery.View view = discovery.current();
        if (!view.state().topology().equals(plan.topology())) {
            plan = SweepPlan.of(view.state().topology(), settings.shard());
            links = new LinkWatch(plan.topology());
            memory.renew(plan.topology());
        }
        List<GroupReader.Result> results = readGroups(clock);
        Readings readings = Readings.concat(
                results.stream().map(GroupReader.Result::readings).toList());
        if (links.wentDown(readings)
                || !plan.unaddressed().isEmpty()
                || results.stream().anyMatch(GroupReader.Result::changed)) {
            discovery.refreshEarly();
        }
        if (readings.size() == 0 && !plan.isEmpty()) {
            throw Sentences.nothingRead(problems(results));
        }
        return view.sweep(slot, readings, problems(results));
    }

    @Override
    public void close() {
        // Groups that still wait run, and fail at once, so that a sweep in progress ends.
        callers.shutdown();
        tools.close();
        discovery.close();
    }

    private List<GroupReader.Result> readGroups(Supplier<ReadTime> clock) throws SourceException, InterruptedException {
        Perfquery perfquery = new Perfquery(tools, settings.deadlines().call(), clock);
        Smpquery smpquery =
                new Smpquery(tools, settings.keys(), settings.deadlines().call(), clock);
        long endNanos = System.nanoTime() + settings.deadlines().sweep().toNanos();
        int turn = sweeps++;
        memory.congestion.nextSweep();
        List<List<Agent>> groups = new ArrayList<>(plan.groups());
        Collections.rotate(groups, -firstGroup);
        List<Future<GroupReader.Result>> pending = new ArrayList<>();
        try {
            for (List<Agent> group : groups) {
                GroupReader reader = new GroupReader(perfquery, smpquery, links, memory, endNanos);
                pending.add(callers.submit(() -> reader.read(group, turn)));
            }
            List<GroupReader.Result> results = new ArrayList<>();
            for (Future<GroupReader.Result> result : pending) {
                results.add(result.get());
            }
            resumeAtOverdue(results);
            return results;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof SourceException cause) {
                throw cause;
            }
            throw new IllegalStateException("reading a switch failed", e);
        } catch (RejectedExecutionException e) {
            throw new SourceException("The source has been closed.", e);
        } finally {
            pending.forEach(result -> result.cancel(true));
        }
    }

    /** When sweeps run out of time, it must not always be the same switches that go unread. */
    private void resumeAtOverdue(List<GroupReader.Result> results) {
        IntStream.range(0, results.size())
                .filter(group -> results.get(group).overdue() > 0)
                .findFirst()
                .ifPresent(group -> firstGroup = (firstGroup + Math.max(1, group)) % results.size());
    }

    private List<String> problems(List<GroupReader.Result> results) {
        List<String> problems = new ArrayList<>(plan.problems());
        int overdue = results.stream().mapToInt(GroupReader.Result::overdue).sum();
        if (overdue > 0) {
            problems.add(SweepPlan.stoppedAt(settings.deadlines().sweep(), overdue));
        }
        results.forEach(result -> problems.addAll(result.problems()));
        return problems;
    }
}
