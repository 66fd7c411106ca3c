package weir.fabric.routing;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import weir.fabric.Guid;

/** The tables of a fabric at one time, by the switch's node GUID, in its order. */
public record ForwardingTables(Map<Guid, ForwardingTable> bySwitch) {
    public static final ForwardingTables NONE = new ForwardingTables(Map.of());

    public ForwardingTables {
        bySwitch = Collections.unmodifiableMap(new TreeMap<>(bySwitch));
    }

    public Optional<ForwardingTable> of(Guid switchGuid) {
        return Optional.ofNullable(bySwitch.get(switchGuid));
    }

    public ForwardingTable orUnread(Guid switchGuid) {
        return bySwitch.getOrDefault(switchGuid, ForwardingTable.UNREAD);
    }

    public boolean isEmpty() {
        return bySwitch.isEmpty();
    }

    /** Whether any switch has groups of ports to choose among. */
    public boolean hasGroups() {
        return bySwitch.values().stream().anyMatch(ForwardingTable::hasGroups);
    }

    public long entryCount() {
        return bySwitch.values().stream().mapToLong(ForwardingTable::entryCount).sum();
    }
}
