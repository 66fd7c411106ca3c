package weir.simulator.messages;

import weir.simulator.flit.Engine;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Shape;

/** A network with its routers, routing and hosts: all that a run of messages needs but the messages. */
public record Cluster(Shape shape, Routing routing, RouterModel model, LinkPreset preset, long seed) {
    public Cluster {
        model.checkPacket(preset.fullPacketFlits());
        Engine.check(shape.network(), routing, model);
    }

    /** With the preset's routers, and as many virtual channels as the routing needs. */
    public static Cluster of(Shape shape, RoutingChoice choice, LinkPreset preset, long seed) {
        Routings routings = new Routings(shape);
        RouterModel model = preset.applyTo(routings.defaultModel(choice.algorithm()));
        return new Cluster(shape, routings.build(choice, model), model, preset, seed);
    }

    public int terminals() {
        return shape.network().terminals();
    }

    double nanos(long cycles) {
        return (double) cycles * preset.cycleNanos();
    }
}
