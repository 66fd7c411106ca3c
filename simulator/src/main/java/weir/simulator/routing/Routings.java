package weir.simulator.routing;

import org.jspecify.annotations.Nullable;
import weir.simulator.SimulationException;
import weir.simulator.flit.Network;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Dragonfly;
import weir.simulator.shapes.Grid;
import weir.simulator.shapes.HyperX;
import weir.simulator.shapes.KaryTree;
import weir.simulator.shapes.Multistage;
import weir.simulator.shapes.Shape;

/** The routings that one network can have. Each is refused, with the reason, where it has no meaning or could deadlock. */
public final class Routings {
    /** Enough for the credits of a dragonfly's global link to make their round trip. */
    private static final int DRAGONFLY_BUFFER_FLITS = 256;

    private static final int VIRTUAL_NETWORKS = 2;

    private final Shape shape;
    private @Nullable MinimalPaths ways;

    public Routings(Shape shape) {
        this.shape = shape;
    }

    public Shape shape() {
        return shape;
    }

    /** The fewest virtual channels with which the routing is free of deadlock. */
    public int lanesNeeded(Algorithm algorithm) {
        return switch (algorithm) {
            case MIN -> minimalWays().classes();
            case DOR -> orderedWays().classes();
            case TABLE -> {
                tabled();
                yield 1;
            }
            case SOURCE -> SourceRoutes.classes(grid());
            case PROGRESSIVE, PROGRESSIVE_TPR -> Detouring.classes(twoWayWays(algorithm), true);
            default -> Detouring.classes(twoWayWays(algorithm), false);
        };
    }

    /** The reference model, with more virtual channels if the routing needs them. */
    public RouterModel defaultModel(Algorithm algorithm) {
        RouterModel reference = RouterModel.REFERENCE;
        int lanes = lanesNeeded(algorithm) * (algorithm == Algorithm.SOURCE ? VIRTUAL_NETWORKS : 1);
        return shape instanceof Dragonfly
                ? reference.withBuffers(lanes, DRAGONFLY_BUFFER_FLITS)
                : reference.withBuffers(Math.max(lanes, reference.lanes()), reference.bufferFlits());
    }

    public Routing build(RoutingChoice choice, RouterModel model) {
        Algorithm algorithm = choice.algorithm();
        int lanes = model.lanes();
        if (lanes < lanesNeeded(algorithm)) {
            throw new SimulationException(algorithm.word() + " on " + shape.name() + " needs at least "
                    + lanesNeeded(algorithm) + " virtual channels to be free of deadlock, not " + lanes);
        }
        Network network = shape.network();
        return switch (algorithm) {
            case MIN -> new Minimal(network, minimalWays(), lanes);
            case DOR -> new Minimal(network, orderedWays(), lanes);
            case TABLE -> new Tables(tabled(), lanes);
            case SOURCE -> new SourceRoutes(grid(), lanes);
            case VALIANT -> new Detouring(network, minimalWays(), null, false, lanes);
            case UGAL_L, TPR -> adaptive(choice, model, Judge.Sight.LOCAL, false);
            case UGAL_G -> adaptive(choice, model, Judge.Sight.GLOBAL, false);
            case PIGGYBACK, PIGGYBACK_TPR -> adaptive(choice, model, Judge.Sight.PIGGYBACK, false);
            case PROGRESSIVE, PROGRESSIVE_TPR -> adaptive(choice, model, Judge.Sight.LOCAL, true);
        };
    }

    private Routing adaptive(RoutingChoice choice, RouterModel model, Judge.Sight sight, boolean progressive) {
        Bias bias = choice.algorithm().usesRegions()
                ? new Bias.ByRegion(choice.bounds(), choice.thresholdsFor(model))
                : new Bias.Fixed(choice.threshold());
        Judge judge = new Judge(shape.network(), minimalWays(), sight, bias);
        return new Detouring(shape.network(), minimalWays(), judge, progressive, model.lanes());
    }

    /** Kept, since those of a real fabric take a while to find. */
    private synchronized MinimalPaths minimalWays() {
        if (ways == null) {
            ways = findWays();
        }
        return ways;
    }

    private MinimalPaths findWays() {
        if (shape instanceof Grid grid) {
            return new GridWays(grid);
        } else if (shape instanceof HyperX hyperX) {
            return hyperX.mixesOrders() ? new CascadeWays(hyperX) : new OrderedHyperXWays(hyperX);
        } else if (shape instanceof Dragonfly dragonfly) {
            return new DragonflyWays(dragonfly);
        } else if (shape instanceof KaryTree tree) {
            return new TreeWays(tree);
        } else if (shape instanceof Multistage stages) {
            return (router, target, variant) -> stages.towards(router, target);
        }
        return new ShortestWays(shape.network());
    }

    private MinimalPaths orderedWays() {
        if (shape instanceof HyperX hyperX) {
            return new OrderedHyperXWays(hyperX);
        } else if (shape instanceof Grid) {
            return minimalWays();
        }
        throw refusal(Algorithm.DOR, "it has no dimensions. Use min");
    }

    private MinimalPaths twoWayWays(Algorithm algorithm) {
        if (shape instanceof Multistage) {
            throw refusal(algorithm, "it has one path between two terminals, and so no detour. Use min");
        }
        return minimalWays();
    }

    private Grid grid() {
        if (shape instanceof Grid grid) {
            return grid;
        }
        throw refusal(Algorithm.SOURCE, "it is no torus, mesh or hypercube");
    }

    private Cabled tabled() {
        if (shape instanceof Cabled cabled && !cabled.tables().isEmpty()) {
            return cabled;
        }
        throw refusal(
                Algorithm.TABLE, "it has no forwarding tables. Give a topology file, and its tables with --routes");
    }

    private SimulationException refusal(Algorithm algorithm, String reason) {
        return new SimulationException(algorithm.word() + " cannot route " + shape.name() + ": " + reason);
    }
}
