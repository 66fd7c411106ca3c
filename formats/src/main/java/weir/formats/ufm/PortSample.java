package weir.formats.ufm;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.counters.Register;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.topology.LinkState;

/**
 * What UFM said of one port at one time.
 *
 * @param wallNanos when UFM read the port, if it says
 */
public record PortSample(PortId port, OptionalLong wallNanos, UfmRow row) {
    /** Raw values; data counts words, whatever the unit in which it came. */
    public Map<Register, Long> counters() {
        return Collections.unmodifiableMap(row.counters);
    }

    public Optional<PortDiagnostics> diagnostics() {
        String vendor = row.facts.get(Field.Fact.VENDOR);
        String partNumber = row.facts.get(Field.Fact.PART_NUMBER);
        String serial = row.facts.get(Field.Fact.SERIAL);
        return row.gauges.isEmpty() && vendor == null && partNumber == null && serial == null
                ? Optional.empty()
                : Optional.of(new PortDiagnostics(row.gauges, vendor, partNumber, serial));
    }

    /** The other end of the cable. A port that is down may still name its last peer, and has none. */
    Optional<PortId> peer() {
        Guid guid = row.guid(Field.Fact.PEER_GUID);
        int number = row.number(Field.Fact.PEER_PORT);
        if (guid == null
                || number < 1
                || number > PortId.MAX_PORT
                || row.state().equals(Optional.of(LinkState.DOWN))) {
            return Optional.empty();
        }
        return Optional.of(new PortId(guid, number)).filter(peer -> !peer.equals(port));
    }
}
