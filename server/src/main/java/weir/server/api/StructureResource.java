package weir.server.api;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.analytics.frame.Frame;
import weir.analytics.structure.HostPaths;
import weir.analytics.structure.Structure;
import weir.fabric.FabricId;
import weir.fabric.routing.Forwarding;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;
import weir.json.topology.PathJson;
import weir.json.topology.StructureJson;
import weir.monitor.RefusedException;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** The shape of a fabric, and the ways through it. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Fabrics")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class StructureResource {
    private static final int TOPOLOGIES_KEPT = 16;

    /** By a topology and its fabric's settings. */
    private final Cache<List<Object>, StructureJson> structures =
            Caffeine.newBuilder().maximumSize(TOPOLOGIES_KEPT).build();

    private final Queries queries;

    StructureResource(Queries queries) {
        this.queries = queries;
    }

    @GET
    @Path("{id}/structure")
    @Operation(summary = "The fabric's shape, capacity, single points of failure and odd cabling")
    public StructureJson structure(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        Topology topology = query.state().topology();
        return Objects.requireNonNull(structures.get(
                List.of(topology, query.settings()),
                unseen -> StructureJson.of(Structure.of(topology, query.hosts(topology)))));
    }

    @GET
    @Path("{id}/path")
    @Operation(
            summary = "The path between two hosts, hop by hop, with each hop's load",
            description = "Each end is a host's name, an adapter's name or a GUID. Hosts are paired rail by rail.")
    public PathJson path(
            @PathParam("id") FabricId id,
            @QueryParam("source") @Parameter(required = true) String source,
            @QueryParam("destination") @Parameter(required = true) String destination,
            @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        Frame frame = query.hasOneSweep() ? null : query.loads();
        FabricState state = query.state();
        Forwarding routes =
                Forwarding.of(state.topology(), state.tables(), query.settings().mode());
        try {
            return PathJson.of(
                    HostPaths.between(routes, query.hosts(state.topology()), source, destination),
                    state.topology(),
                    frame);
        } catch (HostPaths.EndException e) {
            String cause = String.valueOf(e.getMessage());
            throw e.isUnknown() ? RefusedException.notFound(cause) : RefusedException.invalid(cause);
        }
    }
}
