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
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding.Severity;
import weir.analytics.Wording;
import weir.analytics.incidents.Equipment;
import weir.analytics.incidents.Kinds;
import weir.analytics.incidents.Silence;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.topology.Node;
import weir.json.operation.IncidentJson;
import weir.json.operation.SilenceJson;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.incidents.Incidents;
import weir.monitor.live.LiveFabrics;
import weir.server.access.Caller;
import weir.store.IncidentTable;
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
            @QueryParam("name")
                    @Parameter(description = "Only those at this host, switch or adapter, or GUID")
                    @Nullable
                    String name,
            @QueryParam("kind") @Parameter(description = "Only those that have had a finding of this kind") @Nullable
                    String kind,
            @QueryParam("severity") @Nullable Severity severity,
            @QueryParam("limit") @DefaultValue("200") @Schema(minimum = "1", maximum = "10000") int limit) {
        FabricId fabric = fabric(id);
        TimeRange period = new TimeRange(
                from == null ? Long.MIN_VALUE : Nanos.of(from), to == null ? Long.MAX_VALUE : Nanos.of(to));
        List<StoredSilence> silences = incidents.silences(fabric);
        IncidentTable.Selection which = new IncidentTable.Selection(
                state == IncidentFilter.ALL ? null : state == IncidentFilter.OPEN,
                job,
                name == null
                        ? List.of()
                        : incidents.equipment(live.require(id), name.strip()).aliases(),
                kind == null ? List.of() : Kinds.namedBy(valid(() -> Kinds.parse(kind))),
                severity);
        return incidents.list(fabric, period, which, limit).stream()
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
                fabric(id),
                readSilence(live.require(id), body),
                Caller.of(context).name()));
        Caller.note(context, "Silence " + added.id() + ", until " + added.end() + ": " + added.comment());
        return added;
    }

    @DELETE
    @Path("{id}/silences/{number}")
    @Operation(summary = "Deletes a silence. Open incidents that it held back are sent")
    public void deleteSilence(@PathParam("id") FabricId id, @PathParam("number") @Schema(minimum = "1") long number) {
        incidents.deleteSilence(fabric(id), number);
    }

    private Silence readSilence(FabricStatus fabric, SilenceJson.NewSilenceJson body) {
        long now = Nanos.now();
        long end = Nanos.of(body.end());
        if (end <= now) {
            throw RefusedException.invalid("end has passed: it is now " + Nanos.toInstant(now) + ".");
        }
        if (body.name() != null && body.guid() != null) {
            throw RefusedException.invalid("Give a name or a guid, not both.");
        }
        if (body.name() != null && body.name().isBlank()) {
            throw RefusedException.invalid("name is empty. Leave it out to silence the whole fabric.");
        }
        String named = body.guid() != null ? body.guid().toString() : body.name();
        Equipment equipment = named == null ? null : incidents.equipment(fabric, named.strip());
        Guid node = equipment == null ? null : equipment.node();
        if (node != null && body.port() != null) {
            checkPort(fabric, node, body.port());
        }
        String kind = body.kind();
        return valid(() -> new Silence(
                body.start() == null ? now : Nanos.of(body.start()),
                end,
                body.comment(),
                equipment == null ? null : equipment.name(),
                node,
                body.port(),
                kind == null ? null : Kinds.parse(kind)));
    }

    private static void checkPort(FabricStatus fabric, Guid guid, int port) {
        Node node = fabric.state().topology().node(guid).orElse(null);
        if (node != null && node.portCount() > 0 && port > node.portCount()) {
            throw RefusedException.invalid(node.displayName() + " has " + Wording.count(node.portCount(), "port")
                    + ", and so no port " + port + ".");
        }
    }

    private static <T> T valid(Supplier<T> reading) {
        try {
            return reading.get();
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
