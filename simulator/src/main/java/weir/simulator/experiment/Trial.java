package weir.simulator.experiment;

import weir.simulator.SimulationException;
import weir.simulator.flit.Engine;
import weir.simulator.flit.Network;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Tap;
import weir.simulator.traffic.TrafficPattern;

/**
 * All that decides one run under steady load.
 *
 * @param load flits for each terminal and cycle
 */
public record Trial(
        Network network,
        Routing routing,
        RouterModel model,
        TrafficPattern pattern,
        double load,
        int packetFlits,
        Schedule schedule,
        long seed) {
    public Trial {
        checkLoad(load);
        model.checkPacket(packetFlits);
        Engine.check(network, routing, model);
    }

    public static void checkLoad(double load) {
        if (!(load > 0 && load <= 1)) {
            throw new SimulationException("the load must be above 0 and at most 1 flit a cycle, not " + load);
        }
    }

    public Outcome run() {
        return new SteadyState(this, null).run();
    }

    public Outcome run(Tap tap) {
        return new SteadyState(this, tap).run();
    }
}
