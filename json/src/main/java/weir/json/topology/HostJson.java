package weir.json.topology;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A host.
 *
 * @param name null where the adapter's description names none
 * @param adapters in the order of their names, which is that of their rails
 */
public record HostJson(@Nullable String name, List<NodePortsJson> adapters) {}
