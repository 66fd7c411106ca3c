package weir.analytics.incidents;

import java.util.ArrayList;
import java.util.Collections;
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
public final class Tracker {
    /** A finding that is no incident yet is forgotten when so many sweeps in a row lack it. */
    private static final int FORGET_SWEEPS = 3;

    private final Hysteresis patience;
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
    public Tracker(Hysteresis patience, List<Incident> open, long latestNanos) {
        this.patience = patience;
        this.latestNanos = latestNanos;
        open.forEach(incident -> tracks.put(incident.trouble(), new Track(incident)));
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
                        - patience.toEnd().nanos()) {
            tracks.values().removeIf(track -> !track.incident.open());
        }
        latestNanos = sweep.startNanos();
        watched = watched.plus(sweep);
        Map<IncidentKey, Finding> present = byTrouble(findings);
        Set<Guid> covered = nodesInTrouble(present);

        List<Incident> changed = new ArrayList<>();
        for (Iterator<Map.Entry<IncidentKey, Track>> all = tracks.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<IncidentKey, Track> entry = all.next();
            IncidentKey trouble = entry.getKey();
            Incident incident = entry.getValue().incident;
            if (!present.containsKey(trouble)
                    && isOver(entry.getValue(), sweep, !isFolded(trouble, covered) && inSight.test(trouble.place()))) {
                all.remove();
                if (incident.open()) {
                    changed.add(
                            new Incident(incident.finding(), incident.startNanos(), incident.lastSeenNanos(), false));
                }
            }
        }
        present.forEach((trouble, finding) -> {
            Track track = tracks.computeIfAbsent(
                    trouble, first -> new Track(new Incident(finding, sweep.startNanos(), sweep.startNanos(), false)));
            track.seen = track.seen.plus(sweep);
            track.away = Span.NONE;
            track.unconfirmedSinceRestart = false;
            boolean open = track.incident.open()
                    || trouble.isUrgent()
                    || (track.seen.reaches(patience.toOpen()) && !isFolded(trouble, covered));
            track.incident = new Incident(finding, track.incident.startNanos(), sweep.startNanos(), open);
            if (open) {
                changed.add(track.incident);
            }
        });
        return changed;
    }

    private boolean isOver(Track track, Slot sweep, boolean inSight) {
        if (!track.incident.open()) {
            track.away = track.away.plus(sweep);
            return track.away.sweeps() >= FORGET_SWEEPS;
        }
        if (inSight && (!track.unconfirmedSinceRestart || watched.reaches(patience.afterRestart()))) {
            track.away = track.away.plus(sweep);
        }
        return track.away.reaches(patience.toEnd());
    }

    private Set<Guid> nodesInTrouble(Map<IncidentKey, Finding> present) {
        Stream<IncidentKey> open = tracks.values().stream()
                .map(track -> track.incident)
                .filter(Incident::open)
                .map(Incident::trouble);
        return Stream.concat(open, present.keySet().stream())
                .filter(IncidentKey::isWholeNode)
                .map(trouble -> trouble.place().guid())
                .collect(Collectors.toSet());
    }

    private static boolean isFolded(IncidentKey trouble, Set<Guid> covered) {
        return !trouble.isWholeNode()
                && !trouble.isUrgent()
                && covered.contains(trouble.place().guid());
    }

    private static Map<IncidentKey, Finding> byTrouble(List<Finding> findings) {
        Map<IncidentKey, Finding> present = new LinkedHashMap<>();
        Map<Guid, Finding> atPorts = new HashMap<>();
        for (Finding finding : findings) {
            if (finding.severity() != Severity.INFO) {
                present.merge(IncidentKey.of(finding), finding, Tracker::joined);
                if (finding.place().port() != 0) {
                    atPorts.merge(finding.place().guid(), finding, Tracker::joined);
                }
            }
        }
        present.replaceAll((trouble, finding) -> {
            Finding ports = trouble.isWholeNode() ? atPorts.get(trouble.place().guid()) : null;
            return ports == null ? finding : joined(finding, ports);
        });
        return present;
    }

    /** The first, with the worse severity and the jobs of both. */
    private static Finding joined(Finding first, Finding second) {
        return new Finding(
                first.kind(),
                first.place(),
                Collections.max(List.of(first.severity(), second.severity())),
                first.figures(),
                first.sentence(),
                Stream.concat(first.jobs().stream(), second.jobs().stream())
                        .distinct()
                        .toList());
    }
}
