package weir.json.analysis;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.tpr.DemandImpacts;
import weir.analytics.tpr.ExactImpacts;
import weir.analytics.tpr.SwitchImpact;
import weir.fabric.Guid;
import weir.fabric.Provenance;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.fabric.tpr.Impact;
import weir.fabric.tpr.Region;
import weir.fabric.tpr.RegionBounds;
import weir.json.Json;

/** TPR's impacts for each switch, in units of the link rate. Simulated ones are exact. */
public record ImpactsJson(Provenance provenance, RegionBounds bounds, List<SwitchImpactJson> switches) {
    public static ImpactsJson of(Frame frame, DemandImpacts impacts, RegionBounds bounds) {
        return new ImpactsJson(
                ExactImpacts.areIn(frame) ? Provenance.SIMULATED : Provenance.ESTIMATED,
                bounds,
                impacts.of(frame).stream()
                        .map(impact -> SwitchImpactJson.of(frame.topology(), impact, bounds))
                        .toList());
    }

    /** {@code local} and {@code global} together are the switch's region. */
    public record SwitchImpactJson(
            Guid guid,
            String name,
            @Nullable Double localImpact,
            @Nullable Double globalImpact,
            @Nullable Impact local,
            @Nullable Impact global) {
        static SwitchImpactJson of(Topology topology, SwitchImpact impact, RegionBounds bounds) {
            Node node = topology.node(impact.node());
            Optional<Region> region = impact.region(bounds);
            return new SwitchImpactJson(
                    node.guid(),
                    node.displayName(),
                    Json.figure(impact.local()),
                    Json.figure(impact.global()),
                    region.map(Region::local).orElse(null),
                    region.map(Region::global).orElse(null));
        }
    }
}
