package weir.monitor.live;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.health.HealthWatch;
import weir.analytics.load.FrameTotal;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.SweepAssembler;
import weir.formats.envelope.SweepAssembler.Assembled;
import weir.monitor.FabricStatus;
import weir.monitor.Interpretation;
import weir.store.Store;

/** Follows one fabric: its messages become sweeps, and each sweep a new status. One thread feeds it, and its backlog lets one at a time analyse. */
final class FabricWatch {
    private final FabricId id;
    private final Interpretation interpretation;
    private final Consumer<FabricStatus> onStatus;
    private final Consumer<FrameTotal> onTotal;
    private final SweepAssembler assembler;
    private final Backlog backlog;
    private final HealthWatch health;
    private final LiveDiagnosis diagnosis;
    private List<Message.SweepEnd> ends = List.of();
    private @Nullable Framer framer;

    FabricWatch(
            FabricId id,
            Store store,
            Interpretation interpretation,
            Executor analyser,
            Executor background,
            Consumer<FrameTotal> onTotal,
            Consumer<FabricStatus> onStatus) {
        this.id = id;
        this.interpretation = interpretation;
        this.onTotal = onTotal;
        this.onStatus = onStatus;
        health = new HealthWatch(interpretation.health());
        diagnosis = new LiveDiagnosis(interpretation.hostRule(), background);
        backlog = new Backlog(id, analyser, (next, overtaken) -> analyse(next.sweep(), next.ends(), overtaken));
        assembler = new SweepAssembler(version -> store.document(id, version), this::handOn);
    }

    /** A recording waits for its analysis, so that its findings do not depend on the machine's speed. */
    private void handOn(Assembled assembled) {
        if (FabricStatus.isRecording(assembled.ends())) {
            backlog.addAndWait(assembled);
        } else {
            backlog.add(assembled);
        }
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

    private void analyse(Sweep sweep, List<Message.SweepEnd> sweepEnds, boolean overtaken) {
        // A slot that closed at its deadline may lack every end, and with them the word on who swept.
        ends = sweepEnds.isEmpty() ? ends : sweepEnds;
        if (ends.isEmpty()) {
            return;
        }
        if (framer == null) {
            framer = interpretation.framer(FabricStatus.provenanceOf(ends));
        }
        Frame frame = framer.next(sweep).orElse(null);
        if (frame != null) {
            onTotal.accept(FrameTotal.of(sweep, frame, framer.waitBytes()));
        }
        RoutingMode mode = interpretation.routingMode(ends);
        health.accept(sweep);
        Frame latest = frame != null ? frame : Frame.unknown(sweep);
        if (overtaken) {
            diagnosis.remember(latest);
            return;
        }
        Diagnosis diagnosed = diagnosis.next(latest, mode);
        Report report =
                new Report(FabricStatus.provenanceOf(ends), mode, diagnosis.frames(), diagnosed, health.current());
        onStatus.accept(new FabricStatus(
                id,
                sweep.slot(),
                ends,
                mode,
                sweep.state(),
                sweep.readings().size(),
                sweep.problems(),
                frame,
                report,
                report.findings()));
    }
}
