package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.analytics.capacity.Capacity;
import weir.fabric.FabricId;
import weir.json.analysis.CapacityJson;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** How full a fabric's tiers and rails were. */
@Path("/api/v1/fabrics/{id}/capacity")
@Tag(name = "Fabrics")
@Limited(RequestClass.PERIOD)
public class CapacityResource {
    /** The form of the answer. */
    public enum ReportFormat {
        JSON,
        CSV
    }

    private final Queries queries;

    CapacityResource(Queries queries) {
        this.queries = queries;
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
        FabricQuery query = period.of(id, queries);
        Capacity capacity = new Capacity(query.settings().hostRule(), threshold);
        long thinning = query.frames(capacity::add);
        CapacityJson report =
                CapacityJson.of(capacity.report().orElseThrow(), query.status().provenance(), thinning);
        return format == ReportFormat.CSV
                ? Downloads.of("capacity-" + id + ".csv", "text/csv; charset=utf-8", report.toCsv())
                : Response.ok(report, MediaType.APPLICATION_JSON_TYPE).build();
    }
}
