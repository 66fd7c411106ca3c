package weir.monitor.history;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import weir.fabric.Nanos;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobRun;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;
import weir.monitor.TimeRange;

/**
 * The nodes and jobs of a period, which are known without reading a counter.
 *
 * @param topology as at the period's end
 * @param jobs by id, each as it was last listed, or as ended if it no longer is; of the runs of a requeued job, those in the period
 */
public record NodesAndJobs(Topology topology, Map<String, Job> jobs) {
    /** @param states oldest first, and at least one */
    static NodesAndJobs of(List<FabricState> states, TimeRange range) {
        Map<String, Job> jobs = new LinkedHashMap<>();
        Map<JobRun, Job> ran = new LinkedHashMap<>();
        states.stream().flatMap(state -> state.jobs().jobs().stream()).forEach(job -> {
            jobs.put(job.id(), job);
            if (ran.containsKey(JobRun.of(job))
                    || job.ranBetween(Nanos.toInstant(range.fromNanos()), Nanos.toInstant(range.toNanos()))) {
                ran.put(JobRun.of(job), job);
            }
        });
        JobRun.withOwnIds(ran.values()).forEach(job -> jobs.put(job.id(), job));
        FabricState last = states.get(states.size() - 1);
        Set<JobRun> listed = last.jobs().jobs().stream().map(JobRun::of).collect(Collectors.toSet());
        jobs.replaceAll((id, job) -> listed.contains(JobRun.underSchedulersId(job)) ? job : job.unlisted());
        return new NodesAndJobs(last.topology(), jobs);
    }
}
