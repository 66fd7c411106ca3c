package weir.fabric.diagnostics;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import weir.fabric.PortId;

/** The diagnostics of a fabric's ports at one time, in the order of the ports. */
public record Diagnostics(Map<PortId, PortDiagnostics> byPort) {
    public static final Diagnostics NONE = new Diagnostics(Map.of());

    public Diagnostics {
        byPort = Collections.unmodifiableMap(new TreeMap<>(byPort));
    }

    public Optional<PortDiagnostics> of(PortId port) {
        return Optional.ofNullable(byPort.get(port));
    }

    public Diagnostics with(Diagnostics later) {
        if (byPort.isEmpty()) {
            return later;
        }
        Map<PortId, PortDiagnostics> all = new HashMap<>(byPort);
        later.byPort.forEach((port, found) -> all.merge(port, found, PortDiagnostics::with));
        return new Diagnostics(all);
    }
}
