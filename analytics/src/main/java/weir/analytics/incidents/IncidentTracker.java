package weir.analytics.incidents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.incidents.Hysteresis.Span;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.sweep.Slot;

/**
 * Follows one fabric's findings from sweep to sweep, with hysteresis. Only time that was watched counts, so neither a
 * pause nor an unread port ends an incident. While a whole node has an incident, findings at its ports add their jobs
 * and severity to that one and open none of their own. One thread feeds it.
 */
public final class IncidentTracker {
    /** A finding that is no incident yet is forgotten when so many sweeps in a row lack it. */
    private static final int FORGET_SWEEPS = 3;

    private final Hysteresis hysteresis;
    private final Map<IncidentKey, Track> tracks = new LinkedHashMap<>();
    private long latestNanos;
    private Span watched = Span.NONE;

    private static final class Track {
        Incident incident;
        Span seen = Span.NONE;
        Span away = Span.NONE;
        boolean unconfirmedSinceRestart;

        Track(Incident incident) {
            this.incident = incident;
            unconfirmedSinceRestart = incident.open();
        }
    }

    /**
     * @param open the incidents to go on with
     * @param latestNanos sweeps that start at or before this have been seen already
     */
    public IncidentTracker(Hysteresis hysteresis, List<Incident> open, long latestNanos) {
        this.hysteresis = hysteresis;
        this.latestNanos = latestNanos;
        open.forEach(incident -> tracks.put(incident.key(), new Track(incident)));
    }

    /**
     * @param inSight whether this sweep would have shown a finding at a place
     * @return the incidents that this sweep opened, showed again or ended
     */
    public List<Incident> next(Slot sweep, List<Finding> findings, Predicate<PortId> inSight) {
        if (sweep.startNanos() <= latestNanos) {
            return List.of();
        }
        if (latestNanos
                < sweep.startNanos()
                        - FORGET_SWEEPS * sweep.lengthNanos()
                        - hysteresis.toEnd().nanos()) {
            tracks.values().removeIf(track -> !track.incident.open());
        }
        latestNanos = sweep.startNanos();
        watched = watched.plus(sweep);
        Map<IncidentKey, Finding> present = byKey(findings);
        Set<Guid> covered = nodesInTrouble(present);

        List<Incident> changed = new ArrayList<>();
        for (Iterator<Map.Entry<IncidentKey, Track>> all = tracks.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<IncidentKey, Track> entry = all.next();
            IncidentKey key = entry.getKey();
            Incident incident = entry.getValue().incident;
            if (!present.containsKey(key)
                    && isOver(entry.getValue(), sweep, !isFolded(key, covered) && inSight.test(key.place()))) {
                all.remove();
                if (incident.open()) {
                    changed.add(incident.until(incident.lastSeenNanos(), false));
                }
            }
        }
        present.forEach((key, finding) -> {
            Incident incident = show(finding, sweep, isFolded(key, covered));
            if (incident.open()) {
                changed.add(incident);
            }
        });
        return changed;
    }

    /** Takes an urgent finding that no sweep carries. It ends like any other, after sweeps without it. */
    public Incident raise(Finding finding, Slot now) {
        return show(finding, now, false);
    }

    /**
     * Follows a clock that had leapt ahead and is back, so that the sweeps from now on count. Incidents go on, but for
     * those that began in the future: these end, and open anew if their finding lasts.
     *
     * @return the incidents that changed
     */
    public List<Incident> rewind(Slot sweep, long nowNanos) {
        long start = sweep.startNanos();
        if (latestNanos <= Math.max(start, nowNanos)) {
            return List.of();
        }
        latestNanos = start - 1;
        tracks.values().removeIf(track -> !track.incident.open());
        List<Incident> changed = new ArrayList<>();
        for (Track track : tracks.values()) {
            Incident was = track.incident;
            track.incident = was.startNanos() > start
                    ? was.until(was.startNanos(), false)
                    : was.until(Math.min(was.lastSeenNanos(), start), true);
            changed.add(track.incident);
        }
        tracks.values().removeIf(track -> !track.incident.open());
        return changed;
    }

    private Incident show(Finding finding, Slot sweep, boolean folded) {
        IncidentKey key = IncidentKey.of(finding);
        long nanos = sweep.startNanos();
        Track track = tracks.computeIfAbsent(key, first -> new Track(new Incident(finding, nanos, nanos, false)));
        track.seen = track.seen.plus(sweep);
        track.away = Span.NONE;
        track.unconfirmedSinceRestart = false;
        boolean open = track.incident.open() || key.isUrgent() || (track.seen.reaches(hysteresis.toOpen()) && !folded);
        track.incident = track.incident.showing(finding, nanos, open);
        return track.incident;
    }

    private boolean isOver(Track track, Slot sweep, boolean inSight) {
        if (!track.incident.open()) {
            track.away = track.away.plus(sweep);
            return track.away.sweeps() >= FORGET_SWEEPS;
        }
        if (inSight && (!track.unconfirmedSinceRestart || watched.reaches(hysteresis.afterRestart()))) {
            track.away = track.away.plus(sweep);
        }
        return track.away.reaches(hysteresis.toEnd());
    }

    private Set<Guid> nodesInTrouble(Map<IncidentKey, Finding> present) {
        Stream<IncidentKey> open = tracks.values().stream()
                .map(track -> track.incident)
                .filter(Incident::open)
                .map(Incident::key);
        return Stream.concat(open, present.keySet().stream())
                .filter(IncidentKey::isWholeNode)
                .map(key -> key.place().guid())
                .collect(Collectors.toSet());
    }

    private static boolean isFolded(IncidentKey key, Set<Guid> covered) {
        return !key.isWholeNode()
                && !key.isUrgent()
                && covered.contains(key.place().guid());
    }

    private static Map<IncidentKey, Finding> byKey(List<Finding> findings) {
        Map<IncidentKey, Finding> present = new LinkedHashMap<>();
        Map<Guid, Finding> atPorts = new HashMap<>();
        for (Finding finding : findings) {
            if (finding.severity() != Severity.INFO) {
                present.merge(IncidentKey.of(finding), finding, Finding::joinedWith);
                if (finding.place().port() != 0) {
                    atPorts.merge(finding.place().guid(), finding, Finding::joinedWith);
                }
            }
        }
        present.replaceAll((key, finding) -> {
            Finding ports = key.isWholeNode() ? atPorts.get(key.place().guid()) : null;
            return ports == null ? finding : finding.joinedWith(ports);
        });
        return present;
    }
}
