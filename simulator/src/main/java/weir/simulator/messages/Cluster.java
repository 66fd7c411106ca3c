package weir.simulator.messages;

import weir.simulator.flit.Engine;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.shapes.Shape;

/** A network with its routers, routing and hosts: all that a run of messages needs but the messages. */
public record Cluster(Shape shape, Routing routing, RouterModel model, LinkPreset preset, long seed) {
    public Cluster {
        model.checkPacket(preset.fullPacketFlits());
        Engine.check(shape.network(), routing, model);
    }

    public int terminals() {
        return shape.network().terminals();
    }

    double nanos(long cycles) {
        return (double) cycles * preset.cycleNanos();
    }
}
