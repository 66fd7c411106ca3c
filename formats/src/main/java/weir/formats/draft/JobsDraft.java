package weir.formats.draft;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.jobs.JobState;
import weir.formats.UnusableInputException;

/**
 * The runs of jobs, in the order of first mention. Two mentions of an id are one run unless their clusters, times or
 * hosts tell them apart. The later then wins in what it says, and keeps what it leaves out.
 */
public final class JobsDraft {
    /** The most hosts that the lists of one read may add up to, since a short line can name thousands. */
    public static final int MAX_LISTED_HOSTS = 20_000_000;

    private static final int MAX_HOST_NAMES = 500_000;
    /** A narrow column can give thousands of an array's tasks one id, and each would be compared with all others. */
    private static final int COMPARED_RUNS = 32;

    private final List<Run> runs = new ArrayList<>();
    private final Map<String, List<Run>> byId = new HashMap<>();
    private final Map<String, String> hostStates = new HashMap<>();
    private final Map<String, String> hostNames = new HashMap<>();
    private long listedHosts;
    private final Room room;

    JobsDraft(Room room) {
        this.room = room;
    }

    public void add(Job job) {
        add("", job);
    }

    /** @param cluster empty if unknown */
    public void add(String cluster, Job job) {
        Run run = find(
                        cluster,
                        job.id(),
                        known -> known.own != null
                                && Objects.equals(known.own.start(), job.start())
                                && isOneRun(known.own, job))
                .or(() -> find(cluster, job.id(), known -> known.own == null || isOneRun(known.own, job)))
                .orElseGet(() -> open(cluster, job.id()));
        run.cluster = cluster.isEmpty() ? run.cluster : cluster;
        run.own = run.own == null ? job : merged(run.own, job);
    }

    public boolean has(String jobId) {
        return byId.containsKey(jobId);
    }

    /** Notes a step, given under its job's id. Steps stand in for a job that is not listed, or gives no hosts. */
    public void step(String cluster, Job step) {
        Run run = find(cluster, step.id(), known -> true).orElseGet(() -> open(cluster, step.id()));
        if (run.own == null || run.own.hosts().isEmpty()) {
            int before = run.stepHosts.size();
            run.stepHosts.addAll(step.hosts());
            room.take(Room.Item.HOST, (long) run.stepHosts.size() - before);
            run.steps = spanning(run.steps == null ? step : run.steps, step);
        }
    }

    /** The run that fits and was mentioned last. */
    private Optional<Run> find(String cluster, String id, Predicate<Run> fits) {
        List<Run> known = byId.getOrDefault(id, List.of());
        for (int i = known.size() - 1; i >= Math.max(0, known.size() - COMPARED_RUNS); i--) {
            Run run = known.get(i);
            if ((cluster.isEmpty() || run.cluster.isEmpty() || cluster.equals(run.cluster)) && fits.test(run)) {
                known.add(known.remove(i));
                return Optional.of(run);
            }
        }
        return Optional.empty();
    }

    private Run open(String cluster, String id) {
        room.take(Room.Item.ROW);
        Run run = new Run(cluster);
        byId.computeIfAbsent(id, first -> new ArrayList<>(1)).add(run);
        runs.add(run);
        return run;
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

    /** An id that several clusters use is written {@code cluster:id}. */
    public JobList build() {
        Set<String> inSeveral = new HashSet<>(byId.keySet());
        inSeveral.removeIf(id -> byId.getOrDefault(id, List.of()).stream()
                        .map(run -> run.cluster)
                        .filter(cluster -> !cluster.isEmpty())
                        .distinct()
                        .count()
                < 2);
        List<Job> jobs = new ArrayList<>();
        for (Run run : runs) {
            Job job = run.job();
            jobs.add(
                    inSeveral.contains(job.id()) && !run.cluster.isEmpty()
                            ? job.withId(run.cluster + ":" + job.id())
                            : job);
        }
        return new JobList(jobs, hostStates);
    }

    private static boolean isOneRun(Job earlier, Job later) {
        Set<String> common = new HashSet<>(earlier.hosts());
        common.retainAll(new HashSet<>(later.hosts()));
        int fewer = Math.min(earlier.hosts().size(), later.hosts().size());
        if (earlier.start() != null && later.start() != null) {
            return earlier.start().equals(later.start()) && (fewer == 0 || !common.isEmpty());
        }
        boolean followsIt = earlier.end() != null
                && (later.phase() == JobState.Phase.WAITING
                        || (later.end() != null && !later.end().equals(earlier.end()))
                        || (later.start() != null && later.start().isAfter(earlier.end())));
        boolean ranAgain = earlier.phase() == JobState.Phase.ENDED
                && !earlier.state().equals(JobState.COMPLETING.name())
                && (earlier.end() == null || earlier.state().equals(JobState.REQUEUED.name()))
                && !later.state().isEmpty()
                && !later.state().startsWith(earlier.state())
                && !earlier.state().startsWith(later.state());
        return !followsIt
                && !ranAgain
                && (common.size() == fewer || earlier.hosts().equals(later.hosts()));
    }

    private static Job merged(Job earlier, Job later) {
        // A job that waits again has been requeued, and has lost its hosts and times.
        Job run = later.phase() == JobState.Phase.WAITING ? later : earlier;
        // A run that has ended does not run again, so that mention is the older one.
        boolean stale = earlier.end() != null && later.end() == null;
        // While a job completes, squeue lists only the hosts that have not finished.
        boolean partial =
                later.state().equals(JobState.COMPLETING.name()) && !run.hosts().isEmpty();
        return new Job(
                later.id(),
                later.name().isEmpty() ? earlier.name() : later.name(),
                later.hosts().isEmpty() || partial ? run.hosts() : later.hosts(),
                later.user().isEmpty() ? earlier.user() : later.user(),
                later.state().isEmpty() || stale ? earlier.state() : later.state(),
                later.start() == null ? run.start() : later.start(),
                later.end() == null ? run.end() : later.end(),
                later.account().isEmpty() ? earlier.account() : later.account(),
                later.gpus() == 0 || (partial && run.gpus() > 0) ? run.gpus() : later.gpus(),
                later.rawId().isEmpty() ? earlier.rawId() : later.rawId());
    }

    /** From the first step's start to the last end, and running while any step does. */
    private static Job spanning(Job first, Job next) {
        boolean outlasts = first.end() == null
                ? first.phase() == JobState.Phase.RUNNING
                : next.end() != null && first.end().isAfter(next.end());
        Job last = outlasts ? first : next;
        return new Job(first.id(), "", List.of(), first.user(), last.state(), first.start(), last.end());
    }

    private static final class Run {
        private final Set<String> stepHosts = new LinkedHashSet<>();
        private String cluster;
        private @Nullable Job own;
        private @Nullable Job steps;

        Run(String cluster) {
            this.cluster = cluster;
        }

        Job job() {
            Job job = Objects.requireNonNull(own == null ? steps : own);
            return job.hosts().isEmpty() ? job.withHosts(List.copyOf(stepHosts)) : job;
        }
    }
}
