package weir.monitor.live;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.frame.Frame;
import weir.analytics.health.Fault;
import weir.analytics.health.HealthWatch;
import weir.analytics.load.FrameTotal;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.LiveAnalysis;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.SweepAssembler;
import weir.formats.envelope.SweepAssembler.Assembled;
import weir.monitor.FabricStatus;
import weir.monitor.history.FaultHistory;
import weir.monitor.history.History;
import weir.monitor.history.Totals;
import weir.monitor.settings.SettingsRegistry;
import weir.store.StoreException;

/**
 * Follows one fabric: its messages become sweeps, and each sweep a new status. What it must remember, it takes from
 * the store: at its first sweep, again when a setting changes, and again later if the store did not answer. One
 * thread feeds it.
 */
final class FabricWatch {
    private static final Logger LOG = LoggerFactory.getLogger(FabricWatch.class);

    private static final long RETRY_NANOS = Duration.ofSeconds(30).toNanos();

    /** What all watches share. */
    record Sources(SettingsRegistry settings, History history, FaultHistory faults, Totals totals) {}

    private final FabricId id;
    private final Sources sources;
    private final Supplier<Executor> estimates;
    private final Consumer<FabricStatus> onStatus;
    private final SweepAssembler assembler;
    private final Backlog backlog;
    private @Nullable Assembled latest;
    private @Nullable Memory memory;

    /** @param failedNanos the sweep at which the store last failed to give the past; null once it has given it */
    private record Memory(
            FabricSettings settings,
            Provenance provenance,
            HealthWatch health,
            LiveAnalysis analysis,
            @Nullable Long failedNanos) {
        boolean suits(FabricSettings now, Provenance kind) {
            return provenance == kind
                    && settings.waitUnit().equals(now.waitUnit())
                    && (settings.equals(now) || settings.ofHealth().equals(now.ofHealth()));
        }
    }

    /** @param estimates gives what runs the estimates of demand */
    FabricWatch(
            FabricId id,
            Sources sources,
            Executor analyser,
            Executor recordings,
            Supplier<Executor> estimates,
            Consumer<FabricStatus> onStatus) {
        this.id = id;
        this.sources = sources;
        this.estimates = estimates;
        this.onStatus = onStatus;
        backlog = new Backlog(id, analyser, recordings, this::analyse);
        assembler = new SweepAssembler(version -> sources.history().document(id, version), backlog::add);
    }

    Duration lag() {
        return backlog.lag();
    }

    /** Returns once the slots closed so far have been analysed. */
    void catchUp() {
        backlog.workOff();
    }

    void accept(Message message) {
        assembler.accept(message, System.nanoTime());
    }

    void closeOverdueSlots() {
        assembler.expire(System.nanoTime());
    }

    /** Analyses a whole sweep at once. */
    void accept(Sweep sweep, List<Message.SweepEnd> sweepEnds) {
        backlog.addAndWait(new Assembled(sweep, sweepEnds, true));
    }

    /** Analyses the latest sweep again, by the settings as they are now. */
    synchronized void refresh() {
        memory = null;
        if (latest != null) {
            analyse(latest, false);
        }
    }

    private synchronized void analyse(Assembled assembled, boolean overtaken) {
        Sweep sweep = assembled.sweep();
        // A slot that closed at its deadline may lack every end, and with them the word on who swept.
        List<Message.SweepEnd> ends = assembled.ends().isEmpty() && latest != null ? latest.ends() : assembled.ends();
        if (ends.isEmpty()) {
            return;
        }
        latest = new Assembled(sweep, ends, assembled.complete());
        FabricSettings settings = sources.settings().hear(id, ends, sweep.state());
        Provenance provenance = FabricStatus.provenanceOf(ends);
        if (memory == null || !memory.suits(settings, provenance)) {
            memory = recall(settings, provenance, sweep.slot().startNanos());
        } else if (memory.failedNanos() != null
                && Math.abs(sweep.slot().startNanos() - memory.failedNanos()) >= RETRY_NANOS) {
            memory = recallHealth(memory, sweep.slot().startNanos());
        }
        memory.health().accept(sweep);
        List<Fault> faults = memory.health().current();
        Frame frame = memory.analysis().accept(sweep).orElse(null);
        // Stored, faults found without the past would hide those before them. They are found again from the sweeps.
        if (memory.failedNanos() == null) {
            sources.faults().accept(id, settings, sweep.slot(), FabricStatus.isRecording(ends), faults);
            sources.faults().signals().accept(id, memory.health().pasts().takeChanged());
            sources.faults().cables().accept(id, settings, sweep, frame, faults);
        }
        if (frame != null) {
            sources.totals().accept(id, FrameTotal.of(sweep, frame, settings.waitUnit()));
        }
        if (!overtaken) {
            onStatus.accept(
                    FabricStatus.of(sweep, ends, frame, memory.analysis().report(settings, faults)));
        }
    }

    private Memory recall(FabricSettings settings, Provenance provenance, long beforeNanos) {
        LiveAnalysis analysis = new LiveAnalysis(settings, provenance, estimates.get());
        History history = sources.history();
        try {
            history.replayTraffic(id, history.leadingTo(id, beforeNanos - 1), provenance, analysis::accept);
            return new Memory(
                    settings,
                    provenance,
                    sources.faults().healthBefore(id, settings, provenance, beforeNanos),
                    analysis,
                    null);
        } catch (StoreException e) {
            LOG.warn("Fabric {} is watched without its past: {}", id, e.getMessage());
            HealthWatch health = new HealthWatch(
                    settings.health(),
                    List.of(),
                    () -> sources.faults().cables().marks(id));
            return new Memory(settings, provenance, health, analysis, beforeNanos);
        }
    }

    /** The traffic seen meanwhile is newer than what was missed, so only health's past is fetched. */
    private Memory recallHealth(Memory lacking, long beforeNanos) {
        FabricSettings settings = lacking.settings();
        try {
            HealthWatch health = sources.faults().healthBefore(id, settings, lacking.provenance(), beforeNanos);
            LOG.info("Fabric {} has its past faults again.", id);
            return new Memory(settings, lacking.provenance(), health, lacking.analysis(), null);
        } catch (StoreException e) {
            return new Memory(settings, lacking.provenance(), lacking.health(), lacking.analysis(), beforeNanos);
        }
    }
}
