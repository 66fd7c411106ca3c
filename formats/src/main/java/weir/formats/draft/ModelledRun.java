package weir.formats.draft;

import java.util.List;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;
import weir.formats.input.WarningLog;

/** A simulator's statistics, which become counters only once a topology gives their ports and link rates. */
@FunctionalInterface
public interface ModelledRun {
    List<Sweep> sweeps(FabricState state, WarningLog problems);
}
