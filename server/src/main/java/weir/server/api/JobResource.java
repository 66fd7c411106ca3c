package weir.server.api;

import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.json.accounts.JobAnswerJson;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.accounts.JobAccounts;
import weir.monitor.accounts.JobAnswer;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** One job's account, on whichever fabric has it. */
@Path("/api/v1/jobs")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Links, nodes and jobs")
@Limited(RequestClass.ACCOUNT)
public class JobResource {
    private final JobAccounts accounts;

    JobResource(JobAccounts accounts) {
        this.accounts = accounts;
    }

    /** Which run of a job is meant, and how much of it. */
    public static class RunQuery {
        @QueryParam("fabric")
        @Parameter(
                description =
                        "By default whichever has the job: a monitored one before a recording, then the latest run")
        @Nullable
        FabricId fabric;

        @QueryParam("run")
        @Parameter(description = "The `run` of an account. By default the latest")
        @Nullable
        String run;

        @QueryParam("from")
        @Parameter(description = "Only the part of the run from this time")
        @Nullable
        Instant from;

        @QueryParam("to")
        @Parameter(description = "Only the part up to this time")
        @Nullable
        Instant to;

        @QueryParam("wait")
        @DefaultValue("20")
        @Parameter(description = "The most seconds to wait for the job's latest sweeps to be gone through")
        @Schema(minimum = "1", maximum = "50")
        int waitSeconds;

        JobAnswer ask(JobAccounts accounts, String job) {
            if (run != null && !run.matches("\\p{XDigit}{16}")) {
                throw RefusedException.invalid("'run' must be the 16 hexadecimal digits that an account gives.");
            }
            return accounts.answer(
                    new JobAccounts.JobQuestion(
                            job.strip(),
                            fabric,
                            run == null ? null : HexFormat.fromHexDigitsToLong(run),
                            from == null && to == null ? null : range(from, to)),
                    Duration.ofSeconds(waitSeconds));
        }
    }

    @GET
    @Path("{job}")
    @Operation(summary = "A job's account: its verdict, stretch over time, causes and GPU-hours lost")
    public JobAnswerJson jobAccount(@PathParam("job") String job, @BeanParam RunQuery query) {
        return JobAnswerJson.of(query.ask(accounts, job));
    }

    @GET
    @Path("{job}/answer")
    @Produces(MediaType.TEXT_PLAIN)
    @Operation(summary = "Whether the network slowed a job, in five lines of text")
    public String jobAnswer(@PathParam("job") String job, @BeanParam RunQuery query) {
        return String.join("\n", query.ask(accounts, job).lines()) + "\n";
    }

    /** Without a start or an end, it reaches as far as there are accounts. */
    static TimeRange range(@Nullable Instant from, @Nullable Instant to) {
        return new TimeRange(
                from == null ? Long.MIN_VALUE : Nanos.of(from), to == null ? Long.MAX_VALUE : Nanos.of(to));
    }
}
