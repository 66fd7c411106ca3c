package weir.ingest.jobs;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.sweep.JobSource;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.ingest.Daemons;
import weir.ingest.amended.AmendedSource;

/**
 * Adds jobs and host states to another source's sweeps. Each {@link JobSource} is polled in the background, so a slow or
 * dead scheduler never delays a sweep.
 */
public final class SourceWithJobs implements AmendedSource {
    private final Source inner;
    private final List<JobSource> sources;
    private final List<JobPoll> polls;
    private final ScheduledExecutorService threads;
    private JobList listed = JobList.NONE;

    /**
     * @param every the pause between the end of one poll and the next
     * @param keptFor how long the last answer of a source outlives it
     */
    @SuppressWarnings("FutureReturnValueIgnored") // A poll keeps its own failures.
    public SourceWithJobs(Source inner, List<JobSource> sources, Duration every, Duration keptFor) {
        this.inner = inner;
        this.sources = sources;
        polls = sources.stream().map(source -> new JobPoll(source, keptFor)).toList();
        threads = Executors.newScheduledThreadPool(sources.size(), Daemons.named("weir-jobs"));
        for (JobPoll poll : polls) {
            threads.scheduleWithFixedDelay(poll::poll, 0, every.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public Source source() {
        return inner;
    }

    @Override
    public Sweep amend(Sweep sweep) {
        List<Job> jobs = new ArrayList<>();
        Map<String, String> hostStates = new HashMap<>();
        List<String> problems = new ArrayList<>();
        for (JobPoll poll : polls) {
            JobSource.Listing listing = poll.current();
            jobs.addAll(listing.list().jobs());
            hostStates.putAll(listing.list().hostStates());
            problems.addAll(listing.problems());
        }
        JobList list = new JobList(jobs, hostStates);
        listed = list.equals(listed) ? listed : list;
        return sweep.with(sweep.state().with(listed)).withMoreProblems(problems);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        sources.forEach(JobSource::close);
        inner.close();
    }
}
