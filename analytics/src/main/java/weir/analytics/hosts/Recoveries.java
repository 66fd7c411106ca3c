package weir.analytics.hosts;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.analytics.cables.CableRecord;
import weir.analytics.frame.Frame;
import weir.fabric.PortId;
import weir.fabric.jobs.JobList;

/** The hosts of one fabric that were to be drained lately, by their keys, and each one's way back. Immutable. */
public record Recoveries(Map<String, List<Recovery>> byHost) {
    public static final Recoveries NONE = new Recoveries(Map.of());

    private static final long MEMORY_NANOS = Duration.ofDays(7).toNanos();

    /** Where the scheduler's states are unknown, a host is taken to have been resumed after this long. */
    private static final long LISTED_NANOS = Duration.ofDays(1).toNanos();

    private record Key(String host, PortId place, HostTrouble.Kind kind) {
        static Key of(HostTrouble trouble) {
            return new Key(DrainList.key(trouble), trouble.place(), trouble.kind());
        }
    }

    public List<Recovery> of(String host) {
        return byHost.getOrDefault(host, List.of());
    }

    /** @param cables finds the record of the cable at a port */
    public Recoveries after(DrainList list, Frame frame, Function<PortId, Optional<CableRecord>> cables) {
        long now = frame.endNanos();
        Map<Key, Recovery> next = new HashMap<>();
        byHost.values().stream()
                .flatMap(Collection::stream)
                .forEach(recovery -> next.put(Key.of(recovery.trouble()), recovery));
        Map<String, String> states = next.values().stream().anyMatch(it -> it.stage() == Recovery.Stage.MAY_RESUME)
                ? statesByHost(list, frame.state().jobs())
                : Map.of();
        next.replaceAll((key, recovery) -> {
            if (recovery.isOver()) {
                return hasResumed(recovery, states.get(key.host()), now) ? recovery.resumed() : recovery;
            }
            boolean shows = list.troubles(key.host()).stream().map(Key::of).anyMatch(key::equals);
            return shows || !list.isRead(key.host())
                    ? recovery
                    : recovery.without(frame, cables.apply(key.place()).orElse(null));
        });
        list.drained().values().stream()
                .flatMap(Collection::stream)
                .forEach(trouble ->
                        next.compute(Key.of(trouble), (key, before) -> Recovery.begin(trouble, before, now)));
        next.entrySet()
                .removeIf(each -> now - each.getValue().sinceNanos() > MEMORY_NANOS
                        && (each.getValue().isOver()
                                || list.find(each.getKey().host()).isEmpty()));
        Map<String, List<Recovery>> grouped = new HashMap<>();
        next.forEach((key, recovery) ->
                grouped.computeIfAbsent(key.host(), host -> new ArrayList<>()).add(recovery));
        return new Recoveries(grouped);
    }

    private static boolean hasResumed(Recovery recovery, @Nullable String state, long now) {
        return state == null ? now - recovery.sinceNanos() > LISTED_NANOS : JobList.isInService(state);
    }

    private static Map<String, String> statesByHost(DrainList list, JobList jobs) {
        return list.schedulersNames(jobs).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> jobs.hostStates().getOrDefault(each.getValue(), "")));
    }
}
