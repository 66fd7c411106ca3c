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
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.analytics.incidents.Silence;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.json.operation.IncidentJson;
import weir.json.operation.SilenceJson;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.serve.Monitor;
import weir.server.access.Caller;
import weir.store.SilenceTable.StoredSilence;
import weir.store.StoredIncident;

/** Incidents, and what an operator does about them. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Incidents")
public class IncidentResource {
    private static final int MAX_INCIDENTS = 10_000;
    private static final int MAX_NUMBER = 999_999_999;

    private final Monitor monitor;

    IncidentResource(Monitor monitor) {
        this.monitor = monitor;
    }

    @GET
    @Path("{id}/incidents")
    @Operation(summary = "The incidents that overlap a period: open ones first, then newest first")
    public List<IncidentJson> incidents(
            @PathParam("id") String id,
            @QueryParam("from") @Parameter(description = "An ISO 8601 time") @Nullable String from,
            @QueryParam("to") @Parameter(description = "An ISO 8601 time") @Nullable String to,
            @QueryParam("state") @Parameter(description = "open, ended or all") @DefaultValue("all") String state,
            @QueryParam("limit") @DefaultValue("200") String limit) {
        FabricId fabric = fabric(id);
        TimeRange period = new TimeRange(
                from == null ? Long.MIN_VALUE : Parameters.nanos("from", from),
                to == null ? Long.MAX_VALUE : Parameters.nanos("to", to));
        List<StoredSilence> silences = monitor.incidents().silences(fabric);
        return monitor
                .incidents()
                .list(fabric, period, isOpen(state), Parameters.number("limit", limit, 1, MAX_INCIDENTS))
                .stream()
                .map(stored -> IncidentJson.of(stored, silences))
                .toList();
    }

    @GET
    @Path("{id}/incidents/{number}")
    @Operation(summary = "One incident")
    public IncidentJson incident(@PathParam("id") String id, @PathParam("number") String number) {
        return json(monitor.incidents().require(fabric(id), number(number)));
    }

    @POST
    @Path("{id}/incidents/{number}/acknowledge")
    @Operation(summary = "Says that someone has taken an incident on")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = IncidentJson.CommentJson.class)))
    public IncidentJson acknowledge(
            @PathParam("id") String id,
            @PathParam("number") String number,
            @Context RoutingContext context,
            String body) {
        String comment = new Fields(body, "comment").optional("comment").orElse("");
        return json(monitor.incidents()
                .acknowledge(
                        fabric(id), number(number), comment, Caller.of(context).signature()));
    }

    @GET
    @Path("{id}/silences")
    @Operation(summary = "The maintenance windows, past ones too, latest end first")
    public List<SilenceJson> silences(@PathParam("id") String id) {
        return monitor.incidents().silences(fabric(id)).stream()
                .map(SilenceJson::of)
                .toList();
    }

    @POST
    @Path("{id}/silences")
    @Operation(summary = "Keeps incidents from being sent during a maintenance window")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = SilenceJson.NewSilenceJson.class)))
    public SilenceJson silence(@PathParam("id") String id, @Context RoutingContext context, String body) {
        SilenceJson added = SilenceJson.of(monitor.incidents()
                .silence(fabric(id), readSilence(body), Caller.of(context).signature()));
        Caller.note(context, "Silence " + added.id() + ", until " + added.end() + ": " + added.comment());
        return added;
    }

    @DELETE
    @Path("{id}/silences/{number}")
    @Operation(summary = "Deletes a silence. Open incidents that it held back are sent")
    public void deleteSilence(@PathParam("id") String id, @PathParam("number") String number) {
        monitor.incidents().deleteSilence(fabric(id), number(number));
    }

    private static Silence readSilence(String body) {
        Fields fields = new Fields(body, "start", "end", "comment", "guid", "port", "kind");
        long now = Nanos.now();
        long end = Parameters.nanos("end", fields.required("end"));
        if (end <= now) {
            throw RefusedException.invalid("end has passed: it is now " + Nanos.toInstant(now) + ".");
        }
        String kind = fields.optional("kind").orElse(null);
        if (kind != null && !kind.matches("[A-Za-z]{1,64}")) {
            throw RefusedException.invalid(
                    "kind must be one word, such as symbolErrors or congestion, not '" + kind + "'.");
        }
        try {
            return new Silence(
                    fields.optional("start")
                            .map(text -> Parameters.nanos("start", text))
                            .orElse(now),
                    end,
                    fields.required("comment"),
                    fields.optional("guid").map(Guid::parse).orElse(null),
                    fields.optional("port")
                            .map(text -> Parameters.number("port", text, 0, PortId.MAX_PORT))
                            .orElse(null),
                    kind);
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid(e.getMessage() + ".");
        }
    }

    private static @Nullable Boolean isOpen(String state) {
        return switch (state.toLowerCase(Locale.ROOT)) {
            case "open" -> Boolean.TRUE;
            case "ended" -> Boolean.FALSE;
            case "all" -> null;
            default -> throw RefusedException.invalid("state must be open, ended or all, not '" + state + "'.");
        };
    }

    private static int number(String text) {
        return Parameters.number("The number", text, 1, MAX_NUMBER);
    }

    private FabricId fabric(String id) {
        return Parameters.fabric(monitor, id).id();
    }

    private IncidentJson json(StoredIncident stored) {
        return IncidentJson.of(stored, monitor.incidents().silences(stored.fabric()));
    }
}
