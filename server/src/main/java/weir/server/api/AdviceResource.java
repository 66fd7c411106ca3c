package weir.server.api;

import io.vertx.ext.web.RoutingContext;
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
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import weir.advisor.remedies.GuidFiles;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.formats.export.OpenSmTables;
import weir.json.advice.AdviceJson;
import weir.json.advice.AdviceLoadsJson;
import weir.json.advice.AdviceStatusJson;
import weir.json.advice.AdviceStatusJson.FullAdviceJson;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.advice.AdviceStanding;
import weir.monitor.advice.Advisories;
import weir.monitor.advice.Proposal;
import weir.monitor.serve.Monitor;
import weir.server.access.Caller;

/** Advice on forwarding tables: asking for it, following it, and its files. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Advice")
public class AdviceResource {
    private static final int MAX_NUMBER = 999_999_999;

    private final Monitor monitor;

    AdviceResource(Monitor monitor) {
        this.monitor = monitor;
    }

    @POST
    @Path("{id}/advice")
    @ResponseStatus(202)
    @Operation(summary = "Starts making advice from the latest frames and the tables in force. Static fabrics only")
    @RequestBody(
            required = false,
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = AdviceStatusJson.NewAdviceJson.class)))
    public AdviceStatusJson askForAdvice(@PathParam("id") String id, String body) {
        FabricStatus status = Parameters.fabric(monitor, id);
        int maxChanges = new Fields(body, "maxChanges")
                .optional("maxChanges")
                .map(text -> Parameters.number("maxChanges", text, 0, MAX_NUMBER))
                .orElse(Integer.MAX_VALUE);
        return AdviceStatusJson.of(monitor.advisories().ask(status, maxChanges));
    }

    @GET
    @Path("{id}/advice")
    @Operation(summary = "The advice so far, newest first")
    public List<AdviceStatusJson> adviceList(@PathParam("id") String id) {
        return monitor.advisories().list(fabric(id)).stream()
                .map(AdviceStatusJson::of)
                .toList();
    }

    @GET
    @Path("{id}/advice/{number}")
    @Operation(summary = "One piece of advice, with its changes, checks and steps")
    public FullAdviceJson advice(@PathParam("id") String id, @PathParam("number") String number) {
        AdviceStanding standing = standing(id, number);
        boolean applicable = monitor.live()
                .find(fabric(id))
                .filter(monitor.advisories()::isGuarded)
                .isPresent();
        if (standing.advice().prediction() == null) {
            return new FullAdviceJson(AdviceStatusJson.of(standing), null, applicable);
        }
        Proposal proposal = monitor.advisories().proposal(fabric(id), standing.number());
        return new FullAdviceJson(
                AdviceStatusJson.of(standing),
                AdviceJson.of(proposal.advice(), proposal.topology(), tablesName(standing)),
                applicable);
    }

    @GET
    @Path("{id}/advice/{number}/loads")
    @Operation(summary = "The predicted load of every link, under the tables then in force and under the advised ones")
    public AdviceLoadsJson adviceLoads(@PathParam("id") String id, @PathParam("number") String number) {
        long known = standing(id, number).number();
        Proposal proposal = monitor.advisories().proposal(fabric(id), known);
        return Optional.ofNullable(proposal.advice().loads())
                .map(loads -> AdviceLoadsJson.of(loads, proposal.topology()))
                .orElseThrow(() -> RefusedException.notFound("Advice " + known + " was stored without its loads."));
    }

    @POST
    @Path("{id}/advice/{number}/apply")
    @ResponseStatus(202)
    @Operation(
            summary =
                    "Approves the advice, so that the fabric's guards load it. 409 unless a guard has reported lately")
    public AdviceStatusJson applyAdvice(
            @PathParam("id") String id, @PathParam("number") String number, @Context RoutingContext context) {
        return AdviceStatusJson.of(monitor.advisories()
                .approve(
                        Parameters.fabric(monitor, id),
                        standing(id, number).number(),
                        Caller.of(context).signature()));
    }

    @POST
    @Path("{id}/advice/{number}/take-back")
    @ResponseStatus(202)
    @Operation(summary = "Withdraws the approval. The guards return to the advice before it, or to OpenSM's own routes")
    public AdviceStatusJson takeAdviceBack(
            @PathParam("id") String id, @PathParam("number") String number, @Context RoutingContext context) {
        return AdviceStatusJson.of(monitor.advisories()
                .takeBack(
                        fabric(id),
                        standing(id, number).number(),
                        Caller.of(context).signature()));
    }

    @DELETE
    @Path("{id}/advice/{number}")
    @Operation(summary = "Cancels a run")
    public AdviceStatusJson cancelAdvice(@PathParam("id") String id, @PathParam("number") String number) {
        return AdviceStatusJson.of(
                monitor.advisories().cancel(fabric(id), standing(id, number).number()));
    }

    @GET
    @Path("{id}/advice/{number}/tables")
    @Produces(MediaType.TEXT_PLAIN)
    @Operation(summary = "The advised tables, for OpenSM's file engine")
    public Response advisedTables(@PathParam("id") String id, @PathParam("number") String number) {
        AdviceStanding standing = standing(id, number);
        if (!monitor.advisories().approved(fabric(id)).equals(Optional.of(standing.number()))) {
            Advisories.requireStatic(Parameters.fabric(monitor, id));
        }
        Proposal proposal = monitor.advisories().proposal(fabric(id), standing.number());
        if (!standing.advice().state().hasTables()) {
            throw RefusedException.conflict("Advice " + standing.number() + " is to change nothing.");
        }
        return tables(
                tablesName(standing), proposal.topology(), proposal.advice().tables());
    }

    @GET
    @Path("{id}/advice/{number}/previous-tables")
    @Produces(MediaType.TEXT_PLAIN)
    @Operation(summary = "The tables that were in force when the advice was asked for")
    public Response previousTables(@PathParam("id") String id, @PathParam("number") String number) {
        long known = standing(id, number).number();
        Proposal proposal = monitor.advisories().proposal(fabric(id), known);
        if (proposal.previous().isEmpty()) {
            throw RefusedException.notFound("No tables were known when advice " + known + " was asked for.");
        }
        return tables("before-advice-" + known + ".lfts", proposal.topology(), proposal.previous());
    }

    @GET
    @Path("{id}/advice/{number}/guids/{kind}")
    @Produces(MediaType.TEXT_PLAIN)
    @Operation(summary = "A GUID file for OpenSM's ftree and updn engines")
    public Response adviceGuids(
            @PathParam("id") String id,
            @PathParam("number") String number,
            @PathParam("kind") @Parameter(description = "roots, compute or io") String kind) {
        GuidFiles files =
                monitor.advisories().guidFiles(fabric(id), standing(id, number).number());
        List<Guid> guids = switch (kind) {
            case "roots" -> files.roots();
            case "compute" -> files.compute();
            case "io" -> files.io();
            default -> throw RefusedException.notFound("The GUID files are roots, compute and io, not '" + kind + "'.");
        };
        return download(kind + ".guids", GuidFiles.text(guids));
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

    private AdviceStanding standing(String id, String number) {
        return monitor.advisories().require(fabric(id), Parameters.number("The number", number, 1, MAX_NUMBER));
    }

    private FabricId fabric(String id) {
        return Parameters.advisedFabric(monitor, id);
    }
}
