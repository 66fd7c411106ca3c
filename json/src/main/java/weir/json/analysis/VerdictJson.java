package weir.json.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.health.Fault;
import weir.analytics.verdicts.Outlier;
import weir.analytics.verdicts.Verdict;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.jobs.Job;
import weir.fabric.topology.Topology;
import weir.json.Json;
import weir.json.topology.EndJson;

/**
 * Whether the network slows a job.
 *
 * @param gbps what it sent
 * @param stretch the time that its communication takes, over that time on a free fabric
 * @param communicatingShare the part of its time in which its adapters were busy. How much of that its GPUs wait for
 *     is not known
 * @param heldShare the most of its time that the stretch can have cost it
 * @param mostGpuHoursLost that, over the period and all its GPUs, at one for each adapter unless the scheduler counts them
 * @param heldAt where, worst first
 * @param faults those of the diagnosis that it met, worst first
 */
public record VerdictJson(
        String id,
        String name,
        String user,
        String account,
        int hosts,
        Verdict.Cause verdict,
        @Nullable Double gbps,
        @Nullable Double stretch,
        @Nullable Double communicatingShare,
        @Nullable Double heldShare,
        @Nullable Double mostGpuHoursLost,
        List<PortId> heldAt,
        List<String> collidesWith,
        List<OutlierJson> outliers,
        List<FaultKeyJson> faults,
        String sentence) {
    public static VerdictJson of(Verdict verdict, Topology topology) {
        Job job = verdict.job();
        return new VerdictJson(
                job.id(),
                job.name(),
                job.user(),
                job.account(),
                job.hosts().size(),
                verdict.cause(),
                Json.figure(verdict.sentGbps()),
                Json.figure(verdict.stretch().factor()),
                Json.figure(verdict.stretch().communicatingShare()),
                Json.figure(verdict.stretch().lostShare()),
                Json.figure(verdict.stretch().mostGpuHoursLost()),
                verdict.roots().stream()
                        .map(root -> topology.portId(root.link()))
                        .toList(),
                verdict.collidesWith(),
                verdict.outliers().stream()
                        .map(outlier -> new OutlierJson(
                                EndJson.of(topology, outlier.link()),
                                outlier.against(),
                                Json.rounded(outlier.gbps()),
                                Json.rounded(outlier.usualGbps())))
                        .toList(),
                verdict.faults().stream()
                        .map(fault -> new FaultKeyJson(
                                fault.kind(), fault.port().guid(), fault.port().port()))
                        .toList(),
                verdict.sentence(topology));
    }

    /** What tells one fault from the others. */
    public record FaultKeyJson(Fault.Kind kind, Guid guid, int port) {}

    /** An adapter that sends and receives far less than what it is compared with. */
    public record OutlierJson(EndJson adapter, Outlier.Against against, double gbps, double usualGbps) {}
}
