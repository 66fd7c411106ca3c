package weir.monitor;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.analytics.Diagnosis;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.health.HealthWatch;
import weir.analytics.load.FrameTotal;
import weir.fabric.FabricId;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Sweep;
import weir.formats.envelope.SweepAssembler;
import weir.formats.envelope.SweepAssembler.Assembled;
import weir.store.Store;

/** Follows one fabric: its messages become sweeps, and each sweep a new status. One thread feeds it. */
final class FabricWatch {
    private final FabricId id;
    private final Interpretation interpretation;
    private final Consumer<FabricStatus> onStatus;
    private final Consumer<FrameTotal> onTotal;
    private final SweepAssembler assembler;
    private final HealthWatch health;
    private final LiveDiagnosis diagnosis;
    private List<Message.SweepEnd> ends = List.of();
    private @Nullable Framer framer;

    FabricWatch(
            FabricId id,
            Store store,
            Interpretation interpretation,
            Executor background,
            Consumer<FrameTotal> onTotal,
            Consumer<FabricStatus> onStatus) {
        this.id = id;
        this.interpretation = interpretation;
        this.onTotal = onTotal;
        this.onStatus = onStatus;
        health = new HealthWatch(interpretation.health());
        diagnosis = new LiveDiagnosis(interpretation.hostRule(), background);
        assembler = new SweepAssembler(
                version -> store.document(id, version),
                (Assembled assembled) -> accept(assembled.sweep(), assembled.ends()));
    }

    void accept(Message message) {
        assembler.accept(message, System.nanoTime());
    }

    void closeOverdueSlots() {
        assembler.expire(System.nanoTime());
    }

    void accept(Sweep sweep, List<Message.SweepEnd> sweepEnds) {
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
        Diagnosis diagnosed = diagnosis.next(frame != null ? frame : Frame.unknown(sweep), mode);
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
