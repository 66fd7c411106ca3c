package weir.formats.draft;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.formats.UnusableInputException;

/** Jobs by id, in the order of first mention. A later mention wins in what it says, and keeps what it leaves out. */
public final class JobsDraft {
    /** The most hosts that the lists of one read may add up to, since a short line can name thousands. */
    public static final int MAX_LISTED_HOSTS = 20_000_000;

    private static final int MAX_HOST_NAMES = 500_000;

    private final Map<String, Job> jobs = new LinkedHashMap<>();
    private final Map<String, Set<String>> stepHosts = new HashMap<>();
    private final Map<String, String> hostStates = new HashMap<>();
    private final Map<String, String> hostNames = new HashMap<>();
    private long listedHosts;
    private final Room room;

    JobsDraft(Room room) {
        this.room = room;
    }

    public void add(Job job) {
        room.takeIf(!has(job.id()), Room.Item.ROW);
        jobs.merge(job.id(), job, JobsDraft::merged);
    }

    public boolean has(String jobId) {
        return jobs.containsKey(jobId);
    }

    /** Notes a step. Its hosts stand in for those of a job that gives none itself. */
    public void step(String jobId, List<String> hosts) {
        room.takeIf(!has(jobId), Room.Item.ROW);
        jobs.putIfAbsent(jobId, new Job(jobId, "", List.of()));
        if (Objects.requireNonNull(jobs.get(jobId)).hosts().isEmpty()) {
            Set<String> known = stepHosts.computeIfAbsent(jobId, first -> new LinkedHashSet<>());
            room.take(
                    Room.Item.HOST,
                    hosts.stream().filter(host -> !known.contains(host)).count());
            known.addAll(hosts);
        }
    }

    public void hostState(String host, String state) {
        room.takeIf(!hostStates.containsKey(host), Room.Item.HOST);
        hostStates.put(host, state);
    }

    /**
     * The same hosts, each name held once however many jobs list it.
     *
     * @throws UnusableInputException past the limits of one read
     */
    public List<String> shared(List<String> hosts) {
        listedHosts += hosts.size();
        if (listedHosts > MAX_LISTED_HOSTS || hostNames.size() > MAX_HOST_NAMES) {
            throw UnusableInputException.pastLimit("the host lists are past the limit of " + MAX_LISTED_HOSTS
                    + " entries or " + MAX_HOST_NAMES + " different hosts; give the jobs of a shorter period");
        }
        room.take(Room.Item.VALUE, hosts.size());
        return hosts.stream()
                .map(host -> hostNames.computeIfAbsent(host, first -> {
                    room.take(Room.Item.HOST);
                    return first;
                }))
                .toList();
    }

    public JobList build() {
        return new JobList(jobs.values().stream().map(this::withStepHosts).toList(), hostStates);
    }

    private Job withStepHosts(Job job) {
        Set<String> hosts = stepHosts.get(job.id());
        return hosts == null ? job : merged(new Job(job.id(), "", List.copyOf(hosts)), job);
    }

    private static Job merged(Job earlier, Job later) {
        // A job that waits again has been requeued, and has lost its hosts and times.
        Job run = later.state().equals("PENDING") ? later : earlier;
        return new Job(
                later.id(),
                later.name().isEmpty() ? earlier.name() : later.name(),
                later.hosts().isEmpty() ? run.hosts() : later.hosts(),
                later.user().isEmpty() ? earlier.user() : later.user(),
                later.state().isEmpty() ? earlier.state() : later.state(),
                later.start() == null ? run.start() : later.start(),
                later.end() == null && later.start() == null ? run.end() : later.end());
    }
}
