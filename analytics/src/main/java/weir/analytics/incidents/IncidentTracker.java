package weir.analytics.incidents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.incidents.Hysteresis.Span;
import weir.fabric.PortId;
import weir.fabric.sweep.Slot;

/**
 * Follows one fabric's causes from sweep to sweep, with hysteresis. Only time that was watched counts, so neither a
 * pause nor an unread port ends an incident. A symptom that a wider cause accounts for adds its jobs and its loss to
 * that one's incident, and opens none. One thread feeds it.
 */
final class IncidentTracker {
    /** A fault that is no incident yet is forgotten when so many sweeps in a row lack it. */
    private static final Span TO_FORGET = new Span(3, 0);

    private final Hysteresis hysteresis;
    private final List<Track> tracks = new ArrayList<>();
    private long latestNanos;
    private Span watched = Span.NONE;

    private static final class Track {
        Incident incident;
        String cause;
        List<PortId> lastShownAt;
        Span seen = Span.NONE;
        Span away = Span.NONE;
        Span costly = Span.NONE;
        boolean unconfirmedSinceRestart;

        Track(Incident incident) {
            this.incident = incident;
            cause = incident.cause();
            lastShownAt = List.of(incident.port());
            unconfirmedSinceRestart = incident.open();
        }

        void confirm() {
            away = Span.NONE;
            unconfirmedSinceRestart = false;
        }
    }

    private record Sighting(String kind, PortId port) {}

    /**
     * @param open the incidents to go on with
     * @param latestNanos sweeps that start at or before this have been seen already
     */
    IncidentTracker(Hysteresis hysteresis, List<Incident> open, long latestNanos) {
        this.hysteresis = hysteresis;
        this.latestNanos = latestNanos;
        open.forEach(incident -> tracks.add(new Track(incident)));
    }

    /**
     * @param inSight whether this sweep would have shown a finding at a place
     * @return the incidents that this sweep opened, showed again or ended
     */
    List<Incident> next(Slot sweep, List<Symptom> symptoms, Predicate<PortId> inSight) {
        if (sweep.startNanos() <= latestNanos) {
            return List.of();
        }
        if (latestNanos
                < sweep.startNanos()
                        - TO_FORGET.sweeps() * sweep.lengthNanos()
                        - hysteresis.toEndCured().nanos()) {
            tracks.removeIf(track -> !track.incident.open());
        }
        latestNanos = sweep.startNanos();
        watched = watched.plus(sweep);
        Map<String, Trouble> untracked = troubles(symptoms);
        Map<Sighting, String> causeOf = new HashMap<>();
        symptoms.forEach(each ->
                causeOf.put(new Sighting(each.finding().kind(), each.finding().place()), each.cause()));

        List<Incident> changed = new ArrayList<>();
        List<Track> unshown = new ArrayList<>();
        for (Track track : tracks) {
            Trouble trouble = untracked.remove(track.cause);
            if (trouble == null) {
                unshown.add(track);
            } else {
                show(track, trouble, sweep).ifPresent(changed::add);
            }
        }
        Set<Track> over = new HashSet<>();
        for (Track track : unshown) {
            Optional<String> renamed = presentCause(track.incident, causeOf);
            if (renamed.isPresent()) {
                goOn(track, untracked.remove(renamed.get()), sweep).ifPresent(changed::add);
            } else if (isOver(track, sweep, inSight)) {
                over.add(track);
            }
        }
        changed.addAll(end(over::contains));
        untracked
                .values()
                .forEach(trouble -> show(begin(trouble, sweep), trouble, sweep).ifPresent(changed::add));
        return changed;
    }

    /** Takes an urgent finding that no sweep carries. It ends like any other, after sweeps without it. */
    Incident raise(Symptom symptom, Slot now) {
        Trouble trouble = new Trouble(List.of(symptom), List.of());
        Track track = tracks.stream()
                .filter(each -> each.cause.equals(symptom.cause()))
                .findFirst()
                .orElseGet(() -> begin(trouble, now));
        return show(track, trouble, now).orElseThrow();
    }

    /** No sweep will follow, so it ends the incidents that only waited to see whether their trouble came back. */
    List<Incident> finish() {
        return end(track -> track.away.reaches(hysteresis.toEndCured()));
    }

    /**
     * Follows a clock that had leapt ahead and is back, so that the sweeps from now on count. Incidents go on, but for
     * those that began in the future: these end, and open anew if their finding lasts.
     *
     * @return the incidents that changed
     */
    List<Incident> rewind(Slot sweep, long nowNanos) {
        long start = sweep.startNanos();
        if (latestNanos <= Math.max(start, nowNanos)) {
            return List.of();
        }
        latestNanos = start - 1;
        tracks.removeIf(track -> !track.incident.open());
        List<Incident> changed = new ArrayList<>();
        for (Track track : tracks) {
            Incident was = track.incident;
            track.incident = was.startNanos() > start
                    ? was.until(was.startNanos(), false)
                    : was.until(Math.min(was.lastSeenNanos(), start), true);
            changed.add(track.incident);
        }
        tracks.removeIf(track -> !track.incident.open());
        return changed;
    }

