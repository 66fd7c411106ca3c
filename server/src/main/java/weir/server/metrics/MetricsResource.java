package weir.server.metrics;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import org.eclipse.microprofile.openapi.annotations.Operation;
import weir.fabric.Nanos;
import weir.monitor.serve.Monitor;

/** What Prometheus scrapes. It reads the live statuses, and never the database. */
@Path("/metrics")
public class MetricsResource {
    private final Monitor monitor;

    MetricsResource(Monitor monitor) {
        this.monitor = monitor;
    }

    @GET
    @Operation(hidden = true)
    public Response metrics() throws IOException {
        String text = Metrics.of(monitor.live().all(), monitor.writerStatus().orElse(null), Nanos.now())
                + PipelineMetrics.of(monitor.pipeline().report())
                + StorageMetrics.of(monitor.diskUse());
        return Response.ok(text, PrometheusTextFormatWriter.CONTENT_TYPE).build();
    }
}
