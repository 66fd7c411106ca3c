package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.json.analysis.DemandJson;
import weir.json.analysis.DiagnosisJson;
import weir.json.analysis.ImpactPointJson;
import weir.json.analysis.ImpactsJson;
import weir.monitor.RefusedException;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** What is wrong with a fabric, now or in a past period. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Diagnosis")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class DiagnosisResource {
    private final Queries queries;

    DiagnosisResource(Queries queries) {
        this.queries = queries;
    }

    @GET
    @Path("{id}/diagnosis")
    @Operation(summary = "The roots of congestion, a verdict for each job, and the faults of cables")
    public DiagnosisJson diagnosis(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        Report report = query.report();
        return DiagnosisJson.of(report, query.overall(report));
    }

    @GET
    @Path("{id}/demand")
    @Operation(summary = "The estimated traffic matrix, and how well it fits")
    public DemandJson demand(
            @PathParam("id") FabricId id,
            @QueryParam("limit") @DefaultValue("1000") @Schema(minimum = "0", maximum = "1000000") int limit,
            @BeanParam PeriodQuery period) {
        return DemandJson.of(period.of(id, queries).report().diagnosis().demand(), limit);
    }

    @GET
    @Path("{id}/impacts")
    @Operation(summary = "TPR's estimated local and global impact, and region, for each switch")
    public ImpactsJson impacts(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        Report report = period.of(id, queries).report();
        return ImpactsJson.of(
                report.loads(), report.impacts(), report.settings().bounds());
    }

    @GET
    @Path("{id}/switches/{guid}/impacts")
    @Operation(summary = "One switch's impacts and region over time")
    public List<ImpactPointJson> impactHistory(
            @PathParam("id") FabricId id, @PathParam("guid") Guid guid, @BeanParam PeriodQuery period) {
        List<ImpactPointJson> points = ImpactPointJson.of(period.of(id, queries).report(), guid);
        if (points.isEmpty()) {
            throw RefusedException.notFound("Fabric " + id + " has no switch " + guid + ".");
        }
        return points;
    }
}
