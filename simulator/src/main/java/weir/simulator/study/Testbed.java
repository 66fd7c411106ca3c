package weir.simulator.study;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ObjDoubleConsumer;
import weir.simulator.SimulationException;
import weir.simulator.experiment.Parallel;
import weir.simulator.experiment.Schedule;
import weir.simulator.experiment.Setup;
import weir.simulator.experiment.Trial;
import weir.simulator.flit.RouterModel;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.HyperX;
import weir.simulator.shapes.Shape;
import weir.simulator.traffic.Patterns;

/**
 * One Cascade group with the study's routers: 4 virtual channels of 32 flits, and packets of one flit. Progressive
 * routing gets the fifth channel that it needs.
 */
public final class Testbed {
    private final HyperX group;
    private final Routings routings;
    private final ObjDoubleConsumer<String> progress;

    /** @param progress hears a step's name and the part of it that is done */
    public Testbed(Shape shape, ObjDoubleConsumer<String> progress) {
        if (!(shape instanceof HyperX hyperX && hyperX.mixesOrders())) {
            throw new SimulationException("the study's patterns and loads are made for a Cascade group, such as cascade"
                    + " or cascade:8x4,9, and not for " + shape.name());
        }
        group = hyperX;
        routings = new Routings(shape);
        this.progress = progress;
    }

    public HyperX group() {
        return group;
    }

    int terminalsEach() {
        return group.network().terminals() / group.network().routers();
    }

    /**
     * About the most that any routing could carry, as a scale for loads. A uniform packet crosses a row link once and a
     * shifted one, if it is to avoid the one direct link, twice.
     */
    double ceiling(Mix mix) {
        int narrowest = Math.min(
                group.coordinates().size(0),
                group.widestBundle() * group.coordinates().size(1));
        return Math.min(1, narrowest / (terminalsEach() * (2 - mix.uniformShare())));
    }

    /** The seed chooses the terminals or routers of a mix that send the shift. */
    Setup setup(Mix mix, RoutingChoice routing, long seed) {
        RouterModel model = routings.defaultModel(routing.algorithm());
        return new Setup(group, routings.build(routing, model), model, Patterns.parse(mix.word(), group, seed), 1);
    }

    Trial trial(Mix mix, RoutingChoice routing, double load, Schedule schedule, long seed) {
        return setup(mix, routing, seed).trial(load, schedule, seed);
    }

    /** Does the work on all cores, and returns the results in the order of the items. */
    <T, R> List<R> each(String step, List<T> items, Function<T, R> work) {
        progress.accept(step, 0);
        return Parallel.onAllCores()
                .fitting(group.network(), RouterModel.REFERENCE)
                .all(
                        items.stream()
                                .<Callable<R>>map(item -> () -> work.apply(item))
                                .toList(),
                        done -> progress.accept(step, done));
    }
}
