package weir.fabric.management;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/**
 * One subnet manager, as its SMInfo describes it. What a source does not tell is null, but it has a GUID or a LID.
 *
 * @param activityCount the management packets that it has sent, in 32 bits that wrap
 */
public record SubnetManager(
        @Nullable Guid portGuid,
        @Nullable Lid lid,
        Role role,
        @Nullable Integer priority,
        @Nullable Long activityCount) {
    /** The four states of SMInfo in the order of their codes, then Weir's own. The names are public and stored. */
    public enum Role {
        NOT_ACTIVE,
        DISCOVERING,
        STANDBY,
        MASTER,
        /** It was known, and no longer answers. */
        SILENT,
        /** A port names it as its master, and goes on doing so when it has died. */
        NAMED;

        public static Role ofCode(int code) {
            if (code < 0 || code > MASTER.ordinal()) {
                throw new IllegalArgumentException("a subnet manager's state is 0 to 3, not " + code);
            }
            return values()[code];
        }

        /** Whether it would take over from a master that died. */
        public boolean standsBy() {
            return this == STANDBY || this == DISCOVERING;
        }
    }

    public SubnetManager {
        if (portGuid == null && lid == null) {
            throw new IllegalArgumentException("a subnet manager needs a GUID or a LID");
        }
        if (priority != null && (priority < 0 || priority > 15)) {
            throw new IllegalArgumentException("a subnet manager's priority is 0 to 15, not " + priority);
        }
    }

    public static SubnetManager namedAt(Lid lid) {
        return new SubnetManager(null, lid, Role.NAMED, null, null);
    }

    public SubnetManager silent() {
        return new SubnetManager(portGuid, lid, Role.SILENT, priority, null);
    }

    /** The node that it runs on. A LID may have passed to another port, so a GUID has the last word. */
    public Optional<Node> node(Topology topology) {
        Optional<Node> atLid =
                Optional.ofNullable(lid).flatMap(topology::owner).flatMap(port -> topology.node(port.guid()));
        return portGuid == null
                ? atLid
                : atLid.filter(this::runsOn)
                        .or(() -> topology.nodes().stream().filter(this::runsOn).findFirst());
    }

    /** Its LID, which some files give only with the cables. */
    public Optional<Lid> address(Topology topology) {
        return Optional.ofNullable(lid)
                .or(() -> node(topology).stream()
                        .flatMap(node -> node.ports().stream())
                        .filter(port -> Objects.equals(port.portGuid(), portGuid))
                        .flatMap(port -> Stream.ofNullable(port.lid()))
                        .findFirst());
    }

    /** The name of its node, or else its address. */
    public String name(Topology topology) {
        return node(topology).map(Node::displayName).orElse(portGuid != null ? portGuid.toString() : "LID " + lid);
    }

    private boolean runsOn(Node node) {
        return node.guid().equals(portGuid)
                || node.ports().stream().anyMatch(port -> Objects.equals(port.portGuid(), portGuid));
    }
}
