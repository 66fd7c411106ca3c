package weir.json.simulation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import weir.advisor.ugal.SimulationBudget;
import weir.simulator.flit.Switching;

/** The bodies of requests to the simulator, for the API's description. What may be null may be left out. */
public final class SimulatorRequests {
    private SimulatorRequests() {}

    /** The network and its routers, under the names of {@code weir simulate}'s options. */
    public record NewSceneJson(
            @Schema(description = "A generated network, such as torus:8x8") @Nullable
            String network,

            @Schema(description = "The id of a fabric, in place of a network") @Nullable
            String fabric,

            @Schema(description = "The links and switches of a real network, such as ndr") @Nullable
            String preset,

            @Nullable Integer vcs,

            @Schema(description = "Flits for each virtual channel") @Nullable
            Integer buffer,

            @Nullable Switching switching,
            @Nullable Integer speedup,
            @Schema(description = "Cycles") @Nullable Integer routerDelay,
            @Schema(description = "Cycles") @Nullable Integer linkDelay,

            @Schema(description = "The cycles over which TPR counts") @Nullable
            Integer window,

            @Schema(description = "UGAL's T, in flits times hops") @Nullable
            Integer threshold,

            @Schema(description = "TPR's nine thresholds") @Nullable
            List<Integer> regions,

            @Schema(description = "Low and high local impact, then low and high global") @Nullable
            List<Double> bounds,

            @Nullable Long seed) {}

    /** A load sweep for each routing. */
    public record NewSimulationJson(
            @JsonUnwrapped NewSceneJson scene,
            List<String> routings,
            String traffic,

            @Schema(description = "0.3, or 0.1,0.2,0.4, or first:last:step, or sweep, which is the default") @Nullable
            String loads,

            @Nullable Integer packetFlits,

            @Schema(description = "Cycles before measuring") @Nullable
            Integer warmUp,

            @Schema(description = "Cycles to measure") @Nullable
            Integer cycles) {}

    /** One point of a simulation, to be played as a fabric. */
    public record NewReplayJson(
            @Schema(description = "Needed if the simulation has several") @Nullable
            String routing,

            double load,

            @Schema(description = "The new fabric's id. By default a free one") @Nullable
            String fabric,

            @Schema(description = "Times the simulated pace, or max, which is the default") @Nullable
            String speed) {}

    /** A search for a threshold and a table. */
    public record NewUgalSearchJson(
            @JsonUnwrapped NewSceneJson scene,

            @Schema(description = "A pattern. Without it, the fabric's own traffic") @Nullable
            String traffic,

            @Schema(description = "Needed with a pattern. Scales a fabric's own traffic by its busiest terminal")
            @Nullable
            Double load,

            @Schema(description = "The routing in force. By default ugal-l, or that of a replayed simulation") @Nullable
            String routing,

            @Schema(description = "The start of a past period of the fabric") @Nullable
            Instant from,

            @Nullable Instant to,
            @Nullable Integer packetFlits,
            @Nullable SimulationBudget effort) {}

    /** A sweep over message sizes, or with {@code collective} one collective. */
    public record NewMessageRunJson(
            @JsonUnwrapped NewSceneJson scene,
            @Nullable String routing,

            @Schema(description = "send, which is the default, rdma-write or rdma-read") @Nullable
            String operation,

            @Schema(description = "Bytes. By default the powers of two from 4 to 1 MiB") @Nullable
            List<Long> sizes,

            @Schema(description = "The sending terminal. By default the first") @Nullable
            Integer from,

            @Schema(description = "The receiving terminal. By default the last") @Nullable
            Integer to,

            @Nullable String collective,

            @Schema(description = "The collective's buffer on each rank") @Nullable
            Long bytes,

            @Nullable Integer ranks) {}
}
