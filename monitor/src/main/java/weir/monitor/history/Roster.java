package weir.monitor.history;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.fabric.jobs.Job;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;

/**
 * The nodes and jobs of a period, which are known without reading a counter.
 *
 * @param topology as at the period's end
 * @param jobs by id, each as it was last listed
 */
public record Roster(Topology topology, Map<String, Job> jobs) {
    /** @param states oldest first, and at least one */
    static Roster of(List<FabricState> states) {
        Map<String, Job> jobs = new LinkedHashMap<>();
        states.stream().flatMap(state -> state.jobs().jobs().stream()).forEach(job -> jobs.put(job.id(), job));
        return new Roster(states.get(states.size() - 1).topology(), jobs);
    }
}
