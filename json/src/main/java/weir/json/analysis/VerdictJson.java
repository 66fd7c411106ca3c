package weir.json.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.verdicts.Outlier;
import weir.analytics.verdicts.Verdict;
import weir.fabric.PortId;
import weir.fabric.jobs.Job;
import weir.fabric.topology.Topology;
import weir.json.Json;
import weir.json.topology.EndJson;

/**
 * Whether the network slows a job.
 *
 * @param gbps what it sent
 * @param heldShare the estimated part of its time in which it was held back
 * @param heldAt where, worst first
 */
public record VerdictJson(
        String id,
        String name,
        int hosts,
        Verdict.Cause verdict,
        @Nullable Double gbps,
        @Nullable Double stretch,
        @Nullable Double heldShare,
        List<PortId> heldAt,
        List<String> collidesWith,
        List<OutlierJson> outliers,
        String sentence) {
    static VerdictJson of(Verdict verdict, Topology topology) {
        Job job = verdict.job();
        return new VerdictJson(
                job.id(),
                job.name(),
                job.hosts().size(),
                verdict.cause(),
                Json.figure(verdict.sentGbps()),
                Json.figure(verdict.stretch().factor()),
                Json.figure(verdict.stretch().lostShare()),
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
                verdict.sentence(topology));
    }

    /** An adapter that sends and receives far less than what it is compared with. */
    public record OutlierJson(EndJson adapter, Outlier.Against against, double gbps, double usualGbps) {}
}
