package weir.monitor.replay;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Sweep;
import weir.formats.trace.TraceHeader;
import weir.formats.trace.TraceWriter;
import weir.monitor.FabricStatus;
import weir.monitor.Interpretation;
import weir.monitor.RefusedException;
import weir.monitor.TimeRange;
import weir.monitor.history.History;
import weir.monitor.limits.ConcurrencyLimit;
import weir.monitor.limits.WatchedOutput;

/** Writes stored periods as traces: every sweep, raw and unthinned, one in memory at a time. */
public final class Exports {
    /** Each holds a connection to the database for as long as its reader takes. */
    private static final ConcurrencyLimit.Limit LIMIT =
            new ConcurrencyLimit.Limit(2, 0, Duration.ZERO, Duration.ofHours(1));

    private static final Duration STANDSTILL = Duration.ofMinutes(1);

    private final History history;
    private final Interpretation interpretation;
    private final ConcurrencyLimit turns = new ConcurrencyLimit("exports", LIMIT);

    public Exports(History history, Interpretation interpretation) {
        this.history = history;
        this.interpretation = interpretation;
    }

    /** A period that is known to have sweeps. */
    public interface Export {
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Starts with the sweep at or before the period's start, as every question about the period does. A trace is either
     * simulated or measured, so of a period with both, the kind that came last is taken.
     */
    public Export of(FabricId fabric, TimeRange range) {
        List<Message.SweepEnd> last = history.lastEnds(fabric, range.toNanos());
        if (last.isEmpty() || last.get(0).slot().endNanos() <= range.fromNanos()) {
            throw RefusedException.notFound("Fabric " + fabric + " has no sweep in that period.");
        }
        turns.requireRoom();
        return out -> {
            WatchedOutput watched = new WatchedOutput(out, STANDSTILL);
            turns.run(watched, () -> {
                write(fabric, range, last, watched);
                return true;
            });
        };
    }

    private void write(FabricId fabric, TimeRange range, List<Message.SweepEnd> last, OutputStream out)
            throws IOException {
        try {
            Provenance provenance = FabricStatus.provenanceOf(last);
            TraceWriter trace = new TraceWriter(
                    out,
                    new TraceHeader(fabric, "Export of " + fabric, Map.of()),
                    new Origin("export", last.get(0).origin().source(), provenance),
                    interpretation.routingMode(last));
            history.everySweep(fabric, range, (sweep, ends) -> {
                if (FabricStatus.provenanceOf(ends) == provenance) {
                    append(trace, sweep);
                }
            });
            trace.finish();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private static void append(TraceWriter trace, Sweep sweep) {
        try {
            trace.write(sweep);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
