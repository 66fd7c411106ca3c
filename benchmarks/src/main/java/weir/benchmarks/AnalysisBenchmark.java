package weir.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.frame.Window;
import weir.analytics.health.HealthSettings;
import weir.analytics.health.HealthWatch;
import weir.analytics.report.Diagnostician;
import weir.fabric.Nanos;
import weir.fabric.jobs.HostRule;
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

/** What Weir does after each sweep, on a busy tree of 65,000 ports against one of a tenth of that. */
final class AnalysisBenchmark implements Benchmark {
    private static final int FRAMES = 15;

    @Override
    public String name() {
        return "analysis";
    }

    @Override
    public void run(Path scratch, Figures figures) throws Exception {
        Run large = new Run(FatTree.threeLevel(34, 18, 18, 18, 18).build());
        Run small = new Run(FatTree.threeLevel(11, 10, 10, 10, 10).build());
        Cost ofLarge = large.analysisCost();
        Cost ofSmall = small.analysisCost();
        figures.compare("One analysis of " + large, ofLarge.seconds(), "Of " + small, ofSmall.seconds(), "s");
        figures.compare("Its thread's processor time", ofLarge.cpuSeconds(), "The same", ofSmall.cpuSeconds(), "s");
        figures.compare(
                "Its demand estimate, on a slower clock",
                large.estimateSeconds(),
                "The same",
                small.estimateSeconds(),
                "s");
    }

    /** The median time, and the mean processor time, which other work on the machine disturbs less. */
    private record Cost(double seconds, double cpuSeconds) {}

    /** Every host is in a ring. Jobs take scattered runs of neighbours, so that routes collide all over the tree. */
    private static final class Run {
        private final List<Sweep> sweeps = new ArrayList<>();
        private final List<Frame> frames = new ArrayList<>();
        private final Framer framer = new Framer(OptionalInt.empty());
        private final Diagnostician diagnostician = new Diagnostician(HostRule.DEFAULT);
        private final DemandEstimate demand;

        Run(Topology topology) {
            ForwardingTables tables = UpDownTables.shuffled(topology, 1);
            FlowModel model = FlowModel.withTables(topology, tables, 1);
            Random random = new Random(1);
            List<Job> jobs = BusyFabric.scatteredJobs(model.hosts().names(), random);
            for (Job job : jobs) {
                model.start(Workload.ring(job.id(), job.hosts())
                        .alternating(3 + 3 * random.nextDouble(), 3 + 3 * random.nextDouble()));
            }
            FabricState state = new FabricState(topology, tables, new JobList(jobs));
            for (long sweep = 0; sweep <= 2 * FRAMES; sweep++) {
                model.advance(2);
                sweeps.add(new Sweep(
                        new Slot(2 * sweep * Nanos.PER_SECOND, 2 * Nanos.PER_SECOND), state, model.read(), List.of()));
            }
            sweeps.subList(0, FRAMES + 1).forEach(sweep -> framer.next(sweep).ifPresent(frames::add));
            demand = diagnostician.estimate(frames, RoutingMode.STATIC);
        }

        /** A frame, link health, congestion, verdicts and the findings' sentences, for each of the new sweeps. */
        Cost analysisCost() throws Exception {
            HealthWatch health = new HealthWatch(HealthSettings.DEFAULT);
            Iterator<Sweep> next = sweeps.listIterator(FRAMES + 1);
            List<Frame> recent = new ArrayList<>(frames);
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            long cpuBefore = threads.getCurrentThreadCpuTime();
            double seconds = Figures.medianSeconds(FRAMES, () -> {
                Sweep sweep = next.next();
                recent.remove(0);
                recent.add(framer.next(sweep).orElseThrow());
                health.accept(sweep);
                return List.of(
                        diagnostician
                                .diagnose(new Window(recent), RoutingMode.STATIC, demand, List.of())
                                .findings(),
                        health.current());
            });
            return new Cost(seconds, Nanos.toSeconds(threads.getCurrentThreadCpuTime() - cpuBefore) / FRAMES);
        }

        double estimateSeconds() throws Exception {
            return Figures.medianSeconds(3, () -> diagnostician.estimate(frames, RoutingMode.STATIC));
        }

        @Override
        public String toString() {
            int roots = diagnostician
                    .diagnose(new Window(frames), RoutingMode.STATIC, demand, List.of())
                    .roots()
                    .size();
            return demand.topology().linkCount() + " ports with " + roots + " roots";
        }
    }
}
