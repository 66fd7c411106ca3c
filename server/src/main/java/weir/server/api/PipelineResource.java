package weir.server.api;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.json.operation.PipelineJson;
import weir.monitor.pipeline.Pipeline;
import weir.monitor.serve.Housekeeping;

/** Weir's own health. */
@Path("/api/v1/pipeline")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Pipeline")
public class PipelineResource {
    private final Pipeline pipeline;
    private final Housekeeping housekeeping;

    PipelineResource(Pipeline pipeline, Housekeeping housekeeping) {
        this.pipeline = pipeline;
        this.housekeeping = housekeeping;
    }

    @GET
    @Operation(
            summary = "Which stage is behind, by how much, and what to do",
            description = "It answers from memory, also while Kafka or the database hangs.")
    public PipelineJson pipeline() {
        return PipelineJson.of(pipeline.report(), housekeeping.diskUse());
    }
}
