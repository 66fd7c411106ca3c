package weir.json.site;

import java.time.Instant;
import java.util.List;
import weir.json.operation.PipelineJson;

/**
 * Weir and its fabrics at a glance.
 *
 * @param at by the server's clock
 * @param otherRecordings those that are left out because fabrics are watched; ask for one by name
 */
public record SiteStatusJson(
        Instant at, PipelineJson pipeline, List<FabricSummaryJson> fabrics, List<String> otherRecordings) {}
