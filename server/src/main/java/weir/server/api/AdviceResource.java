package weir.server.api;

import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import weir.advisor.remedies.GuidFiles;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.formats.export.OpenSmTables;
import weir.json.advice.AdviceJson;
import weir.json.advice.AdviceLoadsJson;
import weir.json.advice.AdviceStatusJson;
import weir.json.advice.AdviceStatusJson.FullAdviceJson;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.advice.AdviceStanding;
import weir.monitor.advice.Advisories;
import weir.monitor.advice.Proposal;
import weir.monitor.live.LiveFabrics;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.server.access.Caller;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** Advice on forwarding tables: asking for it, following it, and its files. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Advice")
public class AdviceResource {
    /** The nodes that a GUID file lists. */
    public enum GuidFile {
        ROOTS,
        COMPUTE,
        IO
    }

    private final LiveFabrics live;
    private final Queries queries;
    private final Advisories advisories;

    AdviceResource(LiveFabrics live, Queries queries, Advisories advisories) {
        this.queries = queries;
        this.live = live;
        this.advisories = advisories;
    }

    @POST
    @Path("{id}/advice")
    @ResponseStatus(202)
    @Limited(value = RequestClass.PERIOD, onlyPast = true)
    @Operation(
            summary = "Starts making advice for the traffic of a time, from the tables in force. Static fabrics only")
    public AdviceStatusJson askForAdvice(
            @PathParam("id") FabricId id,
            @BeanParam PeriodQuery period,
            @RequestBody(required = false) AdviceStatusJson.NewAdviceJson body) {
        FabricQuery query = period.of(id, queries);
        int maxChanges = Objects.requireNonNullElse(body.maxChanges(), Integer.MAX_VALUE);
        return AdviceStatusJson.of(advisories.ask(query.status(), query.report(), maxChanges));
    }

    @GET
    @Path("{id}/advice")
    @Operation(summary = "The advice so far, or that asked for or in force during a period, newest first")
    public List<AdviceStatusJson> adviceList(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        TimeRange range = period.range();
        return advisories.list(fabric(id)).stream()
                .filter(standing -> standing.advice().belongsTo(range))
                .map(AdviceStatusJson::of)
                .toList();
    }

    @GET
    @Path("{id}/advice/{number}")
    @Operation(summary = "One piece of advice, with its changes, checks and steps")
    public FullAdviceJson advice(
            @PathParam("id") FabricId id, @PathParam("number") @Schema(minimum = "1") long number) {
        AdviceStanding standing = standing(id, number);
        boolean applicable = live.find(fabric(id)).filter(advisories::isGuarded).isPresent();
        if (standing.advice().prediction() == null) {
            return new FullAdviceJson(AdviceStatusJson.of(standing), null, applicable);
        }
        Proposal proposal = advisories.proposal(fabric(id), number);
        return new FullAdviceJson(
                AdviceStatusJson.of(standing),
                AdviceJson.of(proposal.advice(), proposal.topology(), tablesName(standing)),
                applicable);
    }

    @GET
    @Path("{id}/advice/{number}/loads")
    @Operation(summary = "The predicted load of every link, under the tables then in force and under the advised ones")
    public AdviceLoadsJson adviceLoads(
            @PathParam("id") FabricId id, @PathParam("number") @Schema(minimum = "1") long number) {
        Proposal proposal = advisories.proposal(fabric(id), number);
        return AdviceLoadsJson.of(proposal.advice().loads(), proposal.topology());
    }

    @POST
    @Path("{id}/advice/{number}/apply")
    @ResponseStatus(202)
    @Operation(
            summary =
                    "Approves the advice, so that the fabric's guards load it. 409 unless a guard has reported lately")
    public AdviceStatusJson applyAdvice(
            @PathParam("id") FabricId id,
            @PathParam("number") @Schema(minimum = "1") long number,
            @Context RoutingContext context) {
        return AdviceStatusJson.of(
                advisories.approve(live.require(id), number, Caller.of(context).name()));
    }

