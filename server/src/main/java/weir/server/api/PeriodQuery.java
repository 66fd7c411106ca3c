package weir.server.api;

import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.monitor.TimeRange;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;

/** The {@code from} and {@code to} that make a question one about the past. */
public class PeriodQuery {
    @QueryParam("from")
    @Parameter(description = "The start of a past period. Without it, the question is about a moment")
    @Nullable
    Instant from;

    @QueryParam("to")
    @Parameter(description = "The period's end, or the moment. The default is the latest sweep")
    @Nullable
    Instant to;

    /** For lists, where an end that is not given is open. */
    TimeRange range() {
        return new TimeRange(
                from == null ? Long.MIN_VALUE : Nanos.of(from), to == null ? Long.MAX_VALUE : Nanos.of(to));
    }

    FabricQuery of(FabricId fabric, Queries queries) {
        return queries.about(fabric, from, to);
    }
}
