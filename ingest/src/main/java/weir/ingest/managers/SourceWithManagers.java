package weir.ingest.managers;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.management.Management;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.NoNewSampleException;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.ingest.Daemons;
import weir.ingest.amended.AmendedSource;

/**
 * Adds the subnet managers to another source's sweeps. They are asked in the background from the first sweep on, so
 * one that hangs never delays a sweep. A sweep that fails still tells of them, since their death may be its cause.
 */
public final class SourceWithManagers implements AmendedSource {
    private static final Logger LOG = LoggerFactory.getLogger(SourceWithManagers.class);
    private static final Duration PAUSE = Duration.ofSeconds(5);

    private final Source inner;
    private final ManagerPoll poll;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("weir-managers"));
    private boolean started;

    public SourceWithManagers(Source inner, ManagerPoll poll) {
        this.inner = inner;
        this.poll = poll;
    }

    @Override
    public Source source() {
        return inner;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A poll keeps its own failures.
    public Sweep sweep(Slot slot, Supplier<ReadTime> clock) throws SourceException, InterruptedException {
        if (!started && !thread.isShutdown()) {
            started = true;
            thread.scheduleWithFixedDelay(() -> poll(clock.get()), 0, PAUSE.toMillis(), TimeUnit.MILLISECONDS);
        }
        try {
            return amend(inner.sweep(slot, clock));
        } catch (NoNewSampleException e) {
            throw e;
        } catch (SourceException e) {
            Sweep failed = new Sweep(
                    slot,
                    FabricState.UNKNOWN.with(poll.current()),
                    Readings.EMPTY,
                    List.of(String.valueOf(e.getMessage())));
            if (failed.state().equals(FabricState.UNKNOWN)) {
                throw e;
            }
            return failed;
        }
    }

    @Override
    public Sweep amend(Sweep sweep) {
        Management management = poll.current();
        return sweep.with(sweep.state().with(management.or(sweep.state().management())))
                .withMoreProblems(Stream.ofNullable(management.problem()).toList());
    }

    @Override
    public void close() {
        thread.shutdownNow();
        poll.close();
        inner.close();
    }

    private void poll(ReadTime now) {
        try {
            poll.poll(now);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.error("Asking the subnet managers failed", e);
        }
    }
}
