package weir.fabric.jobs;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The scheduler's view at one time.
 *
 * @param hostStates each host's state in the scheduler's own word, such as {@code idle}; empty if unknown
 */
public record JobList(List<Job> jobs, Map<String, String> hostStates) {
    public static final JobList NONE = new JobList(List.of());

    public JobList {
        jobs = List.copyOf(jobs);
        hostStates = Collections.unmodifiableMap(new TreeMap<>(hostStates));
    }

    public JobList(List<Job> jobs) {
        this(jobs, Map.of());
    }

    /** For a sweep whose time is unknown: every job that ran at some time may have run then. */
    public JobList atAnyTime() {
        return new JobList(
                jobs.stream()
                        .map(job -> job.ranBetween(Instant.MIN, Instant.MAX)
                                ? new Job(job.id(), job.name(), job.hosts(), job.user(), "", null, null)
                                : job)
                        .toList(),
                hostStates);
    }
}
