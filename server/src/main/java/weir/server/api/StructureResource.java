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
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.structure.HostPaths;
import weir.analytics.structure.Structure;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Routes;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;
import weir.json.topology.PathJson;
import weir.json.topology.StructureJson;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.serve.Monitor;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** The shape of a fabric, and the ways through it. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Fabrics")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class StructureResource {
    private static final int TOPOLOGIES_KEPT = 16;

    private final Monitor monitor;
    private final LoadingCache<Topology, StructureJson> structures;

    StructureResource(Monitor monitor) {
        this.monitor = monitor;
        structures = Caffeine.newBuilder()
                .maximumSize(TOPOLOGIES_KEPT)
                .build(topology -> StructureJson.of(Structure.of(topology, hosts(monitor, topology))));
    }

    @GET
    @Path("{id}/structure")
    @Operation(summary = "The fabric's shape, capacity, single points of failure and odd cabling")
    public StructureJson structure(@PathParam("id") String id, @BeanParam PeriodQuery period) {
        FabricStatus fabric = Parameters.fabric(monitor, id);
        return Objects.requireNonNull(structures.get(
                period.isLive()
                        ? fabric.state().topology()
                        : period.frame(monitor, fabric).topology()));
    }

    @GET
    @Path("{id}/path")
    @Operation(
            summary = "The path between two hosts, hop by hop, with each hop's load",
            description = "Each end is a host's name, an adapter's name or a GUID. Hosts are paired rail by rail.")
    public PathJson path(
            @PathParam("id") String id,
            @QueryParam("source") @Nullable String source,
            @QueryParam("destination") @Nullable String destination,
            @BeanParam PeriodQuery period) {
        FabricStatus fabric = Parameters.fabric(monitor, id);
        if (source == null || source.isBlank() || destination == null || destination.isBlank()) {
            throw RefusedException.invalid("source and destination must each name a host, an adapter or a GUID.");
        }
        Frame frame = period.isLive() ? fabric.frame() : period.frame(monitor, fabric);
        FabricState state = frame == null ? fabric.state() : frame.state();
        Routes routes = new Routes(state.topology(), state.tables(), fabric.routingMode());
        try {
            return PathJson.of(
                    HostPaths.between(routes, hosts(monitor, state.topology()), source, destination),
                    state.topology(),
                    frame);
        } catch (HostPaths.EndException e) {
            String cause = String.valueOf(e.getMessage());
            throw e.isUnknown() ? RefusedException.notFound(cause) : RefusedException.invalid(cause);
        }
    }

    private static Hosts hosts(Monitor monitor, Topology topology) {
        return new Hosts(topology, monitor.interpretation().hostRule());
    }
}
