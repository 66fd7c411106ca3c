package weir.json.simulation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import weir.advisor.ugal.SimulationBudget;
import weir.fabric.FabricId;
import weir.monitor.replay.Speed;
import weir.monitor.simulation.NetworkRequest;
import weir.simulator.experiment.RouterSettings;
import weir.simulator.flit.Switching;
import weir.simulator.messages.Collective;
import weir.simulator.messages.LinkPreset;
import weir.simulator.messages.Operation;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingSettings;

/** The bodies of requests to the simulator. What may be null may be left out. */
public final class SimulatorRequests {
    private SimulatorRequests() {}

    /** The network and its routers, under the names of {@code weir simulate}'s options. */
    public record NewSceneJson(
            @Schema(description = "A generated network, such as torus:8x8") @Nullable
            String network,

            @Schema(description = "The id of a fabric, in place of a network") @Nullable
            FabricId fabric,

            @Schema(description = "The links and switches of a real network, such as ndr") @Nullable
            LinkPreset preset,

            @Schema(minimum = "0") @Nullable Integer vcs,

            @Schema(description = "Flits for each virtual channel", minimum = "0") @Nullable
            Integer buffer,

            @Nullable Switching switching,
            @Schema(minimum = "0") @Nullable Integer speedup,

            @Schema(description = "Cycles", minimum = "0") @Nullable
            Integer routerDelay,

            @Schema(description = "Cycles", minimum = "0") @Nullable
            Integer linkDelay,

            @Schema(description = "The cycles over which TPR counts", minimum = "0") @Nullable
            Integer window,

            @Schema(description = "UGAL's T, in flits times hops, or min or vlb") @Nullable
            String threshold,

            @Schema(description = "TPR's nine thresholds") @Nullable
            List<String> regions,

            @Schema(description = "Low and high local impact, then low and high global") @Nullable
            List<Double> bounds,

            @Nullable Long seed) {
        public NetworkRequest request() {
            return new NetworkRequest(
                    network,
                    fabric,
                    preset,
                    new RouterSettings(vcs, buffer, switching, speedup, routerDelay, linkDelay, window),
                    new RoutingSettings(threshold, withCommas(regions), withCommas(bounds)),
                    Objects.requireNonNullElse(seed, SimulatorJson.DEFAULTS.seed()));
        }

        public int packetFlits(@Nullable Integer given) {
            return Objects.requireNonNullElse(
                    given, preset == null ? SimulatorJson.DEFAULTS.packetFlits() : preset.fullPacketFlits());
        }

        private static @Nullable String withCommas(@Nullable List<?> values) {
            return values == null ? null : values.stream().map(String::valueOf).collect(Collectors.joining(","));
        }
    }

    /** A load sweep for each routing. */
    public record NewSimulationJson(
            @JsonUnwrapped NewSceneJson scene,
            List<Algorithm> routings,
            String traffic,

            @Schema(description = "Loads such as 0.3, or one first:last:step, or sweep, which is the default") @Nullable
            List<String> loads,

            @Schema(minimum = "0") @Nullable Integer packetFlits,

            @Schema(description = "Cycles before measuring", minimum = "0") @Nullable
            Integer warmUp,

            @Schema(description = "Cycles to measure", minimum = "0") @Nullable
            Integer cycles) {}

    /** One point of a simulation, to be played as a fabric. */
    public record NewReplayJson(
            @Schema(description = "Needed if the simulation has several") @Nullable
            Algorithm routing,

            @Schema(minimum = "0", exclusiveMinimum = true, maximum = "1")
            double load,

            @Schema(description = "The new fabric's id. By default a free one") @Nullable
            FabricId fabric,

            @Schema(description = "Times the simulated pace, or max, which is the default") @Nullable
            Speed speed) {}

    /** A search for a threshold and a table. */
    public record NewUgalSearchJson(
            @JsonUnwrapped NewSceneJson scene,

            @Schema(description = "A pattern. Without it, the fabric's own traffic") @Nullable
            String traffic,

            @Schema(
                    description = "Needed with a pattern. Scales a fabric's own traffic by its busiest terminal",
                    minimum = "0",
                    exclusiveMinimum = true,
                    maximum = "1")
            @Nullable
            Double load,

            @Schema(description = "The routing in force. By default ugal-l, or that of a replayed simulation") @Nullable
            Algorithm routing,

            @Schema(description = "The start of a past period of the fabric") @Nullable
            Instant from,

            @Nullable Instant to,
            @Schema(minimum = "0") @Nullable Integer packetFlits,
            @Nullable SimulationBudget effort) {}

    /** A sweep over message sizes, or with {@code collective} one collective. */
    public record NewMessageRunJson(
            @JsonUnwrapped NewSceneJson scene,
            @Nullable Algorithm routing,

            @Schema(description = "By default send") @Nullable
            Operation operation,

            @Schema(description = "Bytes. By default the powers of two from 4 to 1 MiB") @Nullable
            List<Long> sizes,

            @Schema(description = "The sending terminal. By default the first", minimum = "0") @Nullable
            Integer from,

            @Schema(description = "The receiving terminal. By default the last", minimum = "0") @Nullable
            Integer to,

            @Nullable Collective collective,

            @Schema(description = "The collective's buffer on each rank") @Nullable
            Long bytes,

            @Schema(minimum = "0") @Nullable Integer ranks) {}
}
