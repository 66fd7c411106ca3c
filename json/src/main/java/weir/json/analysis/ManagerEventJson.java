package weir.json.analysis;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultDetail;
import weir.analytics.health.FaultSpan;
import weir.analytics.health.ManagementText;
import weir.fabric.Nanos;

/**
 * Something that happened to the subnet managers, the routing engine or SHARP.
 *
 * @param end the last sweep that showed it; null for a failover or a new engine, which take no time
 * @param from the old master or engine
 * @param to the new one
 */
public record ManagerEventJson(
        Fault.Kind kind,
        Finding.Severity severity,
        Instant start,
        @Nullable Instant end,
        @Nullable String from,
        @Nullable String to,
        String sentence) {
    /** The newest first. */
    public static List<ManagerEventJson> of(List<FaultSpan> spans) {
        List<ManagerEventJson> events = new ArrayList<>();
        Map<Fault.Kind, Integer> latest = new EnumMap<>(Fault.Kind.class);
        spans.stream()
                .flatMap(ManagerEventJson::of)
                .sorted(Comparator.comparing(ManagerEventJson::start))
                .forEachOrdered(event -> {
                    Integer before = latest.get(event.kind);
                    if (before != null && events.get(before).isRepeatedBy(event)) {
                        events.set(before, events.get(before).until(event));
                    } else {
                        latest.put(event.kind, events.size());
                        events.add(event);
                    }
                });
        Collections.reverse(events);
        return events;
    }

    private static Stream<ManagerEventJson> of(FaultSpan span) {
        Fault fault = span.worst();
        if (fault.detail() instanceof FaultDetail.Changes all) {
            return all.changes().stream()
                    .filter(one -> one.nanos() <= span.endNanos())
                    .map(one -> new ManagerEventJson(
                            fault.kind(),
                            fault.severity(),
                            Nanos.toInstant(one.nanos()),
                            null,
                            one.from(),
                            one.to(),
                            ManagementText.change(fault.kind(), one)));
        }
        // A fault that outlasts a restart has a span on each side of it, and keeps its first time.
        return Stream.of(new ManagerEventJson(
                fault.kind(),
                fault.severity(),
                Nanos.toInstant(fault.firstNanos()),
                Nanos.toInstant(span.endNanos()),
                null,
                null,
                ManagementText.of(fault).cause()));
    }

    /** Spans overlap, and the same change cannot happen twice in a row. */
    private boolean isRepeatedBy(ManagerEventJson later) {
        return end == null ? sentence.equals(later.sentence) : !later.start.isAfter(end);
    }

    private ManagerEventJson until(ManagerEventJson later) {
        ManagerEventJson worse = later.severity.compareTo(severity) > 0 ? later : this;
        Instant last = end == null || later.end == null || end.isAfter(later.end) ? end : later.end;
        return new ManagerEventJson(kind, worse.severity, start, last, from, to, worse.sentence);
    }
}
