package weir.server.api;

import static weir.json.simulation.SimulationKinds.LOAD_SWEEP;

import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;
import weir.json.operation.ReplayJson;
import weir.json.simulation.CurveExport;
import weir.json.simulation.SimulationJson;
import weir.json.simulation.SimulationJson.SimulationEntryJson;
import weir.json.simulation.SimulatorRequests.NewReplayJson;
import weir.json.simulation.SimulatorRequests.NewSimulationJson;
import weir.json.simulation.TrialSettingsJson;
import weir.monitor.RefusedException;
import weir.monitor.limits.ConcurrencyLimit;
import weir.monitor.replay.Replays;
import weir.monitor.replay.Speed;
import weir.monitor.replay.Uploads;
import weir.monitor.simulation.Simulation;
import weir.monitor.simulation.SimulationResults;
import weir.monitor.simulation.Simulations;
import weir.server.limits.Admission;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;
import weir.simulator.experiment.OfferedLoads;
import weir.simulator.routing.Algorithm;

/** Load sweeps: asking for them, following their curves, and playing one of their runs as a fabric. */
@Path("/api/v1/simulations")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Simulator")
public class SimulationResource {
    private static final String SVG = "image/svg+xml";
    private static final String CSV = "text/csv";

    private final Replays replays;
    private final Simulations simulations;
    private final SimulationResults results;
    private final Uploads uploads;

    SimulationResource(Replays replays, Simulations simulations, SimulationResults results, Uploads uploads) {
        this.replays = replays;
        this.simulations = simulations;
        this.results = results;
        this.uploads = uploads;
    }

    @POST
    @ResponseStatus(202)
    @Operation(
            summary = "Starts a load sweep for each routing",
            description = "400 for what is impossible or too large, and 429 if the queue is full.")
    @Limited(RequestClass.FORECAST)
    public SimulationJson simulate(NewSimulationJson body) {
        return results.start(LOAD_SWEEP, body, () -> prepare(body));
    }

    @GET
    @Operation(summary = "The recent simulations, newest first")
    public List<SimulationEntryJson> simulations() {
        return results.list(LOAD_SWEEP).stream().map(SimulationEntryJson::of).toList();
    }

    @GET
    @Path("{id}")
    @Operation(summary = "A simulation's state, and its curves so far")
    public SimulationJson simulation(@PathParam("id") String id) {
        return results.get(LOAD_SWEEP, id);
    }

    @POST
    @Path("{id}/cancel")
    @Operation(summary = "Cancels it and keeps its results so far. One that has ended stays as it is")
    public SimulationJson cancelSimulation(@PathParam("id") String id) {
        return results.cancel(LOAD_SWEEP, id);
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Cancels a simulation and keeps its curves, or forgets one that has ended")
    public SimulationJson removeSimulation(@PathParam("id") String id) {
        return results.remove(LOAD_SWEEP, id);
    }

    @GET
    @Path("{id}/curves.csv")
    @Produces(CSV)
    @Operation(summary = "A row for each run so far")
    public Response simulationCsv(@PathParam("id") String id) {
        return Downloads.of(
                "simulation-" + id + ".csv",
                CSV + "; charset=utf-8",
                CurveExport.csv(simulation(id).curves()));
    }

    @GET
    @Path("{id}/plot.svg")
    @Produces(SVG)
    @Operation(summary = "Latency and throughput against load")
    public String simulationPlot(@PathParam("id") String id) {
        return CurveExport.plot(simulation(id).curves()).svg();
    }

    @POST
    @Path("{id}/replay")
    @ResponseStatus(202)
    @Operation(
            summary = "Runs one routing at one load again, and plays that run as a new fabric",
            description = "It answers when the run is recorded and has begun to play.")
    public ReplayJson replaySimulation(
            @PathParam("id") String id, NewReplayJson body, @Context HttpServerResponse response) throws IOException {
        ConcurrencyLimit.Watch client = Admission.watch(response);
        Simulation simulation = results.job(LOAD_SWEEP, id, NewSimulationJson.class, this::prepare);
        Simulation.Line line = simulation.line(body.routing());
        double load = body.load();
        Replays.Order order = new Replays.Order(
                String.join(
                        " ",
                        simulation.shape().name(),
                        line.choice().algorithm().word(),
                        simulation.order().traffic(),
                        Double.toString(load)),
                body.fabric(),
                Objects.requireNonNullElse(body.speed(), Speed.MAX));
        replays.check(order);
        try (InputStream trace = record(simulation, line, load, client)) {
            return ReplayJson.of(uploads.acceptTrace(order, trace, client));
        }
    }

    @GET
    @Path("{id}/trace")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    @Operation(summary = "Runs one routing at one load again, and gives that run as a trace")
    @APIResponse(
            responseCode = "200",
            description = "OK",
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_OCTET_STREAM,
                            schema = @Schema(type = SchemaType.STRING, format = "binary")))
    public Response simulationTrace(
            @PathParam("id") String id,
            @QueryParam("routing") @Nullable Algorithm routing,
            @QueryParam("load")
                    @Parameter(required = true)
                    @Schema(minimum = "0", exclusiveMinimum = true, maximum = "1")
                    double load,
            @Context HttpServerResponse response)
            throws IOException {
        ConcurrencyLimit.Watch client = Admission.watch(response);
        Simulation simulation = results.job(LOAD_SWEEP, id, NewSimulationJson.class, this::prepare);
        Simulation.Line line = simulation.line(routing);
        return Downloads.of(
                "simulation-" + id + ".trace",
                MediaType.APPLICATION_OCTET_STREAM,
                record(simulation, line, load, client));
    }

    private InputStream record(Simulation simulation, Simulation.Line line, double load, ConcurrencyLimit.Watch client)
            throws IOException {
        TrialSettingsJson settings = TrialSettingsJson.of(
                line.sweep().setup(),
                line.choice(),
                simulation.order().traffic(),
                line.sweep().seed());
        return simulations.record(
                line.sweep(), load, settings.asOptions(line.sweep().trial(load)), client);
    }

    private Simulation prepare(NewSimulationJson body) {
        if (body.routings().isEmpty()) {
            throw RefusedException.invalid("routings is missing.");
        }
        return simulations.prepare(new Simulation.Order(
                body.scene().request(),
                body.routings().stream().distinct().toList(),
                body.traffic(),
                body.loads() == null ? OfferedLoads.AUTOMATIC : OfferedLoads.parse(String.join(",", body.loads())),
                body.scene().packetFlits(body.packetFlits()),
                body.warmUp(),
                body.cycles()));
    }
}
