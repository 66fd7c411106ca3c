package weir.server.api;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.fabric.PortId;
import weir.json.advice.GuardJson;
import weir.monitor.RefusedException;
import weir.monitor.advice.Advisories;
import weir.monitor.cables.CableRecords;
import weir.monitor.live.LiveFabrics;

/** Where each {@code weir guard} reports, and learns which advice is approved. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Advice")
public class GuardResource {
    private static final Pattern HOST_NAME = Pattern.compile("\\w[\\w.-]{0,252}");

    private final LiveFabrics live;
    private final Advisories advisories;
    private final CableRecords cables;

    GuardResource(LiveFabrics live, Advisories advisories, CableRecords cables) {
        this.cables = cables;
        this.live = live;
        this.advisories = advisories;
    }

    @GET
    @Path("{id}/guards")
    @Operation(summary = "The last report of each guard that was heard in the past hour")
    public List<GuardJson> guards(@PathParam("id") FabricId id) {
        return advisories.guards(AdviceResource.advised(id, advisories, live)).stream()
                .map(GuardJson::of)
                .toList();
    }

    @PUT
    @Path("{id}/guards/{name}")
    @Operation(summary = "Takes a guard's report, and answers with the advice that is approved now")
    public GuardJson.ApprovedJson guardReport(
            @PathParam("id") FabricId id,
            @PathParam("name") @Parameter(description = "The name of the guard's host") String name,
            GuardJson.NewGuardReportJson body) {
        FabricId fabric = AdviceResource.advised(id, advisories, live);
        if (!HOST_NAME.matcher(name).matches()) {
            throw RefusedException.invalid("A guard has its host's name: up to 253 letters, digits and . _ -.");
        }
        List<String> drained = body.drained();
        if (drained != null) {
            Set<PortId> ports = drained.stream().map(GuardResource::port).collect(Collectors.toSet());
            live.find(fabric).ifPresent(status -> cables.drain(status, name, ports));
        }
        advisories.hear(fabric, name, body.advice(), body.state(), Objects.requireNonNullElse(body.detail(), ""));
        return new GuardJson.ApprovedJson(advisories.approved(fabric).orElse(null));
    }

    private static PortId port(@Nullable String text) {
        try {
            return PortId.parse(String.valueOf(text));
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid("drained: " + e.getMessage() + ".");
        }
    }
}
