package weir.formats.draft;

import java.util.Map;
import java.util.Set;
import weir.fabric.Lid;
import weir.fabric.counters.Counter;

/** One run of a tool that prints only the counters above a threshold. Its summary says what its silence means. */
public final class ErrorReport {
    /**
     * @param thresholds for each counter that the run looked at, the highest value that it leaves out
     * @param nodes how many it checked; 0 if a port may be missing although it has errors
     * @param failed the nodes to which a query failed
     */
    public record Summary(Map<Counter, Long> thresholds, int nodes, int ports, Set<Lid> failed) {
        static final Summary NONE = new Summary(Map.of(), 0, 0, Set.of());
    }

    private final CountersDraft draft;
    private final Pass pass;

    ErrorReport(CountersDraft draft, Pass pass) {
        this.draft = draft;
        this.pass = pass;
        pass.summary = Summary.NONE;
    }

    public void add(PortAddress address, int line, PortValues values) {
        if (!values.present.isEmpty()) {
            pass.add(draft.kept(address, values), line, values);
        }
    }

    public void conclude(Summary summary) {
        pass.summary = summary;
    }
}
