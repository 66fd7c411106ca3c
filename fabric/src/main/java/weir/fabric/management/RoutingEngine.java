package weir.fabric.management;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the master routes, in OpenSM's names.
 *
 * @param configured the engines that it tries in turn; empty if unknown, or left to its default
 * @param failed those that failed when it last routed
 * @param inForce the one that made the tables; null if unknown
 */
public record RoutingEngine(
        List<String> configured,
        List<String> failed,
        @Nullable String inForce) {
    public static final RoutingEngine UNKNOWN = new RoutingEngine(List.of(), List.of(), null);

    /** Loads tables from a file. Ahead of another engine it fails by design whenever a guard has none to give. */
    public static final String FILE = "file";

    public RoutingEngine {
        configured = List.copyOf(configured);
        failed = List.copyOf(failed);
    }

    /** The engine that should be in force, and has failed. */
    public Optional<String> fellBackFrom() {
        return failed.stream().filter(this::counts).findFirst();
    }

    /** The engine that the site means to route with, whether it has failed or tables from a file stand in for it. */
    public Optional<String> intended() {
        return Stream.of(failed.stream(), Stream.ofNullable(inForce), configured.stream())
                .flatMap(names -> names)
                .filter(this::counts)
                .findFirst();
    }

    private boolean counts(String engine) {
        return !engine.equals(FILE) || configured.equals(List.of(FILE));
    }
}
