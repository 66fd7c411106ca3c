package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.HttpHeaders;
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
import weir.json.analysis.CapacityJson;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.history.History;
import weir.monitor.serve.Monitor;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** How full a fabric's tiers and rails were. */
@Path("/api/v1/fabrics/{id}/capacity")
@Tag(name = "Fabrics")
@Limited(RequestClass.PERIOD)
public class CapacityResource {
    private static final Duration DEFAULT_PERIOD = Duration.ofHours(1);

    private final Monitor monitor;

    CapacityResource(Monitor monitor) {
        this.monitor = monitor;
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
            @PathParam("id") String id,
            @QueryParam("threshold")
                    @DefaultValue("" + Capacity.DEFAULT_THRESHOLD)
                    @Parameter(description = "The utilization from which a link counts as saturated")
                    String threshold,
            @QueryParam("format") @DefaultValue("json") @Parameter(description = "json or csv") String format,
            @BeanParam PeriodQuery period) {
        FabricStatus fabric = Parameters.fabric(monitor, id);
        boolean csv = format.equalsIgnoreCase("csv");
        if (!csv && !format.equalsIgnoreCase("json")) {
            throw RefusedException.invalid("format must be json or csv, not '" + format + "'.");
        }
        Capacity capacity = capacityAt(threshold);
        TimeRange range = period.range(fabric, DEFAULT_PERIOD);
        long thinning = monitor.history().peakedFrames(fabric.id(), range, capacity::add);
        CapacityJson report = CapacityJson.of(
                capacity.report().orElseThrow(() -> History.tooFewSweeps(fabric.id(), range)),
                fabric.provenance(),
                thinning);
        return csv
                ? Response.ok(report.toCsv(), "text/csv; charset=utf-8")
                        .header(
                                HttpHeaders.CONTENT_DISPOSITION,
                                "attachment; filename=\"capacity-" + fabric.id() + ".csv\"")
                        .build()
                : Response.ok(report, MediaType.APPLICATION_JSON_TYPE).build();
    }

    private Capacity capacityAt(String threshold) {
        try {
            return new Capacity(monitor.interpretation().hostRule(), Double.parseDouble(threshold));
        } catch (NumberFormatException e) {
            throw RefusedException.invalid("threshold must be a number such as 0.9, not '" + threshold + "'.");
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid(e.getMessage() + ".");
        }
    }
}
