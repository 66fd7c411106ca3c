package weir.ingest.amended;

import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

/** A source that knows no cables, or only some, with the cables and tables from files. */
public record CabledSource(Source source, Topology topology, ForwardingTables tables) implements AmendedSource {
    @Override
    public Sweep amend(Sweep sweep) {
        return sweep.with(sweep.state().with(topology).with(tables));
    }
}
