package weir.fabric.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;

/** What holds for every {@link JobSource}. Each has a test that extends this one. */
public abstract class JobSourceContract {
    /** A source with at least one running job. */
    protected abstract JobSource open() throws Exception;

    /** Makes the scheduler start or end a job. */
    protected abstract void changeJobs() throws Exception;

    @Test
    void listsEachJobOnceWithItsHosts() throws Exception {
        try (JobSource source = open()) {
            JobSource.Listing listing = source.list();
            assertThat(source.subject()).matches("\\p{Upper}.*[^.]");
            assertThat(listing.problems()).isEmpty();
            assertThat(listing.list().jobs()).isNotEmpty().extracting(Job::id).doesNotHaveDuplicates();
            assertThat(listing.list().jobs()).allSatisfy(job -> {
                assertThat(job.hosts()).isNotEmpty().doesNotHaveDuplicates();
                assertThat(job.ranBetween(Instant.MIN, Instant.MAX)).isTrue();
            });
        }
    }

    @Test
    void changesOnlyWithTheScheduler() throws Exception {
        try (JobSource source = open()) {
            JobList first = source.list().list();
            assertThat(source.list().list()).isEqualTo(first);
            changeJobs();
            assertThat(source.list().list().jobs()).isNotEqualTo(first.jobs());
        }
    }
}
