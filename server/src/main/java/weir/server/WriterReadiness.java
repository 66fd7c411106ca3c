package weir.server;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Readiness;
import weir.ingest.StoreWriter;
import weir.monitor.pipeline.Pipeline;

/** Weir is ready while sweeps get from Kafka into the database. */
@Readiness
@Singleton
public final class WriterReadiness implements HealthCheck {
    private final Pipeline pipeline;

    WriterReadiness(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    @Override
    public HealthCheckResponse call() {
        StoreWriter.Status status = pipeline.writerStatus().orElse(null);
        if (status == null) {
            return HealthCheckResponse.up("writer");
        }
        HealthCheckResponseBuilder response = HealthCheckResponse.named("writer")
                .withData("written", status.written())
                .withData("setAside", status.setAside());
        status.lag().ifPresent(lag -> response.withData("lag", lag));
        return response.status(!status.failing()).build();
    }
}
