package weir.analytics.hosts;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What one fabric says of a host, and why, in words that name the host. */
public record HostStanding(Fitness fitness, String reason, List<HostTrouble> troubles) {
    /** @param key as the list finds it */
    public static HostStanding of(String key, DrainList list, Recoveries recoveries) {
        List<HostTrouble> troubles = list.troubles(key);
        if (list.drained().containsKey(key)) {
            return new HostStanding(Fitness.DRAIN, troubles.get(0).sentence(), troubles);
        }
        if (!troubles.isEmpty()) {
            return new HostStanding(
                    Fitness.UNKNOWN,
                    troubles.get(0).sentence() + " So many hosts seem to have trouble that Weir does not drain it.",
                    troubles);
        }
        if (!list.isRead(key)) {
            return unknown("The counters of a cable of " + list.name(key) + " were not read.");
        }
        // One that is not over comes first, and then the one that ended last.
        Optional<Recovery> telling = recoveries.of(key).stream()
                .filter(recovery -> recovery.stage() != Recovery.Stage.RESUMED)
                .max(Comparator.comparing((Recovery recovery) -> !recovery.isOver())
                        .thenComparingLong(Recovery::sinceNanos));
        return new HostStanding(
                telling.filter(recovery -> !recovery.isOver()).isPresent() ? Fitness.UNPROVEN : Fitness.FIT,
                telling.map(Recovery::sentence)
                        .orElseGet(() -> list.name(key) + " has no trouble with its cables, adapters or leaves."),
                List.of());
    }

    public static HostStanding unknown(String reason) {
        return new HostStanding(Fitness.UNKNOWN, reason, List.of());
    }
}
