package weir.fabric.jobs;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The scheduler's view at one time.
 *
 * @param hostStates each host's state in the scheduler's own word, such as {@code idle}; empty if unknown
 */
public record JobList(List<Job> jobs, Map<String, String> hostStates) {
    public static final JobList NONE = new JobList(List.of());

    private static final Pattern OUT_OF_SERVICE = Pattern.compile("(drain|down|fail).*");

    /** Slurm reads commas and brackets as lists, a slash as a file, and ALL as every host. Quotes do not stop that. */
    private static final Pattern ONE_NAME = Pattern.compile("(?!(?i:all)$)[A-Za-z0-9][\\w.+-]*");

    public JobList {
        jobs = List.copyOf(jobs);
        hostStates = Collections.unmodifiableMap(new TreeMap<>(hostStates));
    }

    public JobList(List<Job> jobs) {
        this(jobs, Map.of());
    }

    public static boolean isInService(String hostState) {
        return !OUT_OF_SERVICE.matcher(hostState).matches();
    }

    /** Whether Slurm takes this for one host or one job. */
    public static boolean isOneName(String name) {
        return ONE_NAME.matcher(name).matches();
    }

    /** For a sweep whose time is unknown: every job that ran at some time may have run then. */
    public JobList atAnyTime() {
        return new JobList(
                jobs.stream()
                        .map(job -> job.ranBetween(Instant.MIN, Instant.MAX)
                                ? job.withState("").withTimes(null, null)
                                : job)
                        .toList(),
                hostStates);
    }
}
