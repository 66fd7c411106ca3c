package weir.fabric.sweep;

import java.util.List;
import weir.fabric.jobs.JobList;

/** Where jobs and the states of hosts come from. One thread at a time asks it. */
public interface JobSource extends AutoCloseable {
    /** @param problems a sentence for each thing that could not be read */
    record Listing(JobList list, List<String> problems) {}

    /** What it lists, in the plural, as a sentence would begin: {@code Slurm's jobs}. */
    String subject();

    /**
     * What the scheduler says now. It may take long.
     *
     * @throws SourceException if that is not known, which is not the same as no jobs; the next call tries again
     */
    Listing list() throws SourceException, InterruptedException;

    @Override
    default void close() {}
}
