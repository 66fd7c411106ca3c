package weir.simulator.experiment;

import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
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
        return run(null, done -> {});
    }

    public Outcome run(Tap tap) {
        return run(tap, done -> {});
    }

    /**
     * @param progress is often told the part of the schedule that has passed
     * @throws CancellationException if the thread is interrupted
     */
    public Outcome run(@Nullable Tap tap, DoubleConsumer progress) {
        return new SteadyState(this, tap, progress).run();
    }
}
