package weir.simulator.experiment;

import weir.simulator.flit.Engine;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.shapes.Shape;
import weir.simulator.traffic.TrafficPattern;

/** A network with its routers, routing and traffic: all of a trial but the load, the schedule and the seed. */
public record Setup(Shape shape, Routing routing, RouterModel model, TrafficPattern pattern, int packetFlits) {
    public Setup {
        model.checkPacket(packetFlits);
        Engine.check(shape.network(), routing, model);
    }

    public Schedule schedule(double load) {
        Trial.checkLoad(load);
        return Schedule.suited(shape.network(), model, load, packetFlits);
    }

    public Trial trial(double load, long seed) {
        return trial(load, schedule(load), seed);
    }

    public Trial trial(double load, Schedule schedule, long seed) {
        return new Trial(shape.network(), routing, model, pattern, load, packetFlits, schedule, seed);
    }
}
