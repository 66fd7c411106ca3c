package weir.json.simulation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.fabric.tpr.RegionBounds;
import weir.simulator.experiment.Setup;
import weir.simulator.experiment.Trial;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Switching;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.shapes.Shape;

/**
 * What was simulated, with every default filled in.
 *
 * @param linkDelay null if each link has the network's own
 * @param threshold null unless the routing has a single one
 * @param regions TPR's nine thresholds; null, like {@code bounds} and {@code window}, for other routings
 */
public record TrialSettingsJson(
        String network,
        int routers,
        int terminals,
        String routing,
        String traffic,
        int vcs,
        int buffer,
        int packetFlits,
        Switching switching,
        int speedup,
        int routerDelay,
        @Nullable Integer linkDelay,
        @Nullable Integer threshold,
        @Nullable List<Integer> regions,
        @Nullable List<Double> bounds,
        @Nullable Integer window,
        long seed) {
    public static TrialSettingsJson of(Setup setup, RoutingChoice choice, String traffic, long seed) {
        return of(setup.shape(), setup.model(), setup.packetFlits(), choice, traffic, seed);
    }

    public static TrialSettingsJson of(
            Shape shape, RouterModel model, int packetFlits, RoutingChoice choice, String traffic, long seed) {
        RegionBounds bounds = choice.bounds();
        boolean tpr = choice.algorithm().usesRegions();
        return new TrialSettingsJson(
                shape.name(),
                shape.network().routers(),
                shape.network().terminals(),
                choice.algorithm().word(),
                traffic,
                model.lanes(),
                model.bufferFlits(),
                packetFlits,
                model.switching(),
                model.speedup(),
                model.routerDelay(),
                model.linkDelay() == RouterModel.OWN_DELAYS ? null : model.linkDelay(),
                choice.algorithm().usesThreshold() ? choice.threshold() : null,
                tpr ? choice.thresholdsFor(model).values() : null,
                tpr ? List.of(bounds.lowLocal(), bounds.highLocal(), bounds.lowGlobal(), bounds.highGlobal()) : null,
                tpr ? model.impactWindow() : null,
                seed);
    }

    /** What it takes to repeat the trial, under the names of the options. */
    public Map<String, String> asOptions(Trial trial) {
        Map<String, String> settings = asOptions();
        settings.put("load", Double.toString(trial.load()));
        settings.put("warm-up", Integer.toString(trial.schedule().warmUp()));
        settings.put("cycles", Integer.toString(trial.schedule().measured()));
        return settings;
    }

    /** The settings that do not depend on the load, in a new map. */
    public Map<String, String> asOptions() {
        Map<String, String> settings = new LinkedHashMap<>();
        BiConsumer<String, @Nullable Object> put = (name, value) -> {
            if (value instanceof List<?> list) {
                settings.put(name, list.stream().map(String::valueOf).collect(Collectors.joining(",")));
            } else if (value != null) {
                settings.put(name, value.toString());
            }
        };
        put.accept("network", network);
        put.accept("routing", routing);
        put.accept("threshold", threshold);
        put.accept("regions", regions);
        put.accept("bounds", bounds);
        put.accept("window", window);
        put.accept("traffic", traffic);
        put.accept("vcs", vcs);
        put.accept("buffer", buffer);
        put.accept("packet-flits", packetFlits);
        put.accept("switching", switching.name().toLowerCase(Locale.ROOT).replace('_', '-'));
        put.accept("speedup", speedup);
        put.accept("router-delay", routerDelay);
        put.accept("link-delay", linkDelay);
        put.accept("seed", seed);
        return settings;
    }
}
