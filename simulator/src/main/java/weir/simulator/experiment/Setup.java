package weir.simulator.experiment;

import java.util.Objects;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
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

    /** The schedule for each load, with the parts that are given in place of the usual. Refuses a wrong one now. */
    public DoubleFunction<Schedule> schedules(@Nullable Integer warmUp, @Nullable Integer measured) {
        DoubleFunction<Schedule> schedules = load -> {
            Schedule usual = schedule(load);
            return new Schedule(
                    Objects.requireNonNullElse(warmUp, usual.warmUp()),
                    Objects.requireNonNullElse(measured, usual.measured()));
        };
        Schedule unused = schedules.apply(1);
        return schedules;
    }

    public Trial trial(double load, long seed) {
        return trial(load, schedule(load), seed);
    }

    public Trial trial(double load, Schedule schedule, long seed) {
        return new Trial(shape.network(), routing, model, pattern, load, packetFlits, schedule, seed);
    }
}
