package weir.server.api;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.analytics.frame.Frame;
import weir.analytics.structure.HostPaths;
import weir.analytics.structure.Structure;
import weir.fabric.FabricId;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;
import weir.json.topology.PathJson;
import weir.json.topology.StructureJson;
import weir.monitor.FabricStatus;
import weir.monitor.Interpretation;
import weir.monitor.RefusedException;
import weir.monitor.history.PastReports;
import weir.monitor.live.LiveFabrics;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** The shape of a fabric, and the ways through it. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Fabrics")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class StructureResource {
    private static final int TOPOLOGIES_KEPT = 16;

    private final LiveFabrics live;
    private final PastReports past;
    private final Interpretation interpretation;
    private final LoadingCache<Topology, StructureJson> structures;

    StructureResource(LiveFabrics live, PastReports past, Interpretation interpretation) {
        this.live = live;
        this.past = past;
        this.interpretation = interpretation;
        structures = Caffeine.newBuilder()
                .maximumSize(TOPOLOGIES_KEPT)
                .build(topology -> StructureJson.of(Structure.of(topology, hosts(topology))));
    }

    @GET
    @Path("{id}/structure")
    @Operation(summary = "The fabric's shape, capacity, single points of failure and odd cabling")
    public StructureJson structure(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        FabricStatus fabric = live.require(id);
        return Objects.requireNonNull(structures.get(
                period.isLive()
                        ? fabric.state().topology()
                        : period.frame(past, fabric).topology()));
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
        FabricStatus fabric = live.require(id);
        Frame frame = period.isLive() ? fabric.frame() : period.frame(past, fabric);
        FabricState state = frame == null ? fabric.state() : frame.state();
        Forwarding routes = Forwarding.of(state.topology(), state.tables(), fabric.routingMode());
        try {
            return PathJson.of(
                    HostPaths.between(routes, hosts(state.topology()), source, destination), state.topology(), frame);
        } catch (HostPaths.EndException e) {
            String cause = String.valueOf(e.getMessage());
            throw e.isUnknown() ? RefusedException.notFound(cause) : RefusedException.invalid(cause);
        }
    }

    private Hosts hosts(Topology topology) {
        return new Hosts(topology, interpretation.hostRule());
    }
}
