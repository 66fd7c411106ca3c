package weir.server.api;

import static weir.json.simulation.SimulationKinds.UGAL_SEARCH;

import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import weir.advisor.ugal.RecordedRun;
import weir.analytics.Wording;
import weir.json.simulation.SimulatorJson;
import weir.json.simulation.SimulatorRequests.NewUgalSearchJson;
import weir.json.simulation.UgalSearchJson;
import weir.monitor.simulation.SimulationResults;
import weir.monitor.simulation.Simulations;
import weir.monitor.simulation.UgalSearch;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;
import weir.server.requests.TypedBodies;
import weir.simulator.routing.Algorithm;

/** Advice on UGAL's threshold and TPR's table. */
@Path("/api/v1/ugal-advice")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Simulator")
public class UgalResource {
    private final Simulations simulations;
    private final SimulationResults results;

    UgalResource(Simulations simulations, SimulationResults results) {
        this.simulations = simulations;
        this.results = results;
    }

    @POST
    @ResponseStatus(202)
    @Operation(
            summary = "Starts a search for the best threshold and table, under a pattern or a fabric's own traffic",
            description = "400 for what is impossible or too large, and 429 if the queue is full.")
    @Limited(RequestClass.PERIOD)
    public UgalSearchJson askForUgalAdvice(NewUgalSearchJson body) throws InterruptedException {
        NewUgalSearchJson asked = Optional.ofNullable(body.scene().fabric())
                .filter(fabric -> body.traffic() == null && body.from() == null && body.to() == null)
                .flatMap(simulations::recorded)
                .map(run -> takeOver(run, body))
                .orElse(body);
        return results.start(
                UGAL_SEARCH,
                body,
                () -> simulations.prepare(new UgalSearch.Order(
                        asked.scene().request(),
                        Objects.requireNonNullElse(asked.routing(), Algorithm.UGAL_L),
                        asked.traffic(),
                        asked.load(),
                        asked.from(),
                        asked.to(),
                        asked.scene().packetFlits(asked.packetFlits()),
                        Objects.requireNonNullElse(asked.effort(), SimulatorJson.DEFAULTS.effort()))));
    }

    @GET
    @Operation(summary = "The recent searches, newest first")
    public List<UgalSearchJson> ugalAdviceList() {
        return results.list(UGAL_SEARCH);
    }

    @GET
    @Path("{id}")
    @Operation(summary = "A search's state, and its advice once it is done")
    public UgalSearchJson ugalAdvice(@PathParam("id") String id) {
        return results.get(UGAL_SEARCH, id);
    }

    @POST
    @Path("{id}/cancel")
    @Operation(summary = "Cancels it and keeps its results so far. One that has ended stays as it is")
    public UgalSearchJson cancelUgalAdvice(@PathParam("id") String id) {
        return results.cancel(UGAL_SEARCH, id);
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Cancels a search, or forgets one that has ended")
    public UgalSearchJson removeUgalAdvice(@PathParam("id") String id) {
        return results.remove(UGAL_SEARCH, id);
    }

    /** What the request says goes before what was recorded. */
    private static NewUgalSearchJson takeOver(RecordedRun run, NewUgalSearchJson body) {
        Map<String, String> recorded = new HashMap<>();
        for (String option : RecordedRun.SETTINGS) {
            run.recorded(option).ifPresent(value -> recorded.put(Wording.word(option.replace('-', '_')), value));
        }
        return TypedBodies.withDefaults(body, NewUgalSearchJson.class, recorded);
    }
}
