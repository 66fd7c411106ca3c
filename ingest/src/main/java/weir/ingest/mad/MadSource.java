package weir.ingest.mad;

import java.util.function.Supplier;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.ingest.tools.Discovery;
import weir.ingest.tools.Sentences;
import weir.ingest.tools.ToolSettings;

/**
 * Reads every cabled port with Get requests sent through libibumad, many at once, under the cables and tables of a
 * {@link Discovery}. A port that does not answer is a gap and a problem; the sweep goes on.
 */
public final class MadSource implements Source {
    private final Discovery discovery;
    private final MadSweeper sweeper;

    /** Loads and opens nothing before the first sweep. */
    public MadSource(ToolSettings tools, MadSettings settings) {
        discovery = new Discovery(tools);
        sweeper = new MadSweeper(settings, tools.shard(), tools.keys(), () -> UmadPort.open(tools.adapter()));
    }

    @Override
    public String name() {
        return "mad";
    }

    @Override
    public Provenance provenance() {
        return Provenance.MEASURED;
    }

    @Override
    public Sweep sweep(Slot slot, Supplier<ReadTime> clock) throws SourceException, InterruptedException {
        // A missing library or device is reported before discovery is waited for.
        sweeper.open();
        Discovery.View view = discovery.current();
        MadSweeper.Result result = sweeper.sweep(view.state().topology(), slot, clock);
        if (result.changed()) {
            discovery.refreshEarly();
        }
        if (result.readings().size() == 0 && !sweeper.hasNothingToRead()) {
            throw Sentences.nothingRead(result.problems());
        }
        return view.sweep(slot, result.readings(), result.problems());
    }

    @Override
    public void close() {
        sweeper.close();
        discovery.close();
    }
}
