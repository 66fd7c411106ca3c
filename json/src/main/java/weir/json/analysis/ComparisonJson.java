package weir.json.analysis;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.analytics.comparison.Comparison;
import weir.analytics.comparison.Distribution;
import weir.analytics.comparison.Run;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.topology.Topology;
import weir.json.Json;
import weir.json.topology.EndJson;

/**
 * Two runs side by side.
 *
 * @param matchedLinks how many links both have
 * @param differences the matched links that changed most
 */
public record ComparisonJson(RunJson a, RunJson b, int matchedLinks, List<LinkChangeJson> differences) {
    public static final int DEFAULT_LIMIT = 20;

    /** Where a run came from. One stored sweep was used out of {@code thinning}. */
    public record Source(String name, Provenance provenance, long thinning) {}

    /** @param linkBytes what all links carried, so that a byte counts once for each hop */
    public record RunJson(
            String name,
            Provenance provenance,
            long thinning,
            Instant start,
            Instant end,
            double seconds,
            int links,
            @Nullable Double linkBytes,
            DistributionJson utilization,
            DistributionJson stall,
            boolean stallEstimated,
            List<RunLinkJson> busiest,
            List<RunLinkJson> mostStalled,
            List<CapacityJson.GroupLoadJson> tiers,
            List<RunPointJson> series) {
        static RunJson of(Run run, Source source, int limit) {
            Frame mean = run.mean();
            Function<Shares, List<RunLinkJson>> worst = shares -> run.worst(shares, limit).stream()
                    .map(link -> RunLinkJson.of(mean, link))
                    .toList();
            double bytes = run.linkBytes();
            return new RunJson(
                    source.name(),
                    source.provenance(),
                    source.thinning(),
                    Nanos.toInstant(mean.startNanos()),
                    Nanos.toInstant(mean.endNanos()),
                    mean.seconds(),
                    mean.topology().linkCount(),
                    Double.isNaN(bytes) ? null : CapacityJson.significant(bytes),
                    DistributionJson.of(run.utilization()),
                    DistributionJson.of(run.stall()),
                    mean.stall().anyEstimated(),
                    worst.apply(mean.utilization()),
                    worst.apply(mean.stall()),
                    CapacityJson.of(run.load(), source.provenance(), source.thinning())
                            .tiers(),
                    run.series().stream()
                            .map(point -> new RunPointJson(
                                    Nanos.toSeconds(point.elapsedNanos()),
                                    Json.figure(point.utilization()),
                                    Json.figure(point.stall())))
                            .toList());
        }
    }

    /** A {@link Distribution}. */
    public record DistributionJson(
            int links,
            @Nullable Double mean,
            @Nullable Double median,
            @Nullable Double p95,
            @Nullable Double max,
            List<Integer> histogram) {
        static DistributionJson of(Distribution spread) {
            return new DistributionJson(
                    spread.links(),
                    Json.figure(spread.mean()),
                    Json.figure(spread.median()),
                    Json.figure(spread.p95()),
                    Json.figure(spread.max()),
                    spread.histogram());
        }
    }

    /** A link's means over a run. */
    public record RunLinkJson(
            EndJson from,
            EndJson to,
            @Nullable Double utilization,
            @Nullable Double stall) {
        static RunLinkJson of(Frame mean, int link) {
            Topology topology = mean.topology();
            return new RunLinkJson(
                    EndJson.of(topology, link),
                    EndJson.of(topology, topology.reverse(link)),
                    Json.figure(mean.utilization().get(link)),
                    Json.figure(mean.stall().get(link)));
        }
    }

    /** The means over all links in the stretch that ends so long after the run's start. */
    public record RunPointJson(
            double elapsedSeconds,
            @Nullable Double utilization,
            @Nullable Double stall) {}

    /** A change is b less a. */
    public record LinkChangeJson(
            RunLinkJson a,
            RunLinkJson b,
            @Nullable Double utilizationChange,
            @Nullable Double stallChange) {}

    /** @param limit the most links in each list */
    public static ComparisonJson of(Comparison comparison, Source a, Source b, int limit) {
        return new ComparisonJson(
                RunJson.of(comparison.a(), a, limit),
                RunJson.of(comparison.b(), b, limit),
                comparison.matches().size(),
                comparison.matches().stream()
                        .limit(limit)
                        .map(match -> new LinkChangeJson(
                                RunLinkJson.of(comparison.a().mean(), match.linkA()),
                                        RunLinkJson.of(comparison.b().mean(), match.linkB()),
                                Json.figure(match.utilizationChange()), Json.figure(match.stallChange())))
                        .toList());
    }
}
