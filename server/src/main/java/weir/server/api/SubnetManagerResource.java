package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.fabric.FabricId;
import weir.json.analysis.ManagerEventJson;
import weir.json.analysis.SubnetManagerJson;
import weir.monitor.query.Queries;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** Who manages a fabric's subnet, now or in the past. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Diagnosis")
public class SubnetManagerResource {
    private final Queries queries;

    SubnetManagerResource(Queries queries) {
        this.queries = queries;
    }

    @GET
    @Path("{id}/subnet-manager")
    @Limited(value = RequestClass.PERIOD, onlyPast = true)
    @Operation(summary = "The master subnet manager, its standbys, the routing engine and the SHARP aggregation nodes")
    public SubnetManagerJson subnetManager(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        return SubnetManagerJson.of(period.of(id, queries).managers());
    }

    @GET
    @Path("{id}/subnet-manager/events")
    @Limited(RequestClass.PERIOD)
    @Operation(summary = "Failovers and other troubles of the subnet managers, newest first; without 'from', of a week")
    public List<ManagerEventJson> subnetManagerEvents(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        return ManagerEventJson.of(period.of(id, queries).managementSpans());
    }
}
