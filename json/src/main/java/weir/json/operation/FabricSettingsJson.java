package weir.json.operation;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.health.HealthSettings;
import weir.analytics.report.FabricSettings;
import weir.fabric.Nanos;
import weir.fabric.routing.RoutingMode;
import weir.fabric.tpr.RegionBounds;

/**
 * A fabric's settings.
 *
 * @param own those that were set for it; null where it follows its collectors or the server's flags
 * @param warnings about a sheet that has just been read
 */
public record FabricSettingsJson(
        SettingValuesJson own, SettingValuesJson inForce, SheetJson plan, SheetJson hostMap, List<String> warnings) {
    /**
     * @param waitBytes null in force where each port's own unit holds
     * @param tprBounds TPR's low and high local bound, then its global ones
     */
    public record SettingValuesJson(
            @Nullable RoutingMode routingMode,
            @Nullable Integer waitBytes,
            @Nullable String hostPattern,
            @Nullable Double maxBitErrorRate,
            @Nullable Double flapHoldSeconds,
            @Nullable List<Double> tprBounds) {
        static SettingValuesJson of(FabricSettings settings) {
            Duration hold = settings.flapHold();
            RegionBounds bounds = settings.tprBounds();
            return new SettingValuesJson(
                    settings.routingMode(),
                    settings.waitBytes(),
                    settings.hostPattern(),
                    settings.maxBitErrorRate(),
                    hold == null ? null : Nanos.toSeconds(hold.toNanos()),
                    bounds == null
                            ? null
                            : List.of(bounds.lowLocal(), bounds.highLocal(), bounds.lowGlobal(), bounds.highGlobal()));
        }

        /** @throws IllegalArgumentException naming a value that cannot be used */
        public FabricSettings toSettings() {
            return new FabricSettings(
                    routingMode,
                    waitBytes,
                    hostPattern,
                    null,
                    null,
                    maxBitErrorRate,
                    flapHoldSeconds == null ? null : Duration.ofNanos(Math.round(flapHoldSeconds * 1e9)),
                    tprBounds == null ? null : RegionBounds.of(tprBounds));
        }
    }

    /** @param own whether it was set for this fabric */
    public record SheetJson(int rows, boolean own) {}

    public static FabricSettingsJson of(FabricSettings own, FabricSettings inForce, List<String> warnings) {
        HealthSettings health = inForce.health();
        FabricSettings filled = new FabricSettings(
                inForce.mode(),
                inForce.waitBytes(),
                health.hostRule().pattern().pattern(),
                null,
                null,
                health.maxBitErrorRate(),
                health.flapHold(),
                inForce.bounds());
        return new FabricSettingsJson(
                SettingValuesJson.of(own),
                SettingValuesJson.of(filled),
                new SheetJson(health.plan().cables().size(), own.plan() != null),
                new SheetJson(health.hostRule().byGuid().size(), own.hostMap() != null),
                warnings);
    }
}
