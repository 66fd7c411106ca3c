package weir.json.advice;

import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import weir.fabric.routing.GuardState;
import weir.monitor.advice.AdviceStanding;
import weir.monitor.advice.GuardReport;

/**
 * What the guard beside one subnet manager last said.
 *
 * @param silent whether that was more than 30 s ago
 */
public record GuardJson(
        String name, @Nullable Long advice, GuardState state, String detail, Instant reported, boolean silent) {
    /**
     * @param advice the approved advice that the guard is working on
     * @param drained the ports that it keeps free of routes, each as GUID/PORT; null if it cannot tell
     */
    public record NewGuardReportJson(
            @Schema(minimum = "0") @Nullable Long advice,
            GuardState state,
            @Nullable String detail,
            @Nullable List<String> drained) {}

    /** @param advice null if OpenSM's own engine is to route */
    public record ApprovedJson(@Nullable Long advice) {}

    public static GuardJson of(AdviceStanding.Guard guard) {
        GuardReport report = guard.report();
        return new GuardJson(
                report.name(), report.advice(), report.state(), report.detail(), report.at(), guard.silent());
    }
}
