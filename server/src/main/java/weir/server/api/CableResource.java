package weir.server.api;

import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.analytics.cables.CableEvent;
import weir.analytics.cables.CableRecord;
import weir.fabric.FabricId;
import weir.json.cables.CableList;
import weir.json.cables.CableRecordJson.CableHistoryJson;
import weir.json.cables.CableRecordJson.CableRecordsJson;
import weir.json.cables.CableRecordJson.NewCableMarkJson;
import weir.json.cables.CableRecordJson.OperatorStep;
import weir.monitor.RefusedException;
import weir.monitor.cables.CableRecords;
import weir.monitor.query.CableQuery;
import weir.monitor.query.CableQuery.CableFilter;
import weir.monitor.query.Queries;
import weir.server.access.Caller;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** The records of cables, and what an operator does about them. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Cables")
@Limited(value = RequestClass.PERIOD, onlyPast = true)
public class CableResource {
    private static final String PART_OF_A_NAME = "Only those with this in a name, GUID, rack, serial number or ticket";
    private static final int MAX_TICKET = 200;
    private static final int MAX_COMMENT = 1000;

    private final Queries queries;
    private final CableRecords records;

    CableResource(Queries queries, CableRecords records) {
        this.queries = queries;
        this.records = records;
    }

    @GET
    @Path("{id}/cables")
    @Operation(summary = "The cables that have a fault or a record, once each, and the most urgent first")
    public CableRecordsJson cableRecords(
            @PathParam("id") FabricId id,
            @QueryParam("state") @DefaultValue("open") CableFilter state,
            @QueryParam("name") @Parameter(description = PART_OF_A_NAME) @Nullable String name,
            @QueryParam("limit") @DefaultValue("1000") @Schema(minimum = "1", maximum = "100000") int limit,
            @BeanParam PeriodQuery period) {
        CableQuery query = query(id, period);
        return CableRecordsJson.of(query.list(state, name), limit, query.report());
    }

    @GET
    @Path("{id}/cables.csv")
    @Produces("text/csv")
    @Operation(summary = "The same as a technician's list, with both ends, what to do and the ticket")
    public Response cables(
            @PathParam("id") FabricId id,
            @QueryParam("state") @DefaultValue("open") CableFilter state,
            @QueryParam("name") @Parameter(description = PART_OF_A_NAME) @Nullable String name,
            @BeanParam PeriodQuery period) {
        return Downloads.of(
                "cables-" + id + ".csv",
                "text/csv; charset=utf-8",
                CableList.toCsv(query(id, period).list(state, name)));
    }

    @GET
    @Path("{id}/cables/history")
    @Operation(summary = "One cable, with its history")
    public CableHistoryJson cableHistory(
            @PathParam("id") FabricId id,
            @QueryParam("cable")
                    @Parameter(description = "Either end, a host with one cable, or a serial number", required = true)
                    @Nullable
                    String cable,
            @BeanParam PeriodQuery period) {
        CableQuery query = query(id, period);
        return CableHistoryJson.of(query.entry(query.named(Objects.requireNonNullElse(cable, ""))), query.report());
    }

    @POST
    @Path("{id}/cables/history")
    @Operation(summary = "Marks a cable as out of service, ticketed, repaired or back, or comments on it")
    public CableHistoryJson markCable(
            @PathParam("id") FabricId id, @Context RoutingContext context, NewCableMarkJson body) {
        String ticket = text("ticket", body.ticket(), MAX_TICKET, body.step() == OperatorStep.TICKETED);
        String comment = text("comment", body.comment(), MAX_COMMENT, body.step() == OperatorStep.COMMENT);
        CableEvent event = new CableEvent(
                CableEvent.Step.valueOf(body.step().name()),
                CableRecords.now(queries.about(id).status()),
                Caller.of(context).name(),
                comment,
                ticket.isEmpty() ? null : ticket,
                null);
        CableQuery query = query(id, new PeriodQuery());
        CableRecord marked = records.mark(id, query.named(body.cable()), event);
        Caller.note(context, (marked.end() + ": " + Wording.word(body.step()) + " " + ticket).strip());
        return CableHistoryJson.of(query.entry(marked), query.report());
    }

    private static String text(String field, @Nullable String given, int most, boolean required) {
        String text = Objects.requireNonNullElse(given, "").strip();
        if (required && text.isEmpty()) {
            throw RefusedException.invalid(field + " is missing.");
        }
        if (text.length() > most) {
            throw RefusedException.invalid(field + " is longer than " + most + " characters.");
        }
        return text;
    }

    private CableQuery query(FabricId id, PeriodQuery period) {
        return new CableQuery(queries, records, id, period.from, period.to);
    }
}
