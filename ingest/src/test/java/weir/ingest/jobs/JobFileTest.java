package weir.ingest.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.sweep.JobSource;
import weir.fabric.sweep.JobSourceContract;
import weir.fabric.sweep.SourceException;

class JobFileTest extends JobSourceContract {
    private static final String HEADER = "JOBID|STATE|NODELIST\n";

    @TempDir
    Path folder;

    @Override
    protected JobSource open() throws IOException {
        return new JobFile(Files.writeString(folder.resolve("jobs"), HEADER + "7|RUNNING|n[1-4]\n"));
    }

    @Override
    protected void changeJobs() throws IOException {
        Files.writeString(folder.resolve("jobs"), HEADER);
    }

    @Test
    void aLostFileIsNotAnEmptyQueue() throws Exception {
        JobSource source = open();
        JobPoll poll = new JobPoll(source, Duration.ofHours(1));
        poll.poll();
        Files.delete(folder.resolve("jobs"));
        assertThatThrownBy(source::list).isInstanceOf(SourceException.class);
        poll.poll();
        assertThat(poll.current().list().jobs()).hasSize(1);
        assertThat(poll.current().problems()).singleElement().asString().contains("could not be read", "is kept");
    }
}
