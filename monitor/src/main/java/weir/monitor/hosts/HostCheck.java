package weir.monitor.hosts;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.hosts.Fitness;
import weir.analytics.hosts.HostStanding;
import weir.fabric.FabricId;
import weir.fabric.Guid;

/** @param fabrics all that have the host, and first the one that decides */
public record HostCheck(String host, List<OnFabric> fabrics) {
    /** @param adapter the host's first; null if it has left the topology */
    public record OnFabric(
            FabricId fabric, Instant sweep, @Nullable Guid adapter, HostStanding standing) {}

    /** A host of a list, under the scheduler's name for it, and its state there if that is known. */
    public record Listed(String name, @Nullable String state, HostCheck check) {}

    /**
     * @param resume fit again, and not seen back in service
     * @param unknown those that have or had trouble, and of which Weir cannot tell
     * @param current whether every fabric could be judged
     */
    public record Lists(
            List<Listed> drain,
            List<Listed> unproven,
            List<Listed> resume,
            List<Listed> unknown,
            boolean current,
            List<String> notes) {}

    public Fitness fitness() {
        return fabrics.get(0).standing().fitness();
    }

    public String reason() {
        return fabrics.get(0).standing().reason();
    }
}
