package weir.analytics.incidents;

import weir.analytics.Finding;

/**
 * A finding that lasted. Its trouble and its start are its identity.
 *
 * @param finding the latest one
 * @param startNanos the start of the first sweep that showed it
 * @param lastSeenNanos the start of the latest such sweep, which is its end once it is no longer open
 */
public record Incident(Finding finding, long startNanos, long lastSeenNanos, boolean open) {
    public IncidentKey trouble() {
        return IncidentKey.of(finding);
    }
}
