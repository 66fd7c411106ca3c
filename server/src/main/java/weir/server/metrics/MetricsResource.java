package weir.server.metrics;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import org.eclipse.microprofile.openapi.annotations.Operation;
import weir.fabric.Nanos;
import weir.monitor.pipeline.Pipeline;
import weir.monitor.query.Queries;
import weir.monitor.serve.Housekeeping;

/** What Prometheus scrapes. It answers also while the database is away. */
@Path("/metrics")
public class MetricsResource {
    private final Queries queries;
    private final Pipeline pipeline;
    private final Housekeeping housekeeping;

    MetricsResource(Queries queries, Pipeline pipeline, Housekeeping housekeeping) {
        this.queries = queries;
        this.pipeline = pipeline;
        this.housekeeping = housekeeping;
    }

    @GET
    @Operation(hidden = true)
    public Response metrics() throws IOException {
        String text = Metrics.of(queries.standings(), pipeline.writerStatus().orElse(null), Nanos.now())
                + PipelineMetrics.of(pipeline.report())
                + StorageMetrics.of(housekeeping.diskUse());
        return Response.ok(text, PrometheusTextFormatWriter.CONTENT_TYPE).build();
    }
}
