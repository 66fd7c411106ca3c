package weir.json.topology;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;

/** @param lid that of a switch, or of an adapter's first port that has one */
public record NodeJson(
        Guid guid,
        String name,
        String displayName,
        NodeKind kind,
        @Nullable Integer lid) {
    public static NodeJson of(Node node) {
        Integer lid = node.ports().stream()
                .map(Port::lid)
                .filter(Objects::nonNull)
                .map(Lid::value)
                .findFirst()
                .orElse(null);
        return new NodeJson(node.guid(), node.name(), node.displayName(), node.kind(), lid);
    }
}