    @POST
    @Path("{id}/advice/{number}/take-back")
    @ResponseStatus(202)
    @Operation(summary = "Withdraws the approval. The guards return to the advice before it, or to OpenSM's own routes")
    public AdviceStatusJson takeAdviceBack(
            @PathParam("id") FabricId id,
            @PathParam("number") @Schema(minimum = "1") long number,
            @Context RoutingContext context) {
        return AdviceStatusJson.of(
                advisories.takeBack(fabric(id), number, Caller.of(context).name()));
    }

    @DELETE
    @Path("{id}/advice/{number}")
    @Operation(summary = "Cancels a run")
    public AdviceStatusJson cancelAdvice(
            @PathParam("id") FabricId id, @PathParam("number") @Schema(minimum = "1") long number) {
        return AdviceStatusJson.of(advisories.cancel(fabric(id), number));
    }

    @GET
    @Path("{id}/advice/{number}/tables")
    @Produces(MediaType.TEXT_PLAIN)
    @Operation(summary = "The advised tables, for OpenSM's file engine")
    public Response advisedTables(
            @PathParam("id") FabricId id, @PathParam("number") @Schema(minimum = "1") long number) {
        AdviceStanding standing = standing(id, number);
        if (!advisories.approved(fabric(id)).equals(Optional.of(number))) {
            Advisories.requireStatic(live.require(id));
        }
        Proposal proposal = advisories.proposal(fabric(id), number);
        if (!standing.advice().state().hasTables()) {
            throw RefusedException.conflict("Advice " + number + " is to change nothing.");
        }
        return tables(
                tablesName(standing), proposal.topology(), proposal.advice().tables());
    }

    @GET
    @Path("{id}/advice/{number}/previous-tables")
    @Produces(MediaType.TEXT_PLAIN)
    @Operation(summary = "The tables that were in force when the advice was asked for")
    public Response previousTables(
            @PathParam("id") FabricId id, @PathParam("number") @Schema(minimum = "1") long number) {
        Proposal proposal = advisories.proposal(fabric(id), number);
        if (proposal.advice().previous().isEmpty()) {
            throw RefusedException.notFound("No tables were known when advice " + number + " was asked for.");
        }
        return tables(
                "before-advice-" + number + ".lfts",
                proposal.topology(),
                proposal.advice().previous());
    }

    @GET
    @Path("{id}/advice/{number}/guids/{kind}")
    @Produces(MediaType.TEXT_PLAIN)
    @Operation(summary = "A GUID file for OpenSM's ftree and updn engines")
    public Response adviceGuids(
            @PathParam("id") FabricId id,
            @PathParam("number") @Schema(minimum = "1") long number,
            @PathParam("kind") GuidFile kind) {
        GuidFiles files = advisories.guidFiles(fabric(id), number);
        List<Guid> guids = switch (kind) {
            case ROOTS -> files.roots();
            case COMPUTE -> files.compute();
            case IO -> files.io();
        };
        return download(Wording.word(kind) + ".guids", GuidFiles.text(guids));
    }

    private static String tablesName(AdviceStanding standing) {
        return "advice-" + standing.number() + (standing.staleReason() == null ? "" : "-stale") + ".lfts";
    }

    private static Response tables(String name, Topology topology, ForwardingTables tables) {
        StreamingOutput content = bytes -> {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
            OpenSmTables.write(topology, tables, out);
            out.flush();
        };
        return download(name, content);
    }

    private static Response download(String name, Object content) {
        return Downloads.of(name, "text/plain; charset=utf-8", content);
    }

    private AdviceStanding standing(FabricId id, long number) {
        return advisories.require(fabric(id), number);
    }

    private FabricId fabric(FabricId id) {
        return advised(id, advisories, live);
    }

    /** Guards must get their answers and tables also when all of a fabric's sweeps have passed the retention. */
    static FabricId advised(FabricId id, Advisories advisories, LiveFabrics live) {
        return advisories.knows(id) ? id : live.require(id).id();
    }
}
