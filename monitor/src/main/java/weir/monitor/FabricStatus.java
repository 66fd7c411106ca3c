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
import weir.fabric.sweep.Sweep;
import weir.ingest.Recordings;

/**
 * A fabric as of its latest sweep. Immutable.
 *
 * @param ends how each collector ended that sweep
 * @param frame the latest; null until two sweeps are in
 * @param report on that moment. Once a recording has ended, only {@code Queries} has the report that counts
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

    public static FabricStatus of(Sweep sweep, List<Message.SweepEnd> ends, @Nullable Frame frame, Report report) {
        return new FabricStatus(
                ends.get(0).fabric(),
                sweep.slot(),
                ends,
                report.routingMode(),
                sweep.state(),
                sweep.readings().size(),
                sweep.problems(),
                frame,
                report,
                report.findings(),
                null);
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

    public FabricStatus withFrame(@Nullable Frame other) {
        return new FabricStatus(
                id, slot, ends, routingMode, state, portsRead, problems, other, report, findings, whole);
    }

    /** A recording that has ended has no present, so questions are about all its sweeps. */
    public FabricStatus ended(@Nullable TimeRange all) {
        return new FabricStatus(id, slot, ends, routingMode, state, portsRead, problems, frame, report, findings, all);
    }

    /** Whether its sweeps come from a trace or an upload, so that their times say nothing of the present. */
    public boolean isRecording() {
        return isRecording(ends);
    }

    /**
     * The fabrics that a question without a name means. A simulated or recorded one may have the names of real hosts,
     * and its hours are not the site's, so it counts only where nothing better does.
     *
     * @throws RefusedException if there are none
     */
    public static List<FabricStatus> nearestToTheSite(List<FabricStatus> all) {
        int nearest = all.stream()
                .mapToInt(FabricStatus::remoteness)
                .min()
                .orElseThrow(() -> RefusedException.notFound("This Weir has no fabric yet: no sweep has arrived."));
        return all.stream().filter(each -> each.remoteness() == nearest).toList();
    }

    private int remoteness() {
        return (isRecording() ? 2 : 0) + (provenance() == Provenance.SIMULATED ? 1 : 0);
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
}
