package weir.analytics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.frame.Window;
import weir.analytics.report.Diagnosis;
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
import weir.simulator.flow.Truth;
import weir.simulator.flow.Workload;

/** Runs the flow model, and diagnoses it from nothing but its raw counters. */
public final class Scenario {
    private final FlowModel model;
    private final RoutingMode mode;
    private final Framer framer = new Framer(OptionalInt.empty());
    private final List<Frame> frames = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();
    private final double[] bottleneckSeconds;
    private ForwardingTables tables;
    private long second;

    private Scenario(FlowModel model, ForwardingTables tables, RoutingMode mode) {
        this.model = model;
        this.tables = tables;
        this.mode = mode;
        bottleneckSeconds = new double[model.topology().linkCount()];
    }

    public static Scenario withTables(Topology topology, ForwardingTables tables, long seed) {
        return new Scenario(FlowModel.withTables(topology, tables, seed), tables, RoutingMode.STATIC);
    }

    public static Scenario adaptive(Topology topology) {
        return new Scenario(FlowModel.adaptive(topology, 1), ForwardingTables.NONE, RoutingMode.ADAPTIVE);
    }

    public static List<String> gpus(int... numbers) {
        return Arrays.stream(numbers).mapToObj("gpu-%03d"::formatted).toList();
    }

    public FlowModel model() {
        return model;
    }

    /** The job list names the hosts in this order, which need not be that of the ranks. */
    public Scenario start(Workload workload, List<String> listed) {
        model.start(workload);
        jobs.add(new Job(workload.id(), "", listed));
        return this;
    }

    /** It leaves the job list too, as with squeue. */
    public Scenario stop(String id) {
        model.stop(id);
        jobs.removeIf(job -> job.id().equals(id));
        return this;
    }

    public Scenario reroute(ForwardingTables other) {
        model.reroute(other);
        tables = other;
        return this;
    }

    /** Runs for this many sweeps of ten seconds. */
    public Scenario run(int sweeps) {
        FabricState state = new FabricState(model.topology(), tables, new JobList(jobs));
        for (int sweep = second == 0 ? -1 : 0; sweep < sweeps; sweep++) {
            if (sweep >= 0) {
                Truth truth = model.advance(10);
                Arrays.stream(truth.bottlenecks())
                        .forEach(link -> bottleneckSeconds[link] += 10 * truth.bottleneckShare(link));
                second += 10;
            }
            framer.next(new Sweep(
                            new Slot(second * Nanos.PER_SECOND, 10 * Nanos.PER_SECOND), state, model.read(), List.of()))
                    .ifPresent(frames::add);
        }
        return this;
    }

    public double bottleneckShare(int link) {
        return bottleneckSeconds[link] / second;
    }

    public List<Frame> frames() {
        return frames;
    }

    public Diagnosis diagnose() {
        return diagnose(state -> state);
    }

    /** With something withheld. */
    public Diagnosis diagnose(UnaryOperator<FabricState> known) {
        return diagnose(known, mode);
    }

    public Diagnosis diagnose(UnaryOperator<FabricState> known, RoutingMode mode) {
        List<Frame> seen = frames.stream()
                .map(frame -> new Frame(
                        known.apply(frame.state()),
                        frame.startNanos(),
                        frame.endNanos(),
                        frame.utilization(),
                        frame.stall(),
                        frame.marks(),
                        frame.impacts()))
                .toList();
        Diagnostician diagnostician = new Diagnostician(HostRule.DEFAULT);
        return diagnostician.diagnose(new Window(seen), mode, diagnostician.estimate(seen, mode), List.of());
    }
}
