package weir.server.api;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.json.operation.PipelineJson;
import weir.monitor.serve.Monitor;

/** Weir's own health. */
@Path("/api/v1/pipeline")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Pipeline")
public class PipelineResource {
    private final Monitor monitor;

    PipelineResource(Monitor monitor) {
        this.monitor = monitor;
    }

    @GET
    @Operation(
            summary = "Which stage is behind, by how much, and what to do",
            description = "It answers from memory, also while Kafka or the database hangs.")
    public PipelineJson pipeline() {
        return PipelineJson.of(monitor.pipeline().report(), monitor.diskUse());
    }
}
