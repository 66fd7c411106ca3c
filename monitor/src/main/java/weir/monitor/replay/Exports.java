package weir.monitor.replay;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Sweep;
import weir.formats.trace.TraceHeader;
import weir.formats.trace.TraceWriter;
import weir.monitor.FabricStatus;
import weir.monitor.TimeRange;
import weir.monitor.history.FaultHistory;
import weir.monitor.history.History;
import weir.monitor.limits.ConcurrencyLimit;
import weir.monitor.limits.WatchedOutput;
import weir.monitor.settings.FileSettings;
import weir.store.SlotSample;

/** Writes stored periods as traces: every sweep, raw and unthinned, one in memory at a time. */
public final class Exports {
    /** Each holds a connection to the database for as long as its reader takes. */
    private static final ConcurrencyLimit.Limit LIMIT =
            new ConcurrencyLimit.Limit(2, 0, Duration.ZERO, Duration.ofHours(1));

    private static final Duration STANDSTILL = Duration.ofMinutes(1);

    private final History history;
    private final FaultHistory faults;
    private final ConcurrencyLimit turns = new ConcurrencyLimit("exports", LIMIT);

    public Exports(History history, FaultHistory faults) {
        this.history = history;
        this.faults = faults;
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
        List<Message.SweepEnd> last = history.lastIn(fabric, range);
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
            FabricSettings settings = history.settings(fabric);
            SlotSample slots = history.everySlot(fabric, range);
            List<Long> times = slots.startNanos();
            FileSettings known = new FileSettings(
                    // An unknown mode is written too, or files would be taken to route statically.
                    settings.withRouting(settings.mode(), settings.waitBytes()),
                    faults.during(
                            fabric, settings, provenance, new TimeRange(times.get(0), times.get(times.size() - 1))));
            TraceWriter trace = new TraceWriter(
                    out,
                    new TraceHeader(fabric, "Export of " + fabric, known.toHeader()),
                    new Origin("export", last.get(0).origin().source(), provenance),
                    settings.mode());
            history.replay(fabric, slots, provenance, sweep -> append(trace, sweep));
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