    private Map<String, Trouble> troubles(List<Symptom> symptoms) {
        Set<String> inEvidence = new HashSet<>();
        symptoms.forEach(symptom -> inEvidence.add(symptom.cause()));
        tracks.stream().filter(track -> track.incident.open()).forEach(track -> inEvidence.add(track.cause));
        Map<String, List<Symptom>> own = new LinkedHashMap<>();
        Map<String, List<Symptom>> explained = new HashMap<>();
        for (Symptom symptom : symptoms) {
            String cause = symptom.widerCauses().stream()
                    .filter(inEvidence::contains)
                    .findFirst()
                    .orElse(symptom.cause());
            (cause.equals(symptom.cause()) ? own : explained)
                    .computeIfAbsent(cause, first -> new ArrayList<>())
                    .add(symptom);
        }
        Map<String, Trouble> troubles = new LinkedHashMap<>();
        own.forEach((cause, its) -> troubles.put(cause, new Trouble(its, explained.getOrDefault(cause, List.of()))));
        return troubles;
    }

    /** The cause that an open incident's last finding has now, as when a lost uplink has become one of several. */
    private static Optional<String> presentCause(Incident incident, Map<Sighting, String> causeOf) {
        return Stream.concat(
                        Stream.of(incident.port()), incident.places().stream().map(IncidentPlace::port))
                .filter(port -> incident.open())
                .flatMap(port -> Stream.ofNullable(
                        causeOf.get(new Sighting(incident.latest().kind(), port))))
                .findFirst();
    }

    /** It takes that cause over. If another incident accounts for it, this one stays as it is until the finding goes. */
    private Optional<Incident> goOn(Track track, @Nullable Trouble untracked, Slot sweep) {
        if (untracked != null) {
            track.cause = untracked.cause();
            return show(track, untracked, sweep);
        }
        track.confirm();
        track.incident = track.incident.until(sweep.startNanos(), true);
        return Optional.of(track.incident);
    }

    private Track begin(Trouble trouble, Slot sweep) {
        Finding first = trouble.finding(false);
        long nanos = sweep.startNanos();
        Track track = new Track(new Incident(trouble.cause(), first, first, List.of(), List.of(), nanos, nanos, false));
        tracks.add(track);
        return track;
    }

    private Optional<Incident> show(Track track, Trouble trouble, Slot sweep) {
        track.confirm();
        track.seen = track.seen.plus(sweep);
        track.costly = trouble.isLargeLoss() ? track.costly.plus(sweep) : Span.NONE;
        track.lastShownAt = trouble.places().stream().map(IncidentPlace::port).toList();
        // A rise to critical is a second alert, so no single burst may cause it.
        boolean wasMild = track.incident.open() && track.incident.worst().severity() != Finding.Severity.CRITICAL;
        Finding finding =
                trouble.finding(track.costly.reaches(wasMild ? hysteresis.toOpenCongestion() : hysteresis.toOpen()));
        boolean open = track.incident.open()
                || Kinds.isUrgent(finding.kind())
                || track.seen.reaches(trouble.isOnlyCongestion() ? hysteresis.toOpenCongestion() : hysteresis.toOpen());
        track.incident = track.incident.showing(trouble, finding, sweep.startNanos(), open);
        return Optional.of(track.incident).filter(Incident::open);
    }

    private boolean isOver(Track track, Slot sweep, Predicate<PortId> inSight) {
        String kind = track.incident.latest().kind();
        track.costly = Span.NONE;
        if (!track.incident.open()) {
            track.away = track.away.plus(sweep);
            return track.away.reaches(Kinds.isCongestion(kind) ? hysteresis.toOpenCongestion() : TO_FORGET);
        }
        if (track.lastShownAt.stream().allMatch(inSight)
                && (!track.unconfirmedSinceRestart || watched.reaches(hysteresis.afterRestart()))) {
            track.away = track.away.plus(sweep);
        }
        return track.away.reaches(Kinds.staysCured(kind) ? hysteresis.toEndCured() : hysteresis.toEnd());
    }

    private List<Incident> end(Predicate<Track> isOver) {
        List<Incident> ended = tracks.stream()
                .filter(isOver)
                .map(track -> track.incident)
                .filter(Incident::open)
                .map(incident -> incident.until(incident.lastSeenNanos(), false))
                .toList();
        tracks.removeIf(isOver);
        return ended;
    }
}
