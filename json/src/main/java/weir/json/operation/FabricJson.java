package weir.json.operation;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.monitor.FabricStatus;
import weir.monitor.replay.Replay;

/**
 * A fabric and how fresh its data is.
 *
 * @param firstSweep how far back its history reaches
 * @param ports how many ports have a cable
 * @param portsRead how many the last sweep read
 * @param stallEstimated whether some port's wait unit is an estimate now
 * @param replay null for a monitored fabric
 */
public record FabricJson(
        String id,
        String name,
        List<String> sources,
        Provenance provenance,
        RoutingMode routingMode,
        double intervalSeconds,
        Instant firstSweep,
        Instant lastSweep,
        int ports,
        int portsRead,
        boolean stallEstimated,
        List<String> problems,
        @Nullable ReplayJson replay) {
    public static FabricJson of(FabricStatus status, long firstSweepNanos, Optional<Replay> replay) {
        return new FabricJson(
                status.id().value(),
                status.id().value(),
                status.sources(),
                status.provenance(),
                status.routingMode(),
                Nanos.toSeconds(status.slot().lengthNanos()),
                Nanos.toInstant(firstSweepNanos),
                Nanos.toInstant(status.slot().startNanos()),
                status.state().topology().linkCount(),
                status.portsRead(),
                status.report().diagnosis().mean().stall().anyEstimated(),
                status.problems(),
                replay.map(ReplayJson::of).orElse(null));
    }
}
