package weir.analytics.incidents;

import weir.analytics.Finding;

/**
 * A finding that lasted. Its trouble and its start are its identity.
 *
 * @param worst the finding at its worst, with every job that it has touched
 * @param startNanos the start of the first sweep that showed it
 * @param lastSeenNanos the start of the latest such sweep, which is its end once it is no longer open
 */
public record Incident(Finding worst, Finding latest, long startNanos, long lastSeenNanos, boolean open) {
    /** One that has shown the same all along. */
    public Incident(Finding finding, long startNanos, long lastSeenNanos, boolean open) {
        this(finding, finding, startNanos, lastSeenNanos, open);
    }

    public IncidentKey key() {
        return IncidentKey.of(latest);
    }

    Incident showing(Finding finding, long nanos, boolean isOpen) {
        Finding worse = Finding.BY_HARM.compare(finding, worst) >= 0 ? finding : worst;
        return new Incident(worse.joinedWith(worst).joinedWith(finding), finding, startNanos, nanos, isOpen);
    }

    Incident until(long nanos, boolean isOpen) {
        return new Incident(worst, latest, startNanos, nanos, isOpen);
    }
}
