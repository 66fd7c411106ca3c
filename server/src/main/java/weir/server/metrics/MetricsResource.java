package weir.server.metrics;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import org.eclipse.microprofile.openapi.annotations.Operation;
import weir.fabric.Nanos;
import weir.monitor.live.LiveFabrics;
import weir.monitor.pipeline.Pipeline;
import weir.monitor.serve.Housekeeping;

/** What Prometheus scrapes. It reads the live statuses, and never the database. */
@Path("/metrics")
public class MetricsResource {
    private final LiveFabrics live;
    private final Pipeline pipeline;
    private final Housekeeping housekeeping;

    MetricsResource(LiveFabrics live, Pipeline pipeline, Housekeeping housekeeping) {
        this.live = live;
        this.pipeline = pipeline;
        this.housekeeping = housekeeping;
    }

    @GET
    @Operation(hidden = true)
    public Response metrics() throws IOException {
        String text = Metrics.of(live.all(), pipeline.writerStatus().orElse(null), Nanos.now())
                + PipelineMetrics.of(pipeline.report())
                + StorageMetrics.of(housekeeping.diskUse());
        return Response.ok(text, PrometheusTextFormatWriter.CONTENT_TYPE).build();
    }
}
