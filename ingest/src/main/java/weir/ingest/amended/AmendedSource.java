package weir.ingest.amended;

import java.util.Optional;
import java.util.function.Supplier;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.fabric.sweep.TableLoader;
import weir.fabric.sweep.Technician;

/** A source that changes another's sweeps, and is that source in all else. */
public interface AmendedSource extends Source {
    Source source();

    Sweep amend(Sweep sweep) throws InterruptedException;

    @Override
    default String name() {
        return source().name();
    }

    @Override
    default Provenance provenance() {
        return source().provenance();
    }

    @Override
    default RoutingMode routingMode() {
        return source().routingMode();
    }

    @Override
    default Optional<TableLoader> tableLoader() {
        return source().tableLoader();
    }

    @Override
    default Optional<Technician> technician() {
        return source().technician();
    }

    @Override
    default Sweep sweep(Slot slot, Supplier<ReadTime> clock) throws SourceException, InterruptedException {
        return amend(source().sweep(slot, clock));
    }

    @Override
    default void close() {
        source().close();
    }
}
