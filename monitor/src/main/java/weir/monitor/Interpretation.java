package weir.monitor;

import java.util.List;
import java.util.OptionalInt;
import weir.analytics.frame.Framer;
import weir.analytics.health.HealthSettings;
import weir.fabric.Provenance;
import weir.fabric.jobs.HostRule;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.tpr.RegionBounds;

/**
 * What the operator says of real fabrics that their counters do not. It is applied on reading, to live and stored
 * sweeps alike, so a wrong setting is mended by a restart. A simulated fabric knows these things itself.
 *
 * @param waitBytes overrides the wait unit that each port reports
 * @param routingMode overrides what the collectors say, unless it is unknown
 */
public record Interpretation(
        OptionalInt waitBytes, RoutingMode routingMode, RegionBounds tprBounds, HealthSettings health) {
    public static final Interpretation DEFAULT =
            new Interpretation(OptionalInt.empty(), RoutingMode.UNKNOWN, RegionBounds.DEFAULT, HealthSettings.DEFAULT);

    public HostRule hostRule() {
        return health.hostRule();
    }

    public Framer framer(Provenance provenance) {
        return new Framer(waitBytes(provenance));
    }

    public OptionalInt waitBytes(Provenance provenance) {
        return provenance == Provenance.SIMULATED ? OptionalInt.empty() : waitBytes;
    }

    public RoutingMode routingMode(List<Message.SweepEnd> ends) {
        if (routingMode != RoutingMode.UNKNOWN && FabricStatus.provenanceOf(ends) != Provenance.SIMULATED) {
            return routingMode;
        }
        return ends.stream()
                .map(Message.SweepEnd::routingMode)
                .filter(mode -> mode != RoutingMode.UNKNOWN)
                .findFirst()
                .orElse(RoutingMode.UNKNOWN);
    }
}
