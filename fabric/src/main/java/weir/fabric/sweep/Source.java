package weir.fabric.sweep;

import java.util.Optional;
import java.util.function.Supplier;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.routing.RoutingMode;

/** Something that reads a fabric: real tools, or a model. One thread calls it, once a slot. It never changes a real fabric. */
public interface Source extends AutoCloseable {
    /** The word after {@code --source}. */
    String name();

    /** Measured or simulated. */
    Provenance provenance();

    /** What the source knows of the fabric's routing. Most cannot tell. */
    default RoutingMode routingMode() {
        return RoutingMode.UNKNOWN;
    }

    /** Whether the operator gave the wait unit of its readings. */
    default boolean waitUnitDeclared() {
        return false;
    }

    /** Present only where the source itself simulates the fabric. */
    default Optional<TableLoader> tableLoader() {
        return Optional.empty();
    }

    /** Likewise. */
    default Optional<Technician> technician() {
        return Optional.empty();
    }

    /**
     * Reads every port once. Ports that do not answer are left out and named among the sweep's problems.
     *
     * @param clock stamps each reading
     * @return a sweep in that slot, or in a longer one from the same start if the source's samples come less often
     * @throws NoNewSampleException between such samples, but never on the first call
     * @throws SourceException if nothing could be read this time; the next slot tries again
     */
    Sweep sweep(Slot slot, Supplier<ReadTime> clock) throws SourceException, InterruptedException;

    @Override
    default void close() {}
}
