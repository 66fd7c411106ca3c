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
import java.time.Duration;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.fabric.PortId;
import weir.fabric.topology.Topology;
import weir.json.analysis.HistoryJson;
import weir.json.operation.FabricJson;
import weir.json.topology.FrameJson;
import weir.json.topology.LinkJson;
import weir.json.topology.TopologyJson;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.serve.Monitor;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** Fabrics, their cables, and what their links carry. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Fabrics")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class FabricResource {
    private static final int MAX_HOT_LINKS = 1_000_000;
    private static final Duration DEFAULT_HISTORY = Duration.ofMinutes(15);

    private final Monitor monitor;

    FabricResource(Monitor monitor) {
        this.monitor = monitor;
    }

    @GET
    @Operation(summary = "Every fabric, and how fresh its data is")
    public List<FabricJson> fabrics() {
        return monitor.live().all().stream()
                .map(status -> FabricJson.of(
                        status,
                        monitor.history().firstSweepNanos(status),
                        monitor.replays().find(status.id())))
                .toList();
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Remove a replayed or uploaded fabric, with its history, incidents and advice")
    public void deleteFabric(@PathParam("id") String id) throws InterruptedException {
        monitor.replays().delete(Parameters.fabricId(id));
    }

    @GET
    @Path("{id}/topology")
    @Operation(summary = "The nodes and cables, now or at the end of a period")
    public TopologyJson topology(@PathParam("id") String id, @BeanParam PeriodQuery period) {
        FabricStatus fabric = Parameters.fabric(monitor, id);
        return TopologyJson.of(
                period.isLive()
                        ? fabric.state().topology()
                        : period.frame(monitor, fabric).topology());
    }

    @GET
    @Path("{id}/frame")
    @Operation(
            summary = "Utilization and stall of every link",
            description = "Entry 2i is the topology's cable i from a to b, and entry 2i + 1 from b to a.")
    public FrameJson frame(@PathParam("id") String id, @BeanParam PeriodQuery period) {
        FabricStatus fabric = Parameters.fabric(monitor, id);
        return FrameJson.of(period.frame(monitor, fabric), fabric.provenance());
    }

    @GET
    @Path("{id}/hot-links")
    @Operation(summary = "The busiest links, hottest first", description = "Empty until two sweeps are in.")
    public List<LinkJson> hotLinks(
            @PathParam("id") String id,
            @QueryParam("limit") @DefaultValue("100") String limit,
            @BeanParam PeriodQuery period) {
        FabricStatus fabric = Parameters.fabric(monitor, id);
        int count = Parameters.number("limit", limit, 1, MAX_HOT_LINKS);
        return period.isLive() && fabric.frame() == null
                ? List.of()
                : LinkJson.hottest(period.frame(monitor, fabric), count);
    }

    @GET
    @Path("{id}/links/{guid}/{port}/history")
    @Operation(summary = "One link, sweep by sweep", description = "The default period is the last 15 minutes.")
    @Limited(RequestClass.CHART)
    public HistoryJson linkHistory(
            @PathParam("id") String id,
            @PathParam("guid") String guid,
            @PathParam("port") String port,
            @BeanParam PeriodQuery period) {
        FabricStatus fabric = Parameters.fabric(monitor, id);
        PortId portId = Parameters.port(guid, port);
        return monitor.history()
                .link(fabric.id(), portId, period.range(fabric, DEFAULT_HISTORY))
                .map(history -> HistoryJson.of(history, portId))
                .orElseGet(() -> emptyHistory(fabric, portId));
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
