package weir.json.analysis;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.congestion.Root;
import weir.analytics.report.Usage;
import weir.fabric.topology.Topology;
import weir.json.Json;

/**
 * Who is estimated to send over a link.
 *
 * @param flows the largest of {@code flowCount}
 * @param untracedJobs running jobs whose flows are unknown, and which may use it too
 */
public record LinkUsersJson(List<LinkUserJson> jobs, int flowCount, List<FlowJson> flows, int untracedJobs) {
    private static final int MAX_FLOWS = 100;

    /**
     * @param job null for traffic of no known job
     * @param gbps null for a job on the link's own host of which no flow is known here
     */
    public record LinkUserJson(
            @Nullable String job, int flows, @Nullable Double gbps) {}

    public static LinkUsersJson of(Usage usage, Topology topology, int link) {
        List<Root.Flow> flows = usage.flowsOver(link);
        Map<String, DoubleSummaryStatistics> byJob = flows.stream()
                .collect(Collectors.groupingBy(Root.Flow::job, Collectors.summarizingDouble(Root.Flow::gbps)));
        Stream<LinkUserJson> traced = byJob.entrySet().stream()
                .sorted(Comparator.comparingDouble(job -> -job.getValue().getSum()))
                .map(job -> new LinkUserJson(
                        job.getKey().isEmpty() ? null : job.getKey(),
                        (int) job.getValue().getCount(),
                        Json.figure(job.getValue().getSum())));
        Stream<LinkUserJson> resident = usage.jobsAt(link).stream()
                .filter(job -> !byJob.containsKey(job.id()))
                .map(job -> new LinkUserJson(job.id(), 0, null));
        return new LinkUsersJson(
                Stream.concat(traced, resident).toList(),
                flows.size(),
                flows.stream()
                        .limit(MAX_FLOWS)
                        .map(flow -> FlowJson.of(topology, flow))
                        .toList(),
                usage.untracedJobs());
    }
}
