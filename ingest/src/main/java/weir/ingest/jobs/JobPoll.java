package weir.ingest.jobs;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.jobs.JobList;
import weir.fabric.sweep.JobSource;
import weir.fabric.sweep.SourceException;

/** The last answer of a source of jobs. One thread asks; any thread may look, and never waits. */
final class JobPoll {
    private static final Logger LOG = LoggerFactory.getLogger(JobPoll.class);

    private record Latest(
            JobSource.@Nullable Listing answer,
            long answeredNanos,
            @Nullable String failure) {}

    private final JobSource source;
    private final Duration keptFor;
    private volatile Latest latest = new Latest(null, 0, null);

    JobPoll(JobSource source, Duration keptFor) {
        this.source = source;
        this.keptFor = keptFor;
    }

    void poll() {
        Latest before = latest;
        try {
            latest = new Latest(source.list(), System.nanoTime(), null);
        } catch (SourceException e) {
            latest = new Latest(before.answer(), before.answeredNanos(), e.getMessage());
        } catch (RuntimeException e) {
            // Thrown on, it would silently end all polling.
            LOG.error("Reading {} failed", source.subject(), e);
            latest = new Latest(before.answer(), before.answeredNanos(), e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The last answer, or an empty one with the cause once the source has failed for too long. */
    JobSource.Listing current() {
        Latest now = latest;
        JobSource.Listing answer = now.answer();
        if (now.failure() == null) {
            return answer != null ? answer : new JobSource.Listing(JobList.NONE, List.of());
        }
        String cause = source.subject() + " could not be read: " + now.failure().replaceFirst("\\.$", "") + ". ";
        if (answer != null && System.nanoTime() - now.answeredNanos() < keptFor.toNanos()) {
            return new JobSource.Listing(
                    answer.list(), List.of(cause + "The last list is kept for " + keptFor.toSeconds() + " s."));
        }
        return new JobSource.Listing(JobList.NONE, List.of(cause + "They are unknown until it answers."));
    }
}
