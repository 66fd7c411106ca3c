package weir.benchmarks.accuracy;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.Topology;

/**
 * A recording's {@code truth.json}. Links are written as {@link #name} does.
 *
 * @param overloaded the links that are offered more than they carry when all jobs send
 */
@JsonIgnoreProperties(ignoreUnknown = true)
record KnownTruth(Map<String, OfJob> jobs, List<String> overloaded) {
    /**
     * @param stretch the mean over its iterations of the slowest flow's time, over the time on a free fabric
     * @param culprits the overloaded links on its slowest flows
     * @param rhythm null unless Weir's simulator ran it, and so can run it again
     */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record OfJob(
            double stretch, List<String> culprits, @Nullable Rhythm rhythm) {}

    OfJob of(String job) {
        return Objects.requireNonNull(jobs.get(job), () -> "truth.json lacks job " + job);
    }

    static String name(Topology topology, int link) {
        return topology.node(topology.source(link)).name() + "/" + topology.portNumber(link);
    }
}
