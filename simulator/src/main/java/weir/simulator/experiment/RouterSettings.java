package weir.simulator.experiment;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.simulator.SimulationException;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Switching;

/** What a user has said about the routers. Each null leaves that part of the model as it is. */
public record RouterSettings(
        @Nullable Integer lanes,
        @Nullable Integer bufferFlits,
        @Nullable Switching switching,
        @Nullable Integer speedup,
        @Nullable Integer routerDelay,
        @Nullable Integer linkDelay,
        @Nullable Integer impactWindow) {
    public RouterSettings {
        if (linkDelay != null && linkDelay < 1) {
            throw new SimulationException("the link delay must be at least 1, not " + linkDelay);
        }
    }

    public RouterModel over(RouterModel defaults) {
        return new RouterModel(
                Objects.requireNonNullElse(lanes, defaults.lanes()),
                Objects.requireNonNullElse(bufferFlits, defaults.bufferFlits()),
                Objects.requireNonNullElse(switching, defaults.switching()),
                Objects.requireNonNullElse(speedup, defaults.speedup()),
                Objects.requireNonNullElse(routerDelay, defaults.routerDelay()),
                Objects.requireNonNullElse(linkDelay, defaults.linkDelay()),
                Objects.requireNonNullElse(impactWindow, defaults.impactWindow()));
    }
}
