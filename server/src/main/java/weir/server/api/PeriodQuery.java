package weir.server.api;

import jakarta.ws.rs.QueryParam;
import java.time.Duration;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.fabric.Nanos;
import weir.monitor.FabricStatus;
import weir.monitor.TimeRange;
import weir.monitor.history.PastReports;

/** The {@code from} and {@code to} that make a question one about the past. */
public class PeriodQuery {
    @QueryParam("from")
    @Parameter(description = "The start of a past period")
    @Nullable
    Instant from;

    @QueryParam("to")
    @Parameter(description = "Its end. The default is the latest sweep")
    @Nullable
    Instant to;

    boolean isLive() {
        return from == null && to == null;
    }

    /** With neither end, all of a recording that has ended. */
    TimeRange range(FabricStatus fabric, Duration defaultLength) {
        TimeRange whole = fabric.whole();
        if (isLive() && whole != null) {
            return whole;
        }
        long end = to == null ? fabric.slot().startNanos() : Nanos.of(to);
        long start = from == null ? end - defaultLength.toNanos() : Nanos.of(from);
        return new TimeRange(start, to == null ? Math.max(start, end) : end);
    }

    /** Without a start, the period begins with the first sweep. */
    TimeRange rangeOrAll(FabricStatus fabric) {
        TimeRange given = range(fabric, Duration.ZERO);
        return from == null ? new TimeRange(Long.MIN_VALUE, given.toNanos()) : given;
    }

    /** The standing frame, or the mean over the period. With only an end, the period is one sweep long. */
    Frame frame(PastReports past, FabricStatus fabric) {
        return isLive()
                ? fabric.requireFrame()
                : past.mean(fabric, range(fabric, Duration.ofNanos(fabric.slot().lengthNanos())));
    }
}
