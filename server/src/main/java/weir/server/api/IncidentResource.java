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
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.analytics.incidents.Silence;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.json.operation.IncidentJson;
import weir.json.operation.SilenceJson;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.incidents.Incidents;
import weir.monitor.live.LiveFabrics;
import weir.server.access.Caller;
import weir.store.SilenceTable.StoredSilence;
import weir.store.StoredIncident;

/** Incidents, and what an operator does about them. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Incidents")
public class IncidentResource {

    /** Which incidents are listed. */
    public enum IncidentFilter {
        OPEN,
        ENDED,
        ALL
    }

    private final LiveFabrics live;
    private final Incidents incidents;

    IncidentResource(LiveFabrics live, Incidents incidents) {
        this.live = live;
        this.incidents = incidents;
    }

    @GET
    @Path("{id}/incidents")
    @Operation(summary = "The incidents that overlap a period: open ones first, then newest first")
    public List<IncidentJson> incidents(
            @PathParam("id") FabricId id,
            @QueryParam("from") @Nullable Instant from,
            @QueryParam("to") @Nullable Instant to,
            @QueryParam("state") @DefaultValue("all") IncidentFilter state,
            @QueryParam("job") @Parameter(description = "Only those that touched the job with this id") @Nullable
                    String job,
            @QueryParam("limit") @DefaultValue("200") @Schema(minimum = "1", maximum = "10000") int limit) {
        FabricId fabric = fabric(id);
        TimeRange period = new TimeRange(
                from == null ? Long.MIN_VALUE : Nanos.of(from), to == null ? Long.MAX_VALUE : Nanos.of(to));
        List<StoredSilence> silences = incidents.silences(fabric);
        return incidents
                .list(fabric, period, state == IncidentFilter.ALL ? null : state == IncidentFilter.OPEN, job, limit)
                .stream()
                .map(stored -> IncidentJson.of(stored, silences))
                .toList();
    }

    @GET
    @Path("{id}/incidents/{number}")
    @Operation(summary = "One incident")
    public IncidentJson incident(
            @PathParam("id") FabricId id, @PathParam("number") @Schema(minimum = "1") long number) {
        return json(incidents.require(fabric(id), number));
    }

    @POST
    @Path("{id}/incidents/{number}/acknowledge")
    @Operation(summary = "Says that someone has taken an incident on")
    public IncidentJson acknowledge(
            @PathParam("id") FabricId id,
            @PathParam("number") @Schema(minimum = "1") long number,
            @Context RoutingContext context,
            @RequestBody(required = false) IncidentJson.NewAcknowledgementJson body) {
        String comment = Objects.requireNonNullElse(body.comment(), "");
        return json(incidents.acknowledge(
                fabric(id), number, comment, Caller.of(context).name()));
    }

    @GET
    @Path("{id}/silences")
    @Operation(summary = "The maintenance windows, past ones too, latest end first")
    public List<SilenceJson> silences(@PathParam("id") FabricId id) {
        return incidents.silences(fabric(id)).stream().map(SilenceJson::of).toList();
    }

    @POST
    @Path("{id}/silences")
    @Operation(summary = "Keeps incidents from being sent during a maintenance window")
    public SilenceJson silence(
            @PathParam("id") FabricId id, @Context RoutingContext context, SilenceJson.NewSilenceJson body) {
        SilenceJson added = SilenceJson.of(incidents.silence(
                fabric(id), readSilence(body), Caller.of(context).name()));
        Caller.note(context, "Silence " + added.id() + ", until " + added.end() + ": " + added.comment());
        return added;
    }

    @DELETE
    @Path("{id}/silences/{number}")
    @Operation(summary = "Deletes a silence. Open incidents that it held back are sent")
    public void deleteSilence(@PathParam("id") FabricId id, @PathParam("number") @Schema(minimum = "1") long number) {
        incidents.deleteSilence(fabric(id), number);
    }

    private static Silence readSilence(SilenceJson.NewSilenceJson body) {
        long now = Nanos.now();
        long end = Nanos.of(body.end());
        if (end <= now) {
            throw RefusedException.invalid("end has passed: it is now " + Nanos.toInstant(now) + ".");
        }
        String kind = body.kind();
        if (kind != null && !kind.matches("[A-Za-z]{1,64}")) {
            throw RefusedException.invalid(
                    "kind must be one word, such as symbolErrors or congestion, not '" + kind + "'.");
        }
        try {
            return new Silence(
                    body.start() == null ? now : Nanos.of(body.start()),
                    end,
                    body.comment(),
                    body.guid(),
                    body.port(),
                    kind);
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid(e.getMessage() + ".");
        }
    }

    private FabricId fabric(FabricId id) {
        return live.require(id).id();
    }

    private IncidentJson json(StoredIncident stored) {
        return IncidentJson.of(stored, incidents.silences(stored.fabric()));
    }
}
