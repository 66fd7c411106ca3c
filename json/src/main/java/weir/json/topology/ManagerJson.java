package weir.json.topology;

import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.management.SubnetManager;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/**
 * One subnet manager.
 *
 * @param name of its node, or its address if the cables do not have that
 * @param guid of its node
 */
public record ManagerJson(
        String name,
        @Nullable Guid guid,
        @Nullable Guid portGuid,
        @Nullable Integer lid,
        SubnetManager.Role role,
        @Nullable Integer priority,
        @Nullable Long activityCount) {
    public static ManagerJson of(SubnetManager manager, Topology topology) {
        return new ManagerJson(
                manager.name(topology),
                manager.node(topology).map(Node::guid).orElse(null),
                manager.portGuid(),
                manager.address(topology).map(Lid::value).orElse(null),
                manager.role(),
                manager.priority(),
                manager.activityCount());
    }
}
