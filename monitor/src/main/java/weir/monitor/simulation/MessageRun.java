package weir.monitor.simulation;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.advisor.Progress;
import weir.monitor.limits.Task;
import weir.simulator.flit.RouterModel;
import weir.simulator.messages.Cluster;
import weir.simulator.messages.Collective;
import weir.simulator.messages.CollectiveRun;
import weir.simulator.messages.LinkPreset;
import weir.simulator.messages.Operation;
import weir.simulator.messages.SizeSweep;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;

/** Latency and bandwidth against message size, or one collective. Its result comes whole, at the end. */
public final class MessageRun implements Task.Body {
    /** What is sent. */
    public sealed interface Work {}

    /** @param to null for the last terminal */
    public record Sizes(
            List<Long> bytes, int from, @Nullable Integer to) implements Work {}

    /** @param ranks null for every terminal */
    public record Together(
            Collective collective, long bytes, @Nullable Integer ranks) implements Work {}

    /** @param routing null for a fabric's tables, or else the minimal routing */
    public record Order(NetworkRequest scene, @Nullable Algorithm routing, Operation operation, Work work) {}

    private final Order order;
    private final Algorithm routing;
    private final Cluster cluster;
    private final @Nullable SizeSweep sweep;
    private final @Nullable CollectiveRun collective;
    private volatile @Nullable List<SizeSweep.Point> points;
    private volatile CollectiveRun.@Nullable Result result;

    MessageRun(Order order, Shape shape, SimulationLimits limits) {
        this.order = order;
        NetworkRequest scene = order.scene();
        boolean hasTables = shape instanceof Cabled fabric && !fabric.tables().isEmpty();
        routing = Objects.requireNonNullElse(order.routing(), hasTables ? Algorithm.TABLE : Algorithm.MIN);
        LinkPreset preset = Objects.requireNonNullElseGet(scene.preset(), () -> LinkPreset.suiting(shape));
        Routings routings = new Routings(shape);
        RouterModel model = scene.routers().over(preset.applyTo(routings.defaultModel(routing)));
        limits.check(shape, model);
        cluster = new Cluster(
                shape, routings.build(scene.thresholds().choice(routing), model), model, preset, scene.seed());
        sweep = order.work() instanceof Sizes sizes
                ? new SizeSweep(
                        cluster,
                        order.operation(),
                        sizes.from(),
                        Objects.requireNonNullElse(sizes.to(), cluster.terminals() - 1),
                        sizes.bytes())
                : null;
        collective = order.work() instanceof Together all
                ? new CollectiveRun(
                        cluster,
                        order.operation(),
                        all.collective(),
                        Objects.requireNonNullElse(all.ranks(), cluster.terminals()),
                        all.bytes())
                : null;
    }

    public Order order() {
        return order;
    }

    public Algorithm routing() {
        return routing;
    }

    public Cluster cluster() {
        return cluster;
    }

    /** The result, through whichever of the two functions suits it. Empty until the run is done. */
    public <T> Optional<T> result(
            Function<List<SizeSweep.Point>, T> ofSizes,
            BiFunction<CollectiveRun, CollectiveRun.Result, T> ofCollective) {
        CollectiveRun run = collective;
        return run == null
                ? Optional.ofNullable(points).map(ofSizes)
                : Optional.ofNullable(result).map(done -> ofCollective.apply(run, done));
    }

    @Override
    public void run(Progress progress) {
        progress.report("sending messages", 0);
        points = sweep == null ? null : sweep.run(null);
        result = collective == null ? null : collective.run(null);
    }
}
