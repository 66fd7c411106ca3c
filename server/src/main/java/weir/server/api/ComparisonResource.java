package weir.server.api;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Duration;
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
import weir.monitor.FabricStatus;
import weir.monitor.Interpretation;
import weir.monitor.TimeRange;
import weir.monitor.history.History;
import weir.monitor.live.LiveFabrics;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** Two stored fabrics, or two periods of one, side by side. */
@Path("/api/v1/comparison")
@Tag(name = "Fabrics")
@Limited(RequestClass.PERIOD)
public class ComparisonResource {
    private static final Duration DEFAULT_PERIOD = Duration.ofHours(1);

    private record Side(Run run, ComparisonJson.Source source) {}

    private final LiveFabrics live;
    private final History history;
    private final Interpretation interpretation;

    ComparisonResource(LiveFabrics live, History history, Interpretation interpretation) {
        this.live = live;
        this.history = history;
        this.interpretation = interpretation;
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
        FabricStatus fabric = live.require(id);
        PeriodQuery period = new PeriodQuery();
        period.from = from;
        period.to = to;
        TimeRange range = period.range(fabric, DEFAULT_PERIOD);
        Run.Builder run = new Run.Builder(interpretation.hostRule());
        long thinning = history.frames(fabric.id(), range, run::add);
        return new Side(
                run.build().orElseThrow(() -> History.tooFewSweeps(fabric.id(), range)),
                new ComparisonJson.Source(id.value(), fabric.provenance(), thinning));
    }
}
