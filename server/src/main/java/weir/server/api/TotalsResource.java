package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.fabric.FabricId;
import weir.json.analysis.TotalsJson;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** A whole fabric over time. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Fabrics")
@Limited(RequestClass.CHART)
public class TotalsResource {
    private final Queries queries;

    TotalsResource(Queries queries) {
        this.queries = queries;
    }

    @GET
    @Path("{id}/totals")
    @Operation(
            summary = "The fabric's traffic, the bandwidth lost to stalls, and the ports read, over time",
            description = "The default period is the last 15 minutes. More than 600 sweeps are merged, keeping peaks.")
    public TotalsJson totals(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        return TotalsJson.of(query.status().provenance(), query.totals());
    }
}
