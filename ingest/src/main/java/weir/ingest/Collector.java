package weir.ingest;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.NoNewSampleException;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.SweepEncoder;

/**
 * Sweeps a source once a slot and sends the result to a sink. A sweep that fails is sent as an end with its problem,
 * and neither that nor a failing sink stops the run. The caller closes the source and the sink.
 */
public final class Collector {
    private static final Logger LOG = LoggerFactory.getLogger(Collector.class);

    /**
     * How one sweep went.
     *
     * @param seconds how long the source took
     * @param problems the source's, and then the sink's
     * @param sent whether the sink accepted it
     */
    public record Report(Slot slot, int ports, double seconds, List<String> problems, boolean sent) {
        public Report {
            problems = List.copyOf(problems);
        }
    }

    private final Source source;
    private final Duration interval;
    private final Sink sink;
    private final Consumer<Report> reports;
    private final SweepEncoder encoder;

    public Collector(
            FabricId fabric,
            String collectorName,
            Source source,
            Duration interval,
            Sink sink,
            Consumer<Report> reports) {
        if (interval.isNegative() || interval.isZero()) {
            throw new IllegalArgumentException("the interval between sweeps must be more than zero");
        }
        this.source = source;
        this.interval = interval;
        this.sink = sink;
        this.reports = reports;
        encoder = new SweepEncoder(
                fabric,
                new Origin(collectorName, source.name(), source.provenance()),
                source.routingMode(),
                source.waitUnitDeclared());
    }

    /**
     * Sweeps at once, and then as each slot begins. A sweep that overruns skips slots, and so does a source without a new sample.
     *
     * @param sweeps how many, failed ones included; {@link Long#MAX_VALUE} runs until the thread is interrupted
     */
    public void run(long sweeps) throws InterruptedException {
        run(sweeps, SlotClock.systemTimer());
    }

    void run(long sweeps, SlotClock.Timer timer) throws InterruptedException {
        SlotClock clock = new SlotClock(interval, timer);
        long done = 0;
        while (done < sweeps) {
            Slot slot = clock.next();
            ReadTime began = timer.now();
            Sweep sweep = sweep(slot, timer);
            if (sweep != null) {
                reports.accept(send(sweep, timer.now().nanosSince(began)));
                done++;
            }
        }
    }

    private @Nullable Sweep sweep(Slot slot, SlotClock.Timer timer) throws InterruptedException {
        String problem;
        try {
            return source.sweep(slot, timer::now);
        } catch (NoNewSampleException e) {
            return null;
        } catch (SourceException e) {
            problem = String.valueOf(e.getMessage());
        } catch (RuntimeException | LinkageError e) {
            LOG.error("The {} source failed", source.name(), e);
            problem = "The " + source.name() + " source failed: " + e;
        }
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return new Sweep(slot, FabricState.UNKNOWN, Readings.EMPTY, List.of(problem));
    }

    private Report send(Sweep sweep, long tookNanos) throws InterruptedException {
        List<String> problems = new ArrayList<>(sweep.problems());
        boolean sent = false;
        try {
            sink.send(encoder.encode(sweep, tookNanos));
            sent = true;
            problems.addAll(sink.problems());
        } catch (IOException e) {
            problems.add(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            LOG.error("Could not send a sweep", e);
            problems.add("Could not send the sweep: " + e);
        } finally {
            if (!sent) {
                encoder.sendFailed();
            }
        }
        return new Report(sweep.slot(), sweep.readings().size(), Nanos.toSeconds(tookNanos), problems, sent);
    }
}
