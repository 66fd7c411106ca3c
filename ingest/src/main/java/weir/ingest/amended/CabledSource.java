package weir.ingest.amended;

import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

/** A source with the tables from files, and with their cables unless it has its own. */
public record CabledSource(Source source, Topology topology, ForwardingTables tables) implements AmendedSource {
    @Override
    public Sweep amend(Sweep sweep) {
        FabricState state = sweep.state().with(tables);
        return sweep.with(state.topology().nodeCount() > 0 ? state : state.with(topology));
    }
}
