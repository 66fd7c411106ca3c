package weir.server.api;

import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.json.operation.AuditEntryJson;
import weir.json.operation.SessionJson;
import weir.json.operation.TokenJson;
import weir.monitor.RefusedException;
import weir.monitor.access.Logins;
import weir.server.access.AccessSettings;
import weir.server.access.Caller;
import weir.server.access.Gate;
import weir.server.access.SessionCookie;
import weir.store.AuditTable;
import weir.store.Login;

/** Logging in and out, tokens, and the audit log. The gate has checked the caller's role before any of this runs. */
@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Access")
public class AccessResource {
    private final Logins logins;
    private final AuditTable audit;
    private final AccessSettings settings;

    AccessResource(Logins logins, AuditTable audit, AccessSettings settings) {
        this.logins = logins;
        this.audit = audit;
        this.settings = settings;
    }

    @GET
    @Path("session")
    @Operation(summary = "Whether a login is required, and who is logged in")
    public SessionJson session(@Context RoutingContext context) {
        return json(Caller.ifAny(context).orElse(null));
    }

    @POST
    @Path("session")
    @Operation(summary = "Trades one of Weir's tokens, in the Authorization header, for a session cookie")
    public SessionJson logIn(@Context RoutingContext context) {
        // A session could otherwise renew itself for ever, and a provider's token outlast the provider's word.
        if (Caller.of(context).via() != Login.Via.TOKEN || !Gate.showsToken(context)) {
            throw RefusedException.conflict("Only a token that Weir has issued can be traded for a session.");
        }
        Logins.Issued<Login> session = logins.beginSession(Caller.of(context));
        SessionCookie.set(context, settings, session);
        Caller.note(context, "Logged in");
        return json(session.grant());
    }

    @DELETE
    @Path("session")
    @Operation(summary = "Ends the cookie's session")
    public void logOut(@Context RoutingContext context) {
        SessionCookie.read(context).ifPresent(logins::endSession);
        SessionCookie.clear(context, settings);
        Caller.note(context, "Logged out");
    }

    @GET
    @Path("tokens")
    @Operation(summary = "The tokens by name, expired ones too")
    public List<TokenJson> tokens() {
        return logins.tokens().stream().map(TokenJson::of).toList();
    }

    @POST
    @Path("tokens")
    @Operation(summary = "Issues a token. Its secret is in this answer only")
    public TokenJson.IssuedTokenJson createToken(@Context RoutingContext context, TokenJson.NewTokenJson body) {
        TokenJson.IssuedTokenJson issued = TokenJson.IssuedTokenJson.of(
                logins.createToken(body.name(), body.role(), body.expires(), Caller.of(context)));
        Caller.note(context, issued.token().describe());
        return issued;
    }

    @DELETE
    @Path("tokens/{name}")
    @Operation(summary = "Revokes a token, and ends its sessions and live feeds")
    public void revokeToken(@PathParam("name") String name) {
        logins.revokeToken(name);
    }

    @GET
    @Path("sessions")
    @Operation(summary = "The single-sign-on sessions, by name")
    public List<SessionJson.LoginJson> sessions() {
        return logins.signOns().stream().map(SessionJson.LoginJson::of).toList();
    }

    @DELETE
    @Path("sessions/{name}")
    @Operation(summary = "Ends one person's single-sign-on sessions and live feeds")
    public void endSessions(@PathParam("name") String name) {
        logins.endSignOns(name);
    }

    @GET
    @Path("audit")
    @Operation(summary = "Who changed what, newest first")
    public List<AuditEntryJson> audit(
            @QueryParam("before")
                    @Parameter(description = "Only entries with a lower id")
                    @Schema(minimum = "1")
                    @Nullable
                    Long before,
            @QueryParam("limit") @DefaultValue("200") @Schema(minimum = "1", maximum = "10000") int limit) {
        return audit.before(before == null ? Long.MAX_VALUE : before, limit).stream()
                .map(AuditEntryJson::of)
                .toList();
    }

    private SessionJson json(@Nullable Login login) {
        return new SessionJson(
                login == null || login.via() != Login.Via.LOOPBACK,
                settings.oidc() != null,
                login == null ? null : SessionJson.LoginJson.of(login));
    }
}
