package weir.server.api;

import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import weir.analytics.comparison.Comparison;
import weir.analytics.comparison.Run;
import weir.json.analysis.ComparisonJson;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.history.History;
import weir.monitor.serve.Monitor;
import weir.server.limits.Limited;
import weir.server.limits.RequestClass;

/** Two stored fabrics, or two periods of one, side by side. */
@Path("/api/v1/comparison")
@Tag(name = "Fabrics")
@Limited(RequestClass.PERIOD)
public class ComparisonResource {
    private static final Duration DEFAULT_PERIOD = Duration.ofHours(1);
    private static final int MOST_LINKS = 100_000;

    private record Side(Run run, ComparisonJson.Source source) {}

    private final Monitor monitor;

    ComparisonResource(Monitor monitor) {
        this.monitor = monitor;
    }

    @GET
    @Operation(
            summary = "Two runs side by side",
            description = "A period is by default all of a finished replay, or else the last hour. Times are ISO 8601.")
    public ComparisonJson comparison(
            @QueryParam("a") @Parameter(description = "A fabric's id", required = true) @Nullable String a,
            @QueryParam("b") @Parameter(description = "Another, or the same", required = true) @Nullable String b,
            @QueryParam("aFrom") @Nullable String aFrom,
            @QueryParam("aTo") @Nullable String aTo,
            @QueryParam("bFrom") @Nullable String bFrom,
            @QueryParam("bTo") @Nullable String bTo,
            @QueryParam("limit")
                    @DefaultValue("" + ComparisonJson.DEFAULT_LIMIT)
                    @Parameter(description = "The most links in each list")
                    String limit) {
        if (a == null || b == null) {
            throw RefusedException.invalid("Name two fabrics, as a and b.");
        }
        int links = Parameters.number("limit", limit, 1, MOST_LINKS);
        Side first = side(a, aFrom, aTo);
        Side second = side(b, bFrom, bTo);
        return ComparisonJson.of(Comparison.of(first.run(), second.run()), first.source(), second.source(), links);
    }

    private Side side(String id, @Nullable String from, @Nullable String to) {
        FabricStatus fabric = Parameters.fabric(monitor, id);
        PeriodQuery period = new PeriodQuery();
        period.from = from;
        period.to = to;
        TimeRange range = period.range(fabric, DEFAULT_PERIOD);
        Run.Builder run = new Run.Builder(monitor.interpretation().hostRule());
        long thinning = monitor.history().frames(fabric.id(), range, run::add);
        return new Side(
                run.build().orElseThrow(() -> History.tooFewSweeps(fabric.id(), range)),
                new ComparisonJson.Source(id, fabric.provenance(), thinning));
    }
}
