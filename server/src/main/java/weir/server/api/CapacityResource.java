package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.analytics.capacity.Capacity;
import weir.fabric.FabricId;
import weir.json.analysis.CapacityJson;
import weir.monitor.FabricStatus;
import weir.monitor.Interpretation;
import weir.monitor.TimeRange;
import weir.monitor.history.History;
import weir.monitor.live.LiveFabrics;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** How full a fabric's tiers and rails were. */
@Path("/api/v1/fabrics/{id}/capacity")
@Tag(name = "Fabrics")
@Limited(RequestClass.PERIOD)
public class CapacityResource {
    private static final Duration DEFAULT_PERIOD = Duration.ofHours(1);

    /** The form of the answer. */
    public enum ReportFormat {
        JSON,
        CSV
    }

    private final LiveFabrics live;
    private final History history;
    private final Interpretation interpretation;

    CapacityResource(LiveFabrics live, History history, Interpretation interpretation) {
        this.live = live;
        this.history = history;
        this.interpretation = interpretation;
    }

    @GET
    @Operation(
            summary = "Utilization and hours saturated, by tier and rail",
            description = "The default period is the last hour. A long one is thinned to evenly spaced sweeps.")
    @APIResponse(
            responseCode = "200",
            description = "OK",
            content = {
                @Content(mediaType = MediaType.APPLICATION_JSON, schema = @Schema(implementation = CapacityJson.class)),
                @Content(mediaType = "text/csv", schema = @Schema(implementation = String.class))
            })
    public Response capacity(
            @PathParam("id") FabricId id,
            @QueryParam("threshold")
                    @DefaultValue("" + Capacity.DEFAULT_THRESHOLD)
                    @Parameter(description = "The utilization from which a link counts as saturated")
                    @Schema(minimum = "0", exclusiveMinimum = true, maximum = "1")
                    double threshold,
            @QueryParam("format") @DefaultValue("json") ReportFormat format,
            @BeanParam PeriodQuery period) {
        FabricStatus fabric = live.require(id);
        Capacity capacity = new Capacity(interpretation.hostRule(), threshold);
        TimeRange range = period.range(fabric, DEFAULT_PERIOD);
        long thinning = history.peakedFrames(fabric.id(), range, capacity::add);
        CapacityJson report = CapacityJson.of(
                capacity.report().orElseThrow(() -> History.tooFewSweeps(fabric.id(), range)),
                fabric.provenance(),
                thinning);
        return format == ReportFormat.CSV
                ? Downloads.of("capacity-" + id + ".csv", "text/csv; charset=utf-8", report.toCsv())
                : Response.ok(report, MediaType.APPLICATION_JSON_TYPE).build();
    }
}
