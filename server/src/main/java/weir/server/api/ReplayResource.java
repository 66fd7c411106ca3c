package weir.server.api;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.fabric.FabricId;
import weir.json.operation.ReplayJson;
import weir.monitor.replay.Replays;

/** The traces and uploads that play, or have played, as fabrics. */
@Path("/api/v1/replays")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Replays")
public class ReplayResource {
    private final Replays replays;

    ReplayResource(Replays replays) {
        this.replays = replays;
    }

    @GET
    @Operation(summary = "Every replay", description = "An upload starts one.")
    public List<ReplayJson> replays() {
        return replays.all().stream().map(ReplayJson::of).toList();
    }

    @GET
    @Path("{id}")
    @Operation(summary = "How far a replay has come, and how it ended")
    public ReplayJson replay(@PathParam("id") FabricId id) {
        return ReplayJson.of(replays.require(id));
    }

    @POST
    @Path("{id}/cancel")
    @Operation(summary = "Stop a replay, and keep what has played")
    public ReplayJson cancelReplay(@PathParam("id") FabricId id) throws InterruptedException {
        return ReplayJson.of(replays.cancel(id));
    }
}
