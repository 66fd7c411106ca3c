package weir.json.topology;

import java.util.List;
import weir.fabric.topology.Topology;

/** @param version changes whenever the nodes or cables do */
public record TopologyJson(String version, List<NodeJson> nodes, List<CableJson> cables) {
    public static TopologyJson of(Topology topology) {
        return new TopologyJson(
                TopologyVersions.of(topology),
                topology.nodes().stream().map(NodeJson::of).toList(),
                topology.cables().stream().map(CableJson::of).toList());
    }
}
