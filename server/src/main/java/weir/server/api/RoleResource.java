package weir.server.api;

import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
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
    public RolesJson setRoles(@PathParam("id") FabricId id, RolesJson.NewRolesJson body) {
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
    public RolesJson previewRoles(@PathParam("id") FabricId id, RolesJson.NewRolesJson body) {
        return matched(live.require(id), read(body), true);
    }

    private RolesJson matched(FabricStatus fabric, Roles roles, boolean own) {
        return RolesJson.of(
                roles,
                own,
                fabric.state().topology(),
                fabric.report().settings().hostRule());
    }

    private static Roles read(RolesJson.NewRolesJson body) {
        List<Roles.Rule> rules = new ArrayList<>();
        for (RolesJson.NewRoleRuleJson rule : body.rules()) {
            try {
                rules.add(new Roles.Rule(rule.pattern(), rule.role(), Objects.requireNonNullElse(rule.weight(), 1.0)));
            } catch (IllegalArgumentException e) {
                throw RefusedException.invalid(Wording.sentence("Rule " + (rules.size() + 1) + ": " + e.getMessage()));
            }
        }
        return new Roles(rules);
    }
}
