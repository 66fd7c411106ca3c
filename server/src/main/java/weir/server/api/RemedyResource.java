package weir.server.api;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.advisor.AdviceException;
import weir.advisor.remedies.WhatIf;
import weir.analytics.report.Report;
import weir.fabric.PortId;
import weir.json.advice.RemediesJson;
import weir.json.advice.WhatIfJson;
import weir.monitor.RefusedException;
import weir.monitor.serve.Monitor;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** What an operator can do now without loading tables, and what a failure would cost. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Remedies")
@Limited(RequestClass.FORECAST)
public class RemedyResource {
    private final Monitor monitor;

    /** Each remedy costs a prediction, so all who ask during one sweep share one answer. It goes with its report. */
    private final LoadingCache<Report, RemediesJson> remedies;

    RemedyResource(Monitor monitor) {
        this.monitor = monitor;
        remedies = Caffeine.newBuilder()
                .weakKeys()
                .build(report ->
                        RemediesJson.of(report, monitor.interpretation().hostRule()));
    }

    @GET
    @Path("{id}/remedies")
    @Operation(summary = "Links to take out, hosts to drain and jobs to move, and the repairs that would gain most")
    public RemediesJson remedies(@PathParam("id") String id) {
        return remedies.get(Parameters.fabric(monitor, id).report());
    }

    @GET
    @Path("{id}/what-if")
    @Operation(summary = "What the loss of the cable at a port would do, or without a port that of the whole switch")
    public WhatIfJson whatIf(
            @PathParam("id") String id,
            @QueryParam("guid") @Nullable String guid,
            @QueryParam("port") @Nullable String port) {
        if (guid == null) {
            throw RefusedException.invalid("guid must name a switch, or with port one end of a cable.");
        }
        PortId lost = Parameters.port(guid, port == null || port.isEmpty() ? "0" : port);
        Report report = Parameters.fabric(monitor, id).report();
        try {
            return WhatIfJson.of(
                    WhatIf.of(report.diagnosis(), monitor.interpretation().hostRule(), lost));
        } catch (AdviceException e) {
            throw RefusedException.notFound(String.valueOf(e.getMessage()));
        }
    }
}
