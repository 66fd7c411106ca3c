package weir.json.operation;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.hosts.Fitness;
import weir.analytics.hosts.HostTrouble;
import weir.fabric.Guid;
import weir.monitor.hosts.HostCheck;

/**
 * Whether a host should take jobs.
 *
 * @param fabrics all that have the host, and first the one that decides
 */
public record HostCheckJson(String host, Fitness verdict, String reason, List<HostOnFabricJson> fabrics) {
    /** @param adapter the host's first; null if it has left the topology */
    public record HostOnFabricJson(
            String fabric,
            Fitness verdict,
            String reason,
            Instant sweep,
            @Nullable Guid adapter,
            List<HostTroubleJson> troubles) {
        static HostOnFabricJson of(HostCheck.OnFabric on) {
            return new HostOnFabricJson(
                    on.fabric().value(),
                    on.standing().fitness(),
                    on.standing().reason(),
                    on.sweep(),
                    on.adapter(),
                    on.standing().troubles().stream().map(HostTroubleJson::of).toList());
        }
    }

    /** It stands at the switch's end of the host's cable, or at port 0 of a dead switch. */
    public record HostTroubleJson(HostTrouble.Kind kind, Guid guid, int port, String sentence) {
        static HostTroubleJson of(HostTrouble trouble) {
            return new HostTroubleJson(
                    trouble.kind(), trouble.place().guid(), trouble.place().port(), trouble.sentence());
        }
    }

    public static HostCheckJson of(HostCheck check) {
        return new HostCheckJson(
                check.host(),
                check.fitness(),
                check.reason(),
                check.fabrics().stream().map(HostOnFabricJson::of).toList());
    }
}
