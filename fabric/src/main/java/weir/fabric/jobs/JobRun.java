package weir.fabric.jobs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A job on one set of hosts. An id alone is not enough, since a requeued or resized job keeps it on other hosts. */
public record JobRun(String id, List<String> hosts) {
    public static JobRun of(Job job) {
        return new JobRun(job.id(), job.hosts());
    }

    /** Undoes {@link #withOwnIds}. */
    public static JobRun underSchedulersId(Job job) {
        return new JobRun(job.id().replaceFirst("~\\d+$", ""), job.hosts());
    }

    /** The same runs, in order. The last of an id keeps it, and those before become {@code 71~1}, {@code 71~2}. */
    public static List<Job> withOwnIds(Collection<Job> runs) {
        Map<String, Long> counts = runs.stream().collect(Collectors.groupingBy(Job::id, Collectors.counting()));
        Map<String, Long> seen = new HashMap<>();
        List<Job> named = new ArrayList<>();
        for (Job run : runs) {
            Long number = seen.merge(run.id(), 1L, Long::sum);
            named.add(number.equals(counts.get(run.id())) ? run : run.withId(run.id() + "~" + number));
        }
        return named;
    }
}
