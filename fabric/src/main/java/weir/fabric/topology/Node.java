package weir.fabric.topology;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;

/**
 * A switch, adapter or router.
 *
 * @param name its description: any text, not unique, and never an identity
 * @param portCount how many ports it declares, or 0 if unknown
 * @param systemGuid shared by the nodes of one chassis
 * @param ports the ports of which more is known than a cable, by rising number
 * @param deviceId the model of its chip, or 0 if unknown
 */
public record Node(
        Guid guid,
        NodeKind kind,
        String name,
        int portCount,
        @Nullable Guid systemGuid,
        List<Port> ports,
        int deviceId) {
    /** How a managed switch describes itself: host name, model, and in a director the slot. */
    private static final Pattern MANAGED_SWITCH = Pattern.compile("MF0;([^:]+):[^/]+(?:/U1|(/.+))");

    public Node {
        ports = ports.stream().sorted(Comparator.comparingInt(Port::number)).toList();
    }

    /** A node of no known model. */
    public Node(Guid guid, NodeKind kind, String name, int portCount, @Nullable Guid systemGuid, List<Port> ports) {
        this(guid, kind, name, portCount, systemGuid, ports, 0);
    }

    public Node withDeviceId(int id) {
        return new Node(guid, kind, name, portCount, systemGuid, ports, id);
    }

    public boolean isSwitch() {
        return kind == NodeKind.SWITCH;
    }

    public Optional<Port> port(int number) {
        for (Port port : ports) {
            if (port.number() == number) {
                return Optional.of(port);
            }
        }
        return Optional.empty();
    }

    /** The LID at which that port is reached. All ports of a switch share one. */
    public Optional<Lid> lid(int number) {
        return port(isSwitch() ? 0 : number).map(Port::lid);
    }

    /** The name as people say it: {@code leaf1} for {@code MF0;leaf1:MQM8700/U1}, and the GUID if there is none. */
    public String displayName() {
        Matcher managed = MANAGED_SWITCH.matcher(name);
        if (managed.matches()) {
            return managed.group(1) + Objects.requireNonNullElse(managed.group(2), "");
        }
        return name.isBlank() ? guid.toString() : name.strip();
    }
}
