package weir.server.api;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.json.simulation.SimulatorJson;
import weir.json.simulation.SimulatorRequests.NewSceneJson;
import weir.monitor.RefusedException;
import weir.monitor.simulation.NetworkRequest;
import weir.simulator.experiment.RouterSettings;
import weir.simulator.flit.Switching;
import weir.simulator.messages.LinkPreset;
import weir.simulator.routing.RoutingSettings;

/** Reads the part that all requests to the simulator have in common. */
final class Scenes {
    private Scenes() {}

    /** The body, which may have the fields that its description has. */
    static Fields fields(String body, Class<? extends Record> description) {
        return new Fields(body, names(description).toArray(String[]::new));
    }

    static NetworkRequest of(Fields fields) {
        return new NetworkRequest(
                fields.optional("network").orElse(null),
                fields.optional("fabric").map(Parameters::fabricId).orElse(null),
                fields.optional("preset").map(LinkPreset::parse).orElse(null),
                new RouterSettings(
                        fields.count("vcs"),
                        fields.count("buffer"),
                        fields.constant("switching", Switching.values()).orElse(null),
                        fields.count("speedup"),
                        fields.count("routerDelay"),
                        fields.count("linkDelay"),
                        fields.count("window")),
                new RoutingSettings(
                        fields.optional("threshold").orElse(null),
                        fields.list("regions").orElse(null),
                        fields.list("bounds").orElse(null)),
                fields.optional("seed").map(text -> whole("seed", text)).orElse(SimulatorJson.DEFAULTS.seed()));
    }

    static int packetFlits(Fields fields) {
        int usual = fields.optional("preset")
                .map(LinkPreset::parse)
                .map(LinkPreset::fullPacketFlits)
                .orElse(SimulatorJson.DEFAULTS.packetFlits());
        return Objects.requireNonNullElse(fields.count("packetFlits"), usual);
    }

    static double load(@Nullable String text) {
        if (text == null) {
            throw RefusedException.invalid("load is missing.");
        }
        try {
            double load = new BigDecimal(text).doubleValue();
            weir.simulator.experiment.Trial.checkLoad(load);
            return load;
        } catch (NumberFormatException e) {
            throw RefusedException.invalid("load must be a number, not '" + text + "'.");
        }
    }

    static long whole(String name, String text) {
        try {
            return Long.parseLong(text.strip());
        } catch (NumberFormatException e) {
            throw RefusedException.invalid(name + " must be a whole number, not '" + text + "'.");
        }
    }

    private static Stream<String> names(Class<?> description) {
        return Arrays.stream(description.getRecordComponents())
                .flatMap(part ->
                        part.getType() == NewSceneJson.class ? names(NewSceneJson.class) : Stream.of(part.getName()));
    }
}
