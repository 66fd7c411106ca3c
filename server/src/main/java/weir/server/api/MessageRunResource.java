package weir.server.api;

import static weir.json.simulation.SimulationKinds.MESSAGE_RUN;

import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import weir.json.simulation.MessageRunJson;
import weir.json.simulation.SimulatorRequests.NewMessageRunJson;
import weir.monitor.RefusedException;
import weir.monitor.simulation.MessageRun;
import weir.monitor.simulation.SimulationResults;
import weir.monitor.simulation.Simulations;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** Simulated messages: latency and bandwidth against size, and collectives. */
@Path("/api/v1/message-runs")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Simulator")
public class MessageRunResource {
    private static final List<Long> USUAL_SIZES =
            LongStream.rangeClosed(2, 20).mapToObj(power -> 1L << power).toList();

    private final Simulations simulations;
    private final SimulationResults results;

    MessageRunResource(Simulations simulations, SimulationResults results) {
        this.simulations = simulations;
        this.results = results;
    }

    @POST
    @ResponseStatus(202)
    @Operation(summary = "Starts a sweep over message sizes, or a collective")
    @Limited(RequestClass.FORECAST)
    public MessageRunJson runMessages(NewMessageRunJson body) {
        return results.start(
                MESSAGE_RUN,
                body,
                () -> simulations.prepare(new MessageRun.Order(
                        body.scene().request(),
                        body.routing(),
                        Objects.requireNonNullElse(body.operation(), weir.simulator.messages.Operation.SEND),
                        work(body))));
    }

    @GET
    @Operation(summary = "The recent runs of messages, newest first")
    public List<MessageRunJson> messageRuns() {
        return results.list(MESSAGE_RUN);
    }

    @GET
    @Path("{id}")
    @Operation(summary = "A run's state, and its result once it is done")
    public MessageRunJson messageRun(@PathParam("id") String id) {
        return results.get(MESSAGE_RUN, id);
    }

    @POST
    @Path("{id}/cancel")
    @Operation(summary = "Cancels it and keeps its results so far. One that has ended stays as it is")
    public MessageRunJson cancelMessageRun(@PathParam("id") String id) {
        return results.cancel(MESSAGE_RUN, id);
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Cancels a run, or forgets one that has ended")
    public MessageRunJson removeMessageRun(@PathParam("id") String id) {
        return results.remove(MESSAGE_RUN, id);
    }

    private static MessageRun.Work work(NewMessageRunJson body) {
        if (body.collective() == null
                ? body.bytes() != null || body.ranks() != null
                : body.sizes() != null || body.from() != null || body.to() != null) {
            throw RefusedException.invalid("bytes and ranks go with a collective, and sizes, from and to without one.");
        }
        if (body.collective() == null) {
            return new MessageRun.Sizes(
                    body.sizes() == null ? USUAL_SIZES : List.copyOf(new TreeSet<>(body.sizes())),
                    Objects.requireNonNullElse(body.from(), 0),
                    body.to());
        }
        if (body.bytes() == null) {
            throw RefusedException.invalid("bytes is missing.");
        }
        return new MessageRun.Together(body.collective(), body.bytes(), body.ranks());
    }
}
