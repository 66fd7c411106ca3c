package weir.ingest.diagnostics;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.ingest.Daemons;
import weir.ingest.amended.AmendedSource;

/** Adds signals and serials to another source's sweeps. They are read in the background, and never delay a sweep. */
public final class SourceWithDiagnostics implements AmendedSource {

    private static final Duration AGEING = Duration.ofMinutes(1);

    private final Source inner;
    private final FollowedDiagnostics followed;
    private final ExecutorService readers = Executors.newCachedThreadPool(Daemons.named("weir-diagnostics"));
    private final ScheduledExecutorService joiner =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("weir-diagnostics-join"));

    private record Joined(Diagnostics own, FollowedDiagnostics.Current followed, Diagnostics all) {}

    private volatile Joined joined = new Joined(Diagnostics.NONE, FollowedDiagnostics.Current.NONE, Diagnostics.NONE);

    /** Null until the first sweep, before which no file can be tied to its port. */
    private volatile @Nullable FabricState last;

    @SuppressWarnings("FutureReturnValueIgnored") // Joining throws nothing.
    public SourceWithDiagnostics(Source inner, FollowedDiagnostics followed) {
        this.inner = inner;
        this.followed = followed;
        followed.origins().forEach(origin -> readers.execute(() -> follow(origin)));
        joiner.scheduleWithFixedDelay(this::join, AGEING.toNanos(), AGEING.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public Source source() {
        return inner;
    }

    @Override
    public Sweep amend(Sweep sweep) {
        FabricState state = sweep.state();
        FabricState before = last;
        last = state;
        if (before == null
                || !before.topology().equals(state.topology())
                || !before.diagnostics().equals(state.diagnostics())) {
            long nanos = sweep.slot().startNanos();
            joiner.execute(() -> {
                followed.see(state.topology(), nanos);
                join();
            });
        }
        Joined now = joined;
        return sweep.with(now.all().byPort().isEmpty() ? state : state.with(now.all()))
                .withMoreProblems(now.followed().problems());
    }

    private void follow(DiagnosticsOrigin origin) {
        try {
            while (true) {
                followed.poll(origin, Nanos.now());
                joiner.execute(this::join);
                Thread.sleep(origin.pause().toMillis());
            }
        } catch (InterruptedException | RejectedExecutionException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void join() {
        FabricState state = last;
        if (state != null) {
            FollowedDiagnostics.Current current = followed.current(Nanos.now());
            Joined before = joined;
            boolean same = before.own().equals(state.diagnostics())
                    && before.followed().diagnostics().equals(current.diagnostics());
            joined = new Joined(
                    state.diagnostics(),
                    current,
                    same ? before.all() : state.diagnostics().with(current.diagnostics()));
        }
    }

    @Override
    public void close() {
        readers.shutdownNow();
        joiner.shutdownNow();
        inner.close();
    }
}
