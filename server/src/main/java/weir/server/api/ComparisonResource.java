package weir.server.api;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.analytics.comparison.Comparison;
import weir.analytics.comparison.Run;
import weir.fabric.FabricId;
import weir.json.analysis.ComparisonJson;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** Two stored fabrics, or two periods of one, side by side. */
@Path("/api/v1/comparison")
@Tag(name = "Fabrics")
@Limited(RequestClass.PERIOD)
public class ComparisonResource {
    private record Side(Run run, ComparisonJson.Source source) {}

    private final Queries queries;

    ComparisonResource(Queries queries) {
        this.queries = queries;
    }

    @GET
    @Operation(
            summary = "Two runs side by side",
            description = "A period is by default all of a finished replay, or else the last hour. Times are ISO 8601.")
    public ComparisonJson comparison(
            @QueryParam("a") @Parameter(description = "A fabric's id", required = true) FabricId a,
            @QueryParam("b") @Parameter(description = "Another, or the same", required = true) FabricId b,
            @QueryParam("aFrom") @Nullable Instant aFrom,
            @QueryParam("aTo") @Nullable Instant aTo,
            @QueryParam("bFrom") @Nullable Instant bFrom,
            @QueryParam("bTo") @Nullable Instant bTo,
            @QueryParam("limit")
                    @DefaultValue("" + ComparisonJson.DEFAULT_LIMIT)
                    @Parameter(description = "The most links in each list")
                    @Schema(minimum = "1", maximum = "100000")
                    int limit) {
        Side first = side(a, aFrom, aTo);
        Side second = side(b, bFrom, bTo);
        return ComparisonJson.of(Comparison.of(first.run(), second.run()), first.source(), second.source(), limit);
    }

    private Side side(FabricId id, @Nullable Instant from, @Nullable Instant to) {
        FabricQuery query = queries.about(id, from, to);
        Run.Builder run = new Run.Builder(query.settings().hostRule());
        long thinning = query.frames(frame -> run.add(frame.mean()));
        return new Side(
                run.build().orElseThrow(),
                new ComparisonJson.Source(id.value(), query.status().provenance(), thinning));
    }
}
