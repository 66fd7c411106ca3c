package weir.advisor.ugal;

import java.util.stream.IntStream;
import weir.fabric.tpr.Thresholds;
import weir.simulator.experiment.Trial;
import weir.simulator.flit.RouterModel;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.shapes.Shape;
import weir.simulator.traffic.TrafficPattern;

/**
 * What a threshold is wanted for.
 *
 * @param load flits for each terminal and cycle
 * @param inForce the routing that the advice is compared with. If it is UGAL-G, piggyback or progressive routing, that
 *     routing's threshold is sought, and otherwise UGAL-L's. Its region bounds hold for every table.
 */
public record UgalRequest(
        Shape shape,
        RouterModel model,
        int packetFlits,
        TrafficPattern pattern,
        double load,
        RoutingChoice inForce,
        long seed,
        SimulationBudget effort) {
    public UgalRequest {
        Trial.checkLoad(load);
        model.checkPacket(packetFlits);
    }

    /** The routing in force if it has a threshold, else the one nearest to it that has. */
    public RoutingChoice with(int threshold) {
        Algorithm algorithm = switch (inForce.algorithm()) {
            case UGAL_G -> Algorithm.UGAL_G;
            case PIGGYBACK, PIGGYBACK_TPR -> Algorithm.PIGGYBACK;
            case PROGRESSIVE, PROGRESSIVE_TPR -> Algorithm.PROGRESSIVE;
            default -> Algorithm.UGAL_L;
        };
        return RoutingChoice.of(algorithm).withThreshold(threshold).with(inForce.bounds());
    }

    /** The routing in force if it has a table, else the one nearest to it that has. */
    public RoutingChoice with(Thresholds table) {
        Algorithm algorithm = switch (inForce.algorithm()) {
            case PIGGYBACK, PIGGYBACK_TPR -> Algorithm.PIGGYBACK_TPR;
            case PROGRESSIVE, PROGRESSIVE_TPR -> Algorithm.PROGRESSIVE_TPR;
            default -> Algorithm.TPR;
        };
        return RoutingChoice.of(algorithm).with(table).with(inForce.bounds());
    }

    /** The buffers of one port, with which thresholds scale. */
    public int portFlits() {
        return model.lanes() * model.bufferFlits();
    }

    /** What all terminals together offer. */
    double flitsPerCycle() {
        return load
                * IntStream.range(0, shape.network().terminals())
                        .mapToDouble(pattern::share)
                        .sum();
    }
}
