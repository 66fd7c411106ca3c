package weir.server.api;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import weir.advisor.AdviceException;
import weir.advisor.remedies.WhatIf;
import weir.analytics.cables.CableRecord;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.json.advice.RemediesJson;
import weir.json.advice.WhatIfJson;
import weir.monitor.RefusedException;
import weir.monitor.advice.GivenDemands;
import weir.monitor.hosts.FabricHosts;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** What an operator can do now without loading tables, and what a failure would cost. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Remedies")
@Limited(RequestClass.FORECAST)
public class RemedyResource {

    /** Each remedy costs a prediction, so all who ask during one sweep share one answer. It goes with its report. */
    private final Cache<Report, Answer> remedies =
            Caffeine.newBuilder().weakKeys().build();

    /** @param cables the records that it went by, which an operator may change between two sweeps */
    private record Answer(List<CableRecord> cables, RemediesJson json) {}

    private final Queries queries;
    private final FabricHosts hosts;
    private final GivenDemands demands;

    RemedyResource(Queries queries, FabricHosts hosts, GivenDemands demands) {
        this.hosts = hosts;
        this.queries = queries;
        this.demands = demands;
    }

    @GET
    @Path("{id}/remedies")
    @Operation(summary = "Links to take out, hosts to drain and jobs to move, and the repairs that would gain most")
    public RemediesJson remedies(@PathParam("id") FabricId id, @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        List<CableRecord> cables = hosts.records(id, period.to);
        Answer answer = remedies.asMap()
                .compute(
                        query.report(),
                        (report, known) -> known != null && known.cables().equals(cables)
                                ? known
                                : new Answer(cables, RemediesJson.of(demands.applyTo(query.status(), report), cables)));
        return Objects.requireNonNull(answer).json();
    }

    @GET
    @Path("{id}/what-if")
    @Operation(summary = "What the loss of the cable at a port would do, or without a port that of the whole switch")
    public WhatIfJson whatIf(
            @PathParam("id") FabricId id,
            @QueryParam("guid") @Parameter(description = "A switch, or one end of a cable", required = true) Guid guid,
            @QueryParam("port") @DefaultValue("0") @Schema(minimum = "0", maximum = "" + PortId.MAX_PORT) int port,
            @BeanParam PeriodQuery period) {
        FabricQuery query = period.of(id, queries);
        Report report = demands.applyTo(query.status(), query.report());
        try {
            return WhatIfJson.of(WhatIf.of(
                    report.diagnosis(), report.routingMode(), report.settings().hostRule(), new PortId(guid, port)));
        } catch (AdviceException e) {
            throw RefusedException.notFound(String.valueOf(e.getMessage()));
        }
    }
}
