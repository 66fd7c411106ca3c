package weir.server.api;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.advisor.AdviceException;
import weir.advisor.check.Checker;
import weir.fabric.FabricId;
import weir.fabric.sweep.FabricState;
import weir.json.advice.SafetyJson;
import weir.monitor.RefusedException;
import weir.monitor.live.LiveFabrics;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** Whether the tables in force are safe. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Fabrics")
@Limited(RequestClass.FORECAST)
public class CheckResource {
    private final LiveFabrics live;

    CheckResource(LiveFabrics live) {
        this.live = live;
    }

    @GET
    @Path("{id}/check")
    @Operation(
            summary = "Unreachable hosts and credit loops in the tables in force",
            description = "Judges the static routes, on one virtual lane. 409 without tables that fit the cables.")
    public SafetyJson check(@PathParam("id") FabricId id) {
        FabricState state = live.require(id).state();
        if (state.tables().isEmpty()) {
            throw RefusedException.conflict("This fabric's source has given no forwarding tables.");
        }
        try {
            Checker.requireFit(state.topology(), state.tables());
        } catch (AdviceException e) {
            throw RefusedException.conflict(String.valueOf(e.getMessage()));
        }
        return SafetyJson.of(Checker.check(state.topology(), state.tables()), null, state.topology());
    }
}
