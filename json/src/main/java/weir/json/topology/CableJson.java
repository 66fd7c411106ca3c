package weir.json.topology;

import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.json.Json;

/** @param gbps the data rate in each direction */
public record CableJson(
        PortId a, PortId b, String rate, @Nullable Double gbps) {
    public static CableJson of(Cable cable) {
        return new CableJson(
                cable.a(),
                cable.b(),
                cable.rate().toString(),
                Json.figure(cable.rate().gbps()));
    }
}
