package weir.server.api;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.json.simulation.SimulatorJson;
import weir.monitor.simulation.Simulations;

/** What a form for the simulator needs to know. */
@Path("/api/v1/simulator")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Simulator")
public class SimulatorResource {
    private final Simulations simulations;

    SimulatorResource(Simulations simulations) {
        this.simulations = simulations;
    }

    @GET
    @Operation(summary = "The networks, routings and traffic that can be simulated, with defaults and limits")
    public SimulatorJson simulator() {
        return SimulatorJson.of(simulations.limits());
    }
}
