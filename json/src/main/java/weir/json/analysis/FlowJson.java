package weir.json.analysis;

import org.jspecify.annotations.Nullable;
import weir.analytics.congestion.Root;
import weir.fabric.topology.Topology;
import weir.json.Json;
import weir.json.topology.EndJson;

/** Estimated traffic between two adapters. */
public record FlowJson(
        EndJson source,
        EndJson destination,
        double gbps,
        @Nullable String job) {
    static FlowJson of(Topology topology, Root.Flow flow) {
        return new FlowJson(
                EndJson.of(topology, flow.source()),
                EndJson.of(topology, flow.destination()),
                Json.rounded(flow.gbps()),
                flow.job().isEmpty() ? null : flow.job());
    }
}
