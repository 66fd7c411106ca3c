package weir.monitor;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.frame.Frame;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Slot;

/**
 * A fabric as of its latest sweep. Immutable.
 *
 * @param ends how each collector ended that sweep
 * @param frame null until two sweeps are in
 */
public record FabricStatus(
        FabricId id,
        Slot slot,
        List<Message.SweepEnd> ends,
        RoutingMode routingMode,
        FabricState state,
        int portsRead,
        List<String> problems,
        @Nullable Frame frame,
        Report report,
        List<Finding> findings) {
    public static final String REPLAY_SOURCE = "replay";
    public static final String UPLOAD_SOURCE = "upload";

    public static Provenance provenanceOf(List<Message.SweepEnd> ends) {
        return ends.stream().anyMatch(end -> end.origin().provenance() == Provenance.SIMULATED)
                ? Provenance.SIMULATED
                : Provenance.MEASURED;
    }

    /** With one more finding, at the front. */
    public FabricStatus with(Finding finding) {
        List<Finding> all = Stream.concat(Stream.of(finding), findings.stream()).toList();
        return new FabricStatus(id, slot, ends, routingMode, state, portsRead, problems, frame, report, all);
    }

    /** With another report, and its findings. */
    public FabricStatus with(Report other) {
        return new FabricStatus(
                id, slot, ends, routingMode, state, portsRead, problems, frame, other, other.findings());
    }

    /** Whether its sweeps come from a trace or an upload, so that their times say nothing of the present. */
    public boolean isRecording() {
        return sources().equals(List.of(REPLAY_SOURCE)) || sources().equals(List.of(UPLOAD_SOURCE));
    }

    public Provenance provenance() {
        return provenanceOf(ends);
    }

    public List<String> sources() {
        return ends.stream()
                .map(end -> end.origin().source())
                .distinct()
                .sorted()
                .toList();
    }

    public Frame requireFrame() {
        if (frame == null) {
            throw RefusedException.notFound("Fabric " + id + " has had one sweep so far. Rates need two.");
        }
        return frame;
    }
}
