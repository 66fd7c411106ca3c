package weir.server;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponseBuilder;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;
import weir.analytics.Wording;
import weir.monitor.pipeline.Pipeline;
import weir.monitor.pipeline.PipelineReport;
import weir.monitor.pipeline.PipelineStage;

/** The health checks need no login, so they give states and counts, and never a name, an address or a cause. */
@Singleton
public final class PipelineHealth {
    @Produces
    @Singleton
    @Liveness
    HealthCheck threads(Pipeline pipeline) {
        return () ->
                HealthCheckResponse.named("threads").status(pipeline.isAlive()).build();
    }

    @Produces
    @Singleton
    @Readiness
    HealthCheck stages(Pipeline pipeline) {
        return () -> {
            PipelineReport report = pipeline.report();
            HealthCheckResponseBuilder response = HealthCheckResponse.named("pipeline");
            for (PipelineStage stage : PipelineStage.values()) {
                response.withData(Wording.word(stage), Wording.word(report.state(stage)));
            }
            return response.status(report.isReady()).build();
        };
    }
}
