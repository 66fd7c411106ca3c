package weir.ingest.diagnostics;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.topology.Topology;
import weir.formats.draft.DiagnosticsDraft;
import weir.formats.draft.Room;

/**
 * The readings of some origins that still hold. One stays until a newer replaces it or it is too old, so a file that is
 * missing or half written loses nothing. One from before its cable was last plugged in may be another cable's, and is
 * left out. Any thread may call it, and an origin that hangs holds up only the thread that asked it.
 */
public final class FollowedDiagnostics {

    private static final Logger LOG = LoggerFactory.getLogger(FollowedDiagnostics.class);

    /** @param problems sentences for the operator */
    public record Current(Diagnostics diagnostics, List<String> problems) {
        static final Current NONE = new Current(Diagnostics.NONE, List.of());
    }

    private final List<DiagnosticsOrigin> origins;
    private final Duration maxAge;
    private final DiagnosticsDraft kept = new DiagnosticsDraft(Room.unlimited());
    private final Map<DiagnosticsOrigin, List<String>> problems = new LinkedHashMap<>();
    private final Map<DiagnosticsOrigin, Long> newestNanos = new HashMap<>();
    private final Map<PortId, Long> pluggedNanos = new HashMap<>();
    private Topology topology = Topology.EMPTY;
    private Current built = Current.NONE;
    private boolean hasChanged;

    public FollowedDiagnostics(List<DiagnosticsOrigin> origins, Duration maxAge) {
        this.origins = origins;
        this.maxAge = maxAge;
    }

    public List<DiagnosticsOrigin> origins() {
        return origins;
    }

    public void poll(DiagnosticsOrigin origin, long nowNanos) throws InterruptedException {
        DiagnosticsOrigin.News news;
        try {
            news = origin.read(nowNanos, nowNanos - maxAge.toNanos());
        } catch (RuntimeException e) {
            // Thrown on, it would silently end all polling.
            LOG.error("Reading {} failed", origin.name(), e);
            news = new DiagnosticsOrigin.News(
                    new DiagnosticsDraft(Room.unlimited()),
                    DiagnosticsFiles.summary(List.of(origin.name() + ": " + e)));
        }
        take(origin, news);
    }

    private synchronized void take(DiagnosticsOrigin origin, DiagnosticsOrigin.News news) {
        problems.put(origin, news.problems());
        if (!news.readings().isEmpty()) {
            boolean isFirst = !newestNanos.containsKey(origin);
            kept.addAll(news.readings(), found -> {
                newestNanos.merge(origin, found.readNanos(), Math::max);
                return found;
            });
            // The server keeps the past. Only the dumps that were there at the start are news to it.
            if (!isFirst) {
                kept.dropPasts();
            }
            hasChanged = true;
        }
    }

    /** Takes the cables of a sweep. Those of the first have been there for ever. */
    public synchronized void see(Topology next, long nowNanos) {
        if (next.nodeCount() == 0 || next.equals(topology)) {
            return;
        }
        for (int link = 0; topology.nodeCount() > 0 && link < next.linkCount(); link++) {
            int before = topology.link(next.portId(link));
            if (before == Topology.ABSENT
                    || !topology.portId(topology.reverse(before)).equals(next.portId(next.reverse(link)))) {
                pluggedNanos.put(next.portId(link), nowNanos);
            }
        }
        topology = next;
        hasChanged = true;
    }

    /** The same diagnostics come back as the same object. */
    public synchronized Current current(long nowNanos) {
        long oldest = nowNanos - maxAge.toNanos();
        pluggedNanos.values().removeIf(nanos -> nanos < oldest);
        if (kept.dropBefore(oldest) || hasChanged) {
            built = build();
            hasChanged = false;
        }
        List<String> all = new ArrayList<>();
        problems.forEach((origin, own) -> all.addAll(own.isEmpty() ? lack(origin, oldest) : own));
        all.addAll(built.problems());
        return new Current(built.diagnostics(), all);
    }

    private Current build() {
        List<String> troubles = new ArrayList<>();
        Diagnostics found = kept.build(
                topology,
                port -> pluggedNanos.getOrDefault(port, Long.MIN_VALUE),
                untied -> troubles.add(untied.toString()));
        if (topology.nodeCount() > 0
                && !found.byPort().isEmpty()
                && found.byPort().keySet().stream()
                        .allMatch(port -> topology.node(port.guid()).isEmpty())) {
            troubles.add("none of them is of a node of this fabric");
        }
        return new Current(
                found.equals(built.diagnostics()) ? built.diagnostics() : found, DiagnosticsFiles.summary(troubles));
    }

    private List<String> lack(DiagnosticsOrigin origin, long oldestNanos) {
        Long newest = newestNanos.get(origin);
        if (newest == null) {
            return List.of(
                    "Diagnostics: " + origin.name() + " holds no signals or serials. They come from ibdiagnet"
                            + " --get_phy_info --get_cable_info, from mlxlink -m -c --json, or from UFM's cable and BER fields.");
        }
        return newest >= oldestNanos
                ? List.of()
                : List.of("Diagnostics: the newest in " + origin.name() + " were read at "
                        + Nanos.toInstant(newest).truncatedTo(ChronoUnit.SECONDS)
                        + ", and are too old to use. Check what refreshes them, or raise --diagnostics-max-age.");
    }
}
