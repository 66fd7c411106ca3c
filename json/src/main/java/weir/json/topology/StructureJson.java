package weir.json.topology;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.structure.Bisection;
import weir.analytics.structure.CablingAnomaly;
import weir.analytics.structure.Distances;
import weir.analytics.structure.Level;
import weir.analytics.structure.Spread;
import weir.analytics.structure.Structure;
import weir.analytics.structure.TopologyFamily;
import weir.analytics.structure.WeakPoint;
import weir.fabric.Guid;
import weir.json.Json;

/**
 * The shape of a fabric. See {@link Structure} for what each figure means.
 *
 * @param groups a dragonfly's groups or a tree's pods
 * @param diameter in cables between switches
 * @param pathDiversity shortest paths per pair of switches with hosts
 */
public record StructureJson(
        TopologyFamily.FabricKind kind,
        int switches,
        int adapters,
        int parts,
        List<Integer> dimensions,
        int groups,
        int zones,
        int rails,
        boolean railAligned,
        List<FabricLevelJson> levels,
        @Nullable Integer diameter,
        @Nullable SpreadJson degree,
        @Nullable SpreadJson pathDiversity,
        @Nullable BisectionJson bisection,
        List<WeakPointJson> singlePointsOfFailure,
        List<OddityJson> oddities) {
    /** One level of switches. */
    public record FabricLevelJson(
            int level,
            int switches,
            @Nullable Double downGbps,
            @Nullable Double upGbps,
            @Nullable Double oversubscription,
            @Nullable Double worstOversubscription,
            @Nullable String worstSwitch) {
        static FabricLevelJson of(Level level) {
            return new FabricLevelJson(
                    level.level(),
                    level.switches(),
                    Json.figure(level.downGbps()),
                    Json.figure(level.upGbps()),
                    Json.figure(level.oversubscription()),
                    Json.figure(level.worst()),
                    level.worstSwitch());
        }
    }

    /** The range of a count. */
    public record SpreadJson(double least, double mean, double most) {
        static @Nullable SpreadJson of(@Nullable Spread spread) {
            return spread == null || !Double.isFinite(spread.mean())
                    ? null
                    : new SpreadJson(spread.least(), Json.rounded(spread.mean()), spread.most());
        }
    }

    /** Bounds in one direction, which are equal if exact. */
    public record BisectionJson(double lowerGbps, double upperGbps, boolean exact) {}

    /** A switch, or with a port a cable, whose failure cuts adapters off. */
    public record WeakPointJson(
            WeakPoint.WeakPointKind kind,
            Guid guid,
            @Nullable Integer port,
            int adapters,
            int hosts,
            String sentence) {}

    /** Cabling that breaks the pattern. */
    public record OddityJson(
            CablingAnomaly.OddityKind kind,
            Guid guid,
            @Nullable Integer port,
            String sentence) {}

    public static StructureJson of(Structure structure) {
        TopologyFamily shape = structure.shape();
        Distances distances = structure.distances();
        Bisection bisection = structure.bisection();
        return new StructureJson(
                shape.kind(),
                structure.switches(),
                structure.adapters(),
                structure.parts(),
                shape.dimensions(),
                shape.groups(),
                shape.zones(),
                structure.rails().count(),
                structure.rails().aligned(),
                structure.levels().stream().map(FabricLevelJson::of).toList(),
                distances == null ? null : distances.diameter(),
                SpreadJson.of(structure.degree()),
                distances == null ? null : SpreadJson.of(distances.shortestPaths()),
                bisection == null
                        ? null
                        : new BisectionJson(
                                Json.rounded(bisection.lowerGbps()),
                                Json.rounded(bisection.upperGbps()),
                                bisection.isExact()),
                structure.weakPoints().stream()
                        .map(point -> new WeakPointJson(
                                point.kind(),
                                point.guid(),
                                point.port(),
                                point.adapters(),
                                point.hosts(),
                                point.sentence()))
                        .toList(),
                structure.oddities().stream()
                        .map(odd -> new OddityJson(odd.kind(), odd.guid(), odd.port(), odd.sentence()))
                        .toList());
    }
}
