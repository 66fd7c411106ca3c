package weir.analytics.incidents;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import weir.analytics.Finding;
import weir.fabric.PortId;

/**
 * A cause whose findings lasted. Its cause, its port and its start are its identity.
 *
 * @param cause as it was named when the incident opened
 * @param worst all its findings as one, at their worst, with the jobs that it has touched
 * @param kinds of every finding that it has had
 * @param places where it has shown: first at its {@link #port}, then the latest first
 * @param startNanos the start of the first sweep that showed it
 * @param lastSeenNanos the start of the latest such sweep, which is its end once it is no longer open
 */
public record Incident(
        String cause,
        Finding worst,
        Finding latest,
        List<String> kinds,
        List<IncidentPlace> places,
        long startNanos,
        long lastSeenNanos,
        boolean open) {
    /** Collisions may go on for months, on ever new links and jobs. */
    private static final int MOST_PLACES = 100;

    private static final int MOST_JOBS = 1000;

    /** Job ids rise, and a longer one is the later. */
    private static final Comparator<String> OLDEST_FIRST =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    /** One that has had one finding all along, at a place of which nothing more is known. */
    public Incident(Finding finding, long startNanos, long lastSeenNanos, boolean open) {
        this(finding.kind(), finding, finding, List.of(finding.kind()), List.of(), startNanos, lastSeenNanos, open);
    }

    /** Where it was worst when it opened. */
    public PortId port() {
        return worst.place();
    }

    Incident showing(Trouble trouble, Finding finding, long nanos, boolean isOpen) {
        Finding worse = Finding.BY_HARM.compare(finding, worst) >= 0 ? finding : worst;
        PortId port = open ? port() : worse.place();
        Set<PortId> listed = new HashSet<>();
        return new Incident(
                cause,
                worse.with(port, worse.severity(), jobsWith(finding.jobs())),
                finding.with(port, finding.severity(), finding.jobs()),
                Stream.concat(kinds.stream(), trouble.kinds().stream())
                        .distinct()
                        .toList(),
                Stream.concat(trouble.places().stream(), places.stream())
                        .sorted(Comparator.comparing(place -> !place.port().equals(port)))
                        .filter(place -> listed.add(place.lowerEnd()))
                        .limit(MOST_PLACES)
                        .toList(),
                startNanos,
                nanos,
                isOpen);
    }

    private List<String> jobsWith(List<String> present) {
        return Stream.concat(present.stream(), worst.jobs().stream().sorted(OLDEST_FIRST.reversed()))
                .distinct()
                .limit(Math.max(MOST_JOBS, present.size()))
                .sorted(OLDEST_FIRST)
                .toList();
    }

    Incident until(long nanos, boolean isOpen) {
        return new Incident(cause, worst, latest, kinds, places, startNanos, nanos, isOpen);
    }
}
