package weir.json.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.congestion.Root;
import weir.analytics.demand.CollectivePattern;
import weir.analytics.demand.DemandEstimate;
import weir.fabric.Provenance;
import weir.fabric.demand.Demand;
import weir.json.Json;

/**
 * The estimated traffic matrix.
 *
 * @param fit how much of the links' load it explains, from 0 to 1; null if nothing could be estimated
 * @param flows the largest, at the rates that they want while their jobs communicate
 */
public record DemandJson(
        Provenance provenance, @Nullable Double fit, List<JobTrafficJson> jobs, int flowCount, List<FlowJson> flows) {
    public static DemandJson of(DemandEstimate estimate, int maxFlows) {
        Demand wanted = estimate.wanted();
        List<FlowJson> largest = maxFlows == 0
                ? List.of()
                : IntStream.range(0, wanted.size())
                        .boxed()
                        .sorted(Comparator.<Integer>comparingDouble(wanted::gbps)
                                .reversed())
                        .limit(maxFlows)
                        .map(flow -> FlowJson.of(
                                estimate.topology(),
                                new Root.Flow(
                                        wanted.source(flow),
                                        wanted.destination(flow),
                                        wanted.gbps(flow),
                                        estimate.jobOf(flow).id())))
                        .toList();
        return new DemandJson(
                Provenance.ESTIMATED,
                estimate.jobs().isEmpty() ? null : Json.figure(estimate.fit()),
                estimate.jobs().stream()
                        .map(job -> new JobTrafficJson(
                                job.id(),
                                job.listed(),
                                job.pattern(),
                                Json.rounded(job.fit()),
                                job.isTrusted(),
                                Json.rounded(job.gbps())))
                        .toList(),
                wanted.size(),
                largest);
    }

    /** @param listed false for adapters that send in step but belong to no known job */
    public record JobTrafficJson(
            String id, boolean listed, CollectivePattern pattern, double fit, boolean trusted, double gbps) {}
}
