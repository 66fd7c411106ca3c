package weir.analytics.incidents;

import java.util.List;
import weir.analytics.Finding;

/**
 * A finding, and what may lie behind it.
 *
 * @param cause what someone would mend to cure it, as text that stays the same from sweep to sweep
 * @param widerCauses each of these accounts for it instead while it is in evidence, the first before the others
 * @param partOfLargeLoss what it costs, where 1 is critical
 */
record Symptom(Finding finding, IncidentPlace place, String cause, List<String> widerCauses, double partOfLargeLoss) {
    boolean isCongestion() {
        return Kinds.isCongestion(finding.kind());
    }
}
