package weir.server.api;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.time.Instant;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.json.accounts.JobListJson;
import weir.monitor.TimeRange;
import weir.monitor.accounts.JobAccounts;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;
import weir.store.JobAccountTable;

/** The accounts of a fabric's jobs, which outlive the sweeps. */
@Path("/api/v1/fabrics")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Links, nodes and jobs")
@Limited(RequestClass.ACCOUNT)
public class JobListResource {
    private final JobAccounts accounts;

    JobListResource(JobAccounts accounts) {
        this.accounts = accounts;
    }

    @GET
    @Path("{id}/jobs")
    @Operation(
            summary = "The accounts of jobs, running or ended",
            description = "Each has the figures of its whole run.")
    public JobListJson jobAccounts(
            @PathParam("id") FabricId id,
            @QueryParam("user") @Nullable String user,
            @QueryParam("account") @Nullable String account,
            @QueryParam("q") @Parameter(description = "A part of the id, name, user or account") @Nullable String text,
            @QueryParam("from") @Parameter(description = "Only runs that lasted to this time") @Nullable Instant from,
            @QueryParam("to") @Parameter(description = "Only runs that had begun by this time") @Nullable Instant to,
            @QueryParam("sort") @Parameter(description = "By default `loss`") JobAccountTable.@Nullable JobOrder sort,
            @QueryParam("limit") @DefaultValue("50") @Schema(minimum = "1", maximum = "1000") int limit) {
        TimeRange period = JobResource.range(from, to);
        return JobListJson.of(accounts.list(
                id,
                new JobAccountTable.JobFilter(period.fromNanos(), period.toNanos(), user, account, text),
                Objects.requireNonNullElse(sort, JobAccountTable.JobOrder.LOSS),
                limit));
    }
}
