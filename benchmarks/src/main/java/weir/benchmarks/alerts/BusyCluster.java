package weir.benchmarks.alerts;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import weir.fabric.Nanos;
import weir.fabric.counters.ReadTime;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.Workload;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

/**
 * A sound tree of 32 hosts on two rails, whose scheduler keeps it full. Jobs start and end between sweeps, and static
 * tables change now and then. As with a real collector, the tables and the job list are read less often than the counters.
 */
public final class BusyCluster {
    public static final Duration INTERVAL = Duration.ofSeconds(10);

    private static final Topology TREE =
            FatTree.twoLevel(8, 8, 8).adaptersPerHost(2).railOptimised().build();
    private static final int SWEEPS_PER_LISTING = 3;
    private static final int SWEEPS_PER_REROUTE = 40;
    private static final int SHORTEST_JOB_SECONDS = 60;
    private static final int LONGEST_JOB_SECONDS = 900;
    private static final int MOST_HOSTS = 12;
    private static final int TRIES = 3;

    /** What runs on it. */
    public enum Traffic {
        /** Rings and all-to-alls, placed and routed so that the model finds no link overloaded. */
        HEALTHY,
        /** Rings in any order on any hosts. Routes collide, but no host has more than one sender. */
        COLLIDING_RINGS
    }

    private record Running(Job job, Workload workload, double endSecond) {}

    private final Traffic traffic;
    private final RoutingMode mode;
    private final boolean listsJobs;
    private final Random random;
    private final FlowModel model;
    private final List<Running> running = new ArrayList<>();
    private ForwardingTables tables;
    private FabricState reported = FabricState.of(TREE);
    private long sweeps;
    private int jobsStarted;

    public BusyCluster(Traffic traffic, RoutingMode mode, boolean listsJobs, long seed) {
        this.traffic = traffic;
        this.mode = mode;
        this.listsJobs = listsJobs;
        random = new Random(new SplittableRandom(seed).nextLong());
        tables = mode == RoutingMode.STATIC ? UpDownTables.of(TREE) : ForwardingTables.NONE;
        model = modelWith(tables);
    }

    public RoutingMode mode() {
        return mode;
    }

    public int jobsStarted() {
        return jobsStarted;
    }

    public Sweep next() {
        double before = random.nextDouble(0.01, 0.99) * INTERVAL.toSeconds();
        model.advance(before);
        schedule(sweeps * INTERVAL.toSeconds() + before);
        model.advance(INTERVAL.toSeconds() - before);
        if (sweeps++ % SWEEPS_PER_LISTING == 0) {
            List<Job> jobs = running.stream().map(Running::job).toList();
            reported = new FabricState(TREE, tables, listsJobs ? new JobList(jobs) : JobList.NONE);
        }
        Slot slot = new Slot(sweeps * INTERVAL.toNanos(), INTERVAL.toNanos());
        return new Sweep(slot, reported, model.read(ReadTime.wall(slot.startNanos())), List.of());
    }

    private void schedule(double second) {
        running.stream()
                .filter(each -> each.endSecond() <= second)
                .forEach(each -> model.stop(each.job().id()));
        running.removeIf(each -> each.endSecond() <= second);
        if (mode == RoutingMode.STATIC && random.nextInt(SWEEPS_PER_REROUTE) == 0) {
            ForwardingTables other = UpDownTables.shuffled(TREE, random.nextLong());
            if (suits(other, Stream.empty())) {
                tables = other;
                model.reroute(other);
            }
        }
        for (int i = 0; i < TRIES; i++) {
            submit(second);
        }
    }

    private void submit(double second) {
        List<String> free = new ArrayList<>(model.hosts().named("gpu"));
        running.forEach(each -> free.removeAll(each.job().hosts()));
        int size = random.nextInt(2, MOST_HOSTS + 1);
        if (free.size() < size) {
            return;
        }
        if (traffic == Traffic.COLLIDING_RINGS) {
            Collections.shuffle(free, random);
        }
        List<String> hosts = List.copyOf(free.subList(0, size));
        String id = Integer.toString(jobsStarted + 1);
        Workload steady = (traffic == Traffic.HEALTHY && random.nextInt(3) == 0
                        ? Workload.allToAll(id, hosts)
                        : Workload.ring(id, hosts))
                .at(random.nextInt(4) == 0 ? 400 : random.nextInt(200, 400));
        if (suits(tables, Stream.of(steady))) {
            jobsStarted++;
            model.start(
                    random.nextInt(3) == 0
                            ? steady
                            : steady.alternating(random.nextDouble(0.3, 5), random.nextDouble(0.5, 5)));
            Job job = new Job(
                    id,
                    "",
                    hosts.stream().sorted().toList(),
                    "",
                    "RUNNING",
                    Nanos.toInstant(((long) second) * Nanos.PER_SECOND),
                    null);
            running.add(new Running(job, steady, second + random.nextInt(SHORTEST_JOB_SECONDS, LONGEST_JOB_SECONDS)));
        }
    }

    private boolean suits(ForwardingTables routes, Stream<Workload> more) {
        if (traffic == Traffic.COLLIDING_RINGS) {
            return true;
        }
        FlowModel trial = modelWith(routes);
        Stream.concat(running.stream().map(Running::workload), more).forEach(trial::start);
        return trial.advance(1).bottlenecks().length == 0;
    }

    private FlowModel modelWith(ForwardingTables routes) {
        return mode == RoutingMode.STATIC
                ? FlowModel.withTables(TREE, routes, random.nextLong())
                : FlowModel.adaptive(TREE, random.nextLong());
    }
}
