package weir.analytics.report;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Framer;
import weir.analytics.health.HealthSettings;
import weir.fabric.Guid;
import weir.fabric.jobs.HostRule;
import weir.fabric.plan.CablingPlan;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.tpr.RegionBounds;

/**
 * What is known of a fabric that its counters do not tell. Null is not set. Settings are applied on reading, so a wrong
 * one is mended for the past too. They are stored as JSON, so the names of their parts must stay.
 *
 * @param waitBytes overrides the wait unit that each port reports
 * @param hostPattern as in {@link HostRule}
 * @param hostMap hosts by node or port GUID
 */
public record FabricSettings(
        @Nullable RoutingMode routingMode,
        @Nullable Integer waitBytes,
        @Nullable String hostPattern,
        @Nullable Map<Guid, String> hostMap,
        @Nullable CablingPlan plan,
        @Nullable Double maxBitErrorRate,
        @Nullable Duration flapHold,
        @Nullable RegionBounds tprBounds) {
    public static final FabricSettings NONE = new FabricSettings(null, null, null, null, null, null, null, null);

    /** @throws IllegalArgumentException naming a value that cannot be used */
    public FabricSettings {
        if (waitBytes != null && waitBytes < 1) {
            throw new IllegalArgumentException("the wait unit must be at least 1 byte, not " + waitBytes);
        }
        hostMap = hostMap == null ? null : Collections.unmodifiableSortedMap(new TreeMap<>(hostMap));
        try {
            health(hostPattern, null, null, maxBitErrorRate, flapHold);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("the host pattern is no regular expression: " + e.getDescription(), e);
        }
    }

    public static FabricSettings routed(@Nullable RoutingMode mode, @Nullable Integer waitBytes) {
        return new FabricSettings(mode, waitBytes, null, null, null, null, null, null);
    }

    /** What a source or its files tell of the routing. Tables with groups of ports are for adaptive routing. */
    public static FabricSettings toldBy(RoutingMode declared, ForwardingTables tables) {
        return declared != RoutingMode.UNKNOWN
                ? routed(declared, null)
                : routed(tables.hasGroups() ? RoutingMode.ADAPTIVE : null, null);
    }

    /** These settings, and the others where these have none. */
    public FabricSettings orElse(FabricSettings other) {
        return new FabricSettings(
                routingMode != null ? routingMode : other.routingMode,
                waitBytes != null ? waitBytes : other.waitBytes,
                hostPattern != null ? hostPattern : other.hostPattern,
                hostMap != null ? hostMap : other.hostMap,
                plan != null ? plan : other.plan,
                maxBitErrorRate != null ? maxBitErrorRate : other.maxBitErrorRate,
                flapHold != null ? flapHold : other.flapHold,
                tprBounds != null ? tprBounds : other.tprBounds);
    }

    /** Files route statically unless something says otherwise. Of a monitored fabric nothing is assumed. */
    public FabricSettings ofFiles() {
        return orElse(routed(RoutingMode.STATIC, null));
    }

    public FabricSettings withRouting(@Nullable RoutingMode mode, @Nullable Integer unit) {
        return new FabricSettings(mode, unit, hostPattern, hostMap, plan, maxBitErrorRate, flapHold, tprBounds);
    }

    public FabricSettings withSheets(@Nullable Map<Guid, String> hosts, @Nullable CablingPlan cables) {
        return new FabricSettings(
                routingMode, waitBytes, hostPattern, hosts, cables, maxBitErrorRate, flapHold, tprBounds);
    }

    public RoutingMode mode() {
        return Objects.requireNonNullElse(routingMode, RoutingMode.UNKNOWN);
    }

    public OptionalInt waitUnit() {
        return waitBytes == null ? OptionalInt.empty() : OptionalInt.of(waitBytes);
    }

    public Framer framer() {
        return new Framer(waitUnit());
    }

    public RegionBounds bounds() {
        return Objects.requireNonNullElse(tprBounds, RegionBounds.DEFAULT);
    }

    public HostRule hostRule() {
        return health().hostRule();
    }

    public HealthSettings health() {
        return health(hostPattern, hostMap, plan, maxBitErrorRate, flapHold);
    }

    /** Only the settings by which faults are found. */
    public FabricSettings ofHealth() {
        return new FabricSettings(null, null, hostPattern, hostMap, plan, maxBitErrorRate, flapHold, null);
    }

    private static HealthSettings health(
            @Nullable String hostPattern,
            @Nullable Map<Guid, String> hostMap,
            @Nullable CablingPlan plan,
            @Nullable Double maxBitErrorRate,
            @Nullable Duration flapHold) {
        HealthSettings usual = HealthSettings.DEFAULT;
        return new HealthSettings(
                Objects.requireNonNullElse(maxBitErrorRate, usual.maxBitErrorRate()),
                Objects.requireNonNullElse(flapHold, usual.flapHold()),
                Objects.requireNonNullElse(plan, usual.plan()),
                new HostRule(
                        hostPattern == null ? usual.hostRule().pattern() : Pattern.compile(hostPattern),
                        Objects.requireNonNullElse(hostMap, Map.of())));
    }
}
