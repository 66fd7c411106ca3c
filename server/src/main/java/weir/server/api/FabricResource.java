package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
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
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.topology.Topology;
import weir.json.analysis.HistoryJson;
import weir.json.operation.FabricJson;
import weir.json.topology.FrameJson;
import weir.json.topology.LinkJson;
import weir.json.topology.TopologyJson;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.live.LiveFabrics;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.monitor.replay.Replays;
import weir.monitor.serve.FabricDeletion;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** Fabrics, their cables, and what their links carry. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Fabrics")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class FabricResource {
    private final Replays replays;
    private final FabricDeletion deletion;
    private final LiveFabrics live;
    private final Queries queries;

    FabricResource(LiveFabrics live, Queries queries, Replays replays, FabricDeletion deletion) {
        this.live = live;
        this.queries = queries;
        this.replays = replays;
        this.deletion = deletion;
    }

    @GET
    @Operation(summary = "Every fabric, and how fresh its data is")
    public List<FabricJson> fabrics() {
        return live.all().stream()
                .map(status ->
                        FabricJson.of(status, queries.about(status).firstSweepNanos(), replays.find(status.id())))
                .toList();
    }

    @DELETE
    @Path("{id}")
    @Operation(
            summary = "Remove a fabric with all that is stored of it",
            description = "Its open alerts are resolved. A collector that goes on brings it back as a new fabric.")
    public void deleteFabric(@PathParam("id") FabricId id) throws InterruptedException {
        deletion.delete(id);
    }

    @GET
    @Path("{id}/topology")
    @Operation(summary = "The nodes and cables, now or at the end of a period")
    public TopologyJson topology(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        return TopologyJson.of(period.of(id, queries).state().topology());
    }

    @GET
    @Path("{id}/frame")
    @Operation(
            summary = "Utilization, stall and marked packets of every link",
            description = "Entry 2i is the topology's cable i from a to b, and entry 2i + 1 from b to a.")
    public FrameJson frame(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        return FrameJson.of(query.loads(), query.status().provenance());
    }

    @GET
    @Path("{id}/hot-links")
    @Operation(summary = "The busiest links, hottest first", description = "Empty until two sweeps are in.")
    public List<LinkJson> hotLinks(
            @PathParam("id") FabricId id,
            @QueryParam("limit") @DefaultValue("100") @Schema(minimum = "1", maximum = "1000000") int limit,
            @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        return query.hasOneSweep() ? List.of() : LinkJson.hottest(query.loads(), limit);
    }

    @GET
    @Path("{id}/links/{guid}/{port}/history")
    @Operation(summary = "One link, sweep by sweep", description = "The default period is the last 15 minutes.")
    @Limited(RequestClass.CHART)
    public HistoryJson linkHistory(
            @PathParam("id") FabricId id,
            @PathParam("guid") Guid guid,
            @PathParam("port") @Schema(minimum = "0", maximum = "" + PortId.MAX_PORT) int port,
            @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        PortId portId = new PortId(guid, port);
        return query.link(portId)
                .map(points -> HistoryJson.of(points, portId))
                .orElseGet(() -> emptyHistory(query.status(), portId));
    }

    private static HistoryJson emptyHistory(FabricStatus fabric, PortId port) {
        Topology topology = fabric.state().topology();
        int link = topology.link(port);
        if (link == Topology.ABSENT) {
            throw RefusedException.notFound("Fabric " + fabric.id() + " has no cable at port " + port + ".");
        }
        return new HistoryJson(LinkJson.unread(topology, link), HistoryJson.ResolutionJson.RAW, List.of());
    }
}
