package weir.ingest.amended;

import java.util.List;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.ingest.tools.Discovery;

/** A source of counters alone, with the cables and tables that the switches have now. */
public record DiscoveredSource(Source source, Discovery discovery) implements AmendedSource {
    @Override
    public Sweep amend(Sweep sweep) throws InterruptedException {
        try {
            Discovery.View view = discovery.current();
            return sweep.with(sweep.state()
                            .with(view.state().topology())
                            .with(view.state().tables()))
                    .withMoreProblems(view.problems());
        } catch (SourceException e) {
            return sweep.withMoreProblems(List.of("The cables and tables could not be read. " + e.getMessage()));
        }
    }

    @Override
    public void close() {
        discovery.close();
        source.close();
    }
}
