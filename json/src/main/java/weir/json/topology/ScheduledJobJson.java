package weir.json.topology;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;
import weir.fabric.topology.Topology;

/** A job as its scheduler last told of it. */
public record ScheduledJobJson(
        String id,
        String name,
        String user,
        String state,
        @Nullable Instant start,
        @Nullable Instant end,
        List<JobHostJson> hosts) {
    /** @param adapters empty if the name matches none */
    public record JobHostJson(String name, List<Guid> adapters) {}

    public static ScheduledJobJson of(Job job, Topology topology, Hosts hosts) {
        return new ScheduledJobJson(
                job.id(),
                job.name(),
                job.user(),
                job.state(),
                job.start(),
                job.end(),
                job.hosts().stream()
                        .distinct()
                        .map(host -> new JobHostJson(
                                host,
                                hosts.adaptersOf(host).stream()
                                        .map(node -> topology.node(node).guid())
                                        .toList()))
                        .toList());
    }
}
