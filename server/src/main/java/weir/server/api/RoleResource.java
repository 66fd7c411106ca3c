package weir.server.api;

import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.fabric.demand.Roles;
import weir.json.topology.RolesJson;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.advice.Advisories;
import weir.monitor.advice.FabricRoles;
import weir.monitor.live.LiveFabrics;

/** What each kind of host is for. Route advice weighs their traffic by it. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Advice")
public class RoleResource {
    private static final int MAX_RULES = 200;
    private static final int MAX_WEIGHT = 1_000_000;

    private final Advisories advisories;
    private final LiveFabrics live;

    RoleResource(LiveFabrics live, Advisories advisories) {
        this.live = live;
        this.advisories = advisories;
    }

    @GET
    @Path("{id}/roles")
    @Operation(summary = "The fabric's roles, and how many hosts each rule matches")
    public RolesJson roles(@PathParam("id") FabricId id) {
        FabricStatus fabric = live.require(id);
        FabricRoles.Setting setting = advisories.roles().of(fabric.id());
        return matched(fabric, setting.roles(), setting.own());
    }

    @PUT
    @Path("{id}/roles")
    @Operation(summary = "Sets the fabric's roles, in place of those of --roles")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = RolesJson.NewRolesJson.class)))
    public RolesJson setRoles(@PathParam("id") FabricId id, String body) {
        advisories.roles().set(live.require(id).id(), read(body));
        return roles(id);
    }

    @DELETE
    @Path("{id}/roles")
    @Operation(summary = "Goes back to the roles of --roles")
    public RolesJson resetRoles(@PathParam("id") FabricId id) {
        advisories.roles().reset(live.require(id).id());
        return roles(id);
    }

    @POST
    @Path("{id}/roles/preview")
    @Operation(summary = "What setting these roles would answer. It stores nothing")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = RolesJson.NewRolesJson.class)))
    public RolesJson previewRoles(@PathParam("id") FabricId id, String body) {
        return matched(live.require(id), read(body), true);
    }

    private RolesJson matched(FabricStatus fabric, Roles roles, boolean own) {
        return RolesJson.of(
                roles,
                own,
                fabric.state().topology(),
                fabric.report().settings().hostRule());
    }

    private static Roles read(String body) {
        List<Roles.Rule> rules = new ArrayList<>();
        for (String object : new Fields(body, "rules").objects("rules", MAX_RULES)) {
            try {
                Fields rule = new Fields(object, "pattern", "role", "weight");
                rules.add(new Roles.Rule(
                        rule.required("pattern"),
                        rule.required("role"),
                        rule.optional("weight").map(RoleResource::weight).orElse(1.0)));
            } catch (RefusedException | IllegalArgumentException e) {
                throw RefusedException.invalid(Wording.sentence("Rule " + (rules.size() + 1) + ": " + e.getMessage()));
            }
        }
        return new Roles(rules);
    }

    private static double weight(String text) {
        String refusal = "a weight must be a number from 0 to " + MAX_WEIGHT + ", not '" + text + "'";
        try {
            double weight = new BigDecimal(text).doubleValue();
            if (weight < 0 || weight > MAX_WEIGHT) {
                throw new IllegalArgumentException(refusal);
            }
            return weight;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(refusal, e);
        }
    }
}
