package weir.formats.envelope;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;

/** Each {@code version-N.sweep} holds these sweeps as that version wrote them. A saved copy is never written again. */
class SavedEnvelopesTest {
    static IntStream versions() {
        return IntStream.rangeClosed(1, Envelopes.VERSION);
    }

    static List<Sweep> sweeps() {
        Random random = new Random(1);
        FabricState drawn = RandomSweeps.state(random, 40);
        // The copy has only the registers, and the facts of a job, that there were when it was saved.
        List<Job> jobs = drawn.jobs().jobs().stream()
                .map(job -> new Job(job.id(), job.name(), job.hosts(), job.user(), job.state(), job.start(), job.end()))
                .toList();
        FabricState state = drawn.with(new JobList(jobs, drawn.jobs().hostStates()));
        int codeLimit = 90;
        return List.of(
                RandomSweeps.sweep(1, state, random, codeLimit), RandomSweeps.sweep(2, state, random, codeLimit));
    }

    @ParameterizedTest
    @MethodSource("versions")
    void everyVersionHasASavedCopyThatIsReadWhole(int version) throws IOException {
        List<Sweep> read = new ArrayList<>();
        SweepAssembler assembler =
                new SweepAssembler(digest -> Optional.empty(), assembled -> read.add(assembled.sweep()));
        try (InputStream saved = getClass().getResourceAsStream("version-" + version + SweepFile.EXTENSION)) {
            assertThat(saved).as("the saved copy").isNotNull();
            assertThat(SweepFile.read(saved, assembler::acceptRecorded)).isEmpty();
        }
        assembler.flush();

        assertThat(read).hasSameSizeAs(sweeps());
        for (int i = 0; i < read.size(); i++) {
            Sweep sent = sweeps().get(i);
            assertThat(read.get(i).slot()).isEqualTo(sent.slot());
            assertThat(read.get(i).problems()).isEmpty();
            // Today's encoding puts ports and documents in one order, so equal sweeps give equal messages.
            assertThat(RandomSweeps.encoder("a").encode(read.get(i)))
                    .containsExactlyInAnyOrderElementsOf(
                            RandomSweeps.encoder("a").encode(sent));
        }
    }
}
