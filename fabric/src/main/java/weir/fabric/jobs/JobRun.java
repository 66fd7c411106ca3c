package weir.fabric.jobs;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of a job. An id alone is not enough, since a job keeps it when it is requeued or resized. */
public record JobRun(
        String id, List<String> hosts, @Nullable Instant start) {
    public static JobRun of(Job job) {
        return new JobRun(job.id(), job.hosts(), job.start());
    }

    /** Undoes {@link #withOwnIds}. */
    public static JobRun underSchedulersId(Job job) {
        return new JobRun(job.id().replaceFirst("~\\d+$", ""), job.hosts(), job.start());
    }

    /** A number that stands for it in the store and in addresses. */
    public long key() {
        String text = id + "\n" + start + "\n" + String.join(",", hosts);
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).getLeastSignificantBits();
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
