package weir.monitor;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.frame.Frame;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Slot;
import weir.ingest.Recordings;

/**
 * A fabric as of its latest sweep. Immutable.
 *
 * @param ends how each collector ended that sweep
 * @param frame the latest, or the mean over {@code whole}; null until two sweeps are in
 * @param whole from the first sweep to the last of a recording that has ended; else null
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
        List<Finding> findings,
        @Nullable TimeRange whole) {
    public static final String REPLAY_SOURCE = Recordings.REPLAY_SOURCE;
    public static final String UPLOAD_SOURCE = Recordings.UPLOAD_SOURCE;

    /** A fabric of which more sweeps may come. */
    public FabricStatus(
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
        this(id, slot, ends, routingMode, state, portsRead, problems, frame, report, findings, null);
    }

    public static Provenance provenanceOf(List<Message.SweepEnd> ends) {
        return ends.stream().anyMatch(end -> end.origin().provenance() == Provenance.SIMULATED)
                ? Provenance.SIMULATED
                : Provenance.MEASURED;
    }

    /** With one more finding, at the front. */
    public FabricStatus with(Finding finding) {
        List<Finding> all = Stream.concat(Stream.of(finding), findings.stream()).toList();
        return new FabricStatus(id, slot, ends, routingMode, state, portsRead, problems, frame, report, all, whole);
    }

    /** A recording that has ended has no present, so the report on all its sweeps takes the place of the latest. */
    public FabricStatus ended(TimeRange all, Report onAll) {
        Frame mean = frame == null ? null : onAll.diagnosis().mean();
        return new FabricStatus(
                id, slot, ends, routingMode, state, portsRead, problems, mean, onAll, onAll.findings(), all);
    }

    /** Whether its sweeps come from a trace or an upload, so that their times say nothing of the present. */
    public boolean isRecording() {
        return isRecording(ends);
    }

    public static boolean isRecording(List<Message.SweepEnd> ends) {
        List<String> sources = sourcesOf(ends);
        return sources.equals(List.of(REPLAY_SOURCE)) || sources.equals(List.of(UPLOAD_SOURCE));
    }

    public Provenance provenance() {
        return provenanceOf(ends);
    }

    public List<String> sources() {
        return sourcesOf(ends);
    }

    private static List<String> sourcesOf(List<Message.SweepEnd> ends) {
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
