package weir.monitor.simulation;

import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.monitor.RefusedException;
import weir.simulator.experiment.RouterSettings;
import weir.simulator.flit.RouterModel;
import weir.simulator.messages.LinkPreset;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingSettings;
import weir.simulator.routing.Routings;

/**
 * What every order says: the network, and what its routers are like.
 *
 * @param network a generated network's name; null if a fabric is named instead
 */
public record NetworkRequest(
        @Nullable String network,
        @Nullable FabricId fabric,
        @Nullable LinkPreset preset,
        RouterSettings routers,
        RoutingSettings thresholds,
        long seed) {
    public NetworkRequest {
        if ((network == null) == (fabric == null)) {
            throw RefusedException.invalid("Name either a network, such as torus:8x8, or the id of a fabric.");
        }
    }

    RouterModel model(Routings routings, Algorithm algorithm) {
        RouterModel usual = routings.defaultModel(algorithm);
        return routers.over(preset == null ? usual : preset.applyTo(usual));
    }
}
