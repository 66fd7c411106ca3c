package weir.monitor.simulation;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.advisor.Progress;
import weir.monitor.RefusedException;
import weir.monitor.limits.Task;
import weir.simulator.experiment.Curve;
import weir.simulator.experiment.LoadSweep;
import weir.simulator.experiment.OfferedLoads;
import weir.simulator.experiment.Parallel;
import weir.simulator.experiment.Setup;
import weir.simulator.experiment.Trial;
import weir.simulator.flit.DeadlockException;
import weir.simulator.flit.RouterModel;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Shape;
import weir.simulator.traffic.Patterns;
import weir.simulator.traffic.TrafficPattern;

/** A load sweep for each of some routings, and its curves so far. Any thread may read it while it runs. */
public final class Simulation implements Task.Body {
    /**
     * @param warmUp in cycles; null, like {@code cycles}, for what suits the network
     */
    public record Order(
            NetworkRequest scene,
            List<Algorithm> routings,
            String traffic,
            OfferedLoads loads,
            int packetFlits,
            @Nullable Integer warmUp,
            @Nullable Integer cycles) {}

    /** One routing's part. */
    public record Line(RoutingChoice choice, LoadSweep sweep, Curve curve) {}

    private static final String STEP = "simulating";

    private final Order order;
    private final Shape shape;
    private final List<Line> lines = new CopyOnWriteArrayList<>();
    private final Parallel parallel;
    private volatile @Nullable DeadlockException deadlock;

    Simulation(Order order, Shape shape, SimulationLimits limits) {
        this.order = order;
        this.shape = shape;
        NetworkRequest scene = order.scene();
        Routings routings = new Routings(shape);
        TrafficPattern pattern = Patterns.parse(order.traffic(), shape, scene.seed());
        int threads = limits.threads();
        for (Algorithm algorithm : order.routings()) {
            RoutingChoice choice = scene.thresholds().choice(algorithm);
            RouterModel model = scene.model(routings, algorithm);
            threads = Math.min(threads, limits.threadsFor(shape, model).threads());
            Setup setup = new Setup(shape, routings.build(choice, model), model, pattern, order.packetFlits());
            LoadSweep sweep =
                    new LoadSweep(setup, order.loads(), setup.schedules(order.warmUp(), order.cycles()), scene.seed());
            lines.add(new Line(choice, sweep, new Curve(List.of())));
        }
        parallel = new Parallel(threads);
    }

    public Order order() {
        return order;
    }

    public Shape shape() {
        return shape;
    }

    public List<Line> lines() {
        return List.copyOf(lines);
    }

    public Optional<DeadlockException> deadlock() {
        return Optional.ofNullable(deadlock);
    }

    @Override
    public void run(Progress progress) {
        progress.report(STEP, 0);
        try {
            if (lines.size() == 1 && order.loads().isSingle()) {
                Trial trial = lines.get(0).sweep().trial(order.loads().values().get(0));
                add(0, new Curve.Point(trial.load(), trial.run(null, done -> progress.report(STEP, done))));
            } else {
                LoadSweep.runAll(lines.stream().map(Line::sweep).toList(), parallel, (index, point, done) -> {
                    add(index, point);
                    progress.report(STEP, done);
                });
            }
        } catch (DeadlockException e) {
            deadlock = e;
            throw e;
        }
    }

    /** @param routing may be null if there is only one */
    public Line line(@Nullable Algorithm routing) {
        return lines.stream()
                .filter(line ->
                        routing == null ? lines.size() == 1 : line.choice().algorithm() == routing)
                .findFirst()
                .orElseThrow(() -> RefusedException.invalid("routing must be one of this simulation's: "
                        + order.routings().stream().map(Algorithm::word).collect(Collectors.joining(", ")) + "."));
    }

    private void add(int index, Curve.Point point) {
        Line line = lines.get(index);
        Curve longer = new Curve(
                Stream.concat(line.curve().points().stream(), Stream.of(point)).toList());
        lines.set(index, new Line(line.choice(), line.sweep(), longer));
    }
}
