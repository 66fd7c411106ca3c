package weir.advisor.ugal;

import java.util.List;
import weir.fabric.tpr.Thresholds;

/** Says where a threshold and a table can be used. */
final class Uses {
    private Uses() {}

    static List<Use> of(UgalRequest request, int threshold, Thresholds table) {
        return List.of(
                new Use(
                        "InfiniBand switches",
                        Use.Fit.NONE,
                        null,
                        "They have no UGAL threshold. The result describes a simulation, and no setting of theirs."),
                new Use("Any switch", Use.Fit.NONE, null, "None has TPR's nine regions."));
    }
}
