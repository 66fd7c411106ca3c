package weir.ingest.slurm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import weir.fabric.jobs.JobList;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.ingest.Daemons;
import weir.ingest.amended.AmendedSource;
import weir.ingest.tools.Tool;
import weir.ingest.tools.ToolRunner;
import weir.ingest.tools.ToolSettings;

/**
 * Adds Slurm's running jobs and host states to another source's sweeps. Slurm is polled in the background, so a slow or
 * dead controller never delays a sweep. Its last answer outlives it by five minutes, or three periods if that is longer.
 */
public final class SlurmJobs implements AmendedSource {
    /** Longer than Slurm's own ten seconds, so that its explanation comes first. */
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    private static final Duration KEPT_AT_LEAST = Duration.ofMinutes(5);

    private final Source inner;
    private final SlurmClient client;
    private final Polled jobs;
    private final Polled hosts;
    private final ScheduledExecutorService polls = Executors.newScheduledThreadPool(2, Daemons.named("weir-slurm"));
    private JobList listed = JobList.NONE;

    /** @param every the pause between the end of one poll and the next */
    public SlurmJobs(Source inner, ToolSettings settings, Duration every) {
        this(inner, settings, every, DEADLINE, Collections.max(List.of(KEPT_AT_LEAST, every.multipliedBy(3))));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A poll keeps its own failures.
    SlurmJobs(Source inner, ToolSettings settings, Duration every, Duration deadline, Duration keptFor) {
        if (every.isNegative() || every.isZero()) {
            throw new IllegalArgumentException("the time between polls of Slurm must be above zero, not " + every);
        }
        this.inner = inner;
        this.client = new SlurmClient(settings, deadline);
        this.jobs = new Polled("jobs", client::runningJobs, keptFor);
        this.hosts = new Polled("host states", client::hostStates, keptFor);
        for (Polled polled : List.of(jobs, hosts)) {
            polls.scheduleWithFixedDelay(polled::poll, 0, every.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    /** Whether squeue and sinfo are there. It runs neither. */
    public static boolean isInstalled(ToolSettings settings) {
        try (ToolRunner runner = new ToolRunner(settings)) {
            // A distribution's client is often there unused. One that the site put elsewhere knows its own settings.
            boolean configured = Stream.of("SLURM_CONF", "SLURM_CONF_SERVER")
                            .anyMatch(name -> settings.environment().containsKey(name) || System.getenv(name) != null)
                    || Stream.of("/etc/slurm", "/etc/slurm-llnl", "/run/slurm/conf")
                            .anyMatch(folder -> Files.exists(Path.of(folder, "slurm.conf")));
            return runner.find(Tool.SINFO).isPresent()
                    && runner.find(Tool.SQUEUE)
                            .filter(file -> configured || !(file.startsWith("/usr/bin") || file.startsWith("/bin")))
                            .isPresent();
        }
    }

    @Override
    public Source source() {
        return inner;
    }

    @Override
    public Sweep amend(Sweep sweep) {
        SlurmClient.Answer running = jobs.current();
        SlurmClient.Answer states = hosts.current();
        JobList list = new JobList(running.list().jobs(), states.list().hostStates());
        listed = list.equals(listed) ? listed : list;
        return sweep.with(sweep.state().with(listed))
                .withMoreProblems(running.problems())
                .withMoreProblems(states.problems());
    }

    @Override
    public void close() {
        polls.shutdownNow();
        client.close();
        inner.close();
    }
}
