package weir.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.NoNewSampleException;
import weir.fabric.sweep.SourceException;
import weir.formats.envelope.SweepAssembler;
import weir.formats.envelope.SweepFile;

class CollectorTest {
    private static final FabricId FABRIC = new FabricId("east");
    private static final long SECOND = Nanos.PER_SECOND;

    private final List<Collector.Report> reports = new ArrayList<>();
    private final List<List<Message>> sent = new ArrayList<>();
    private final TestTimer timer = new TestTimer();

    private static final class TestTimer implements SlotClock.Timer {
        long monotonic;
        long wallOffset = 1000 * SECOND;

        @Override
        public ReadTime now() {
            return new ReadTime(monotonic + wallOffset, monotonic, 7);
        }

        @Override
        public void sleep(long nanos) {
            monotonic += nanos;
        }
    }

    private Collector collector(CountingSource.Hook hook, Sink sink) {
        return new Collector(FABRIC, "rack/1", new CountingSource(hook), Duration.ofSeconds(10), sink, reports::add);
    }

    private List<Long> slots() {
        return reports.stream()
                .map(report -> report.slot().startNanos() / SECOND)
                .toList();
    }

    @Test
    void skipsASlotThatIsTooCloseAndThoseThatASweepOverran() throws Exception {
        timer.sleep(8 * SECOND);
        collector(sweep -> timer.sleep(sweep == 2 ? 25 * SECOND : SECOND), sent::add)
                .run(4, timer);
        assertThat(slots()).containsExactly(1000L, 1020L, 1030L, 1060L);
        assertThat(reports.get(2).seconds()).isEqualTo(25);
    }

    @Test
    void aSlotWithoutANewSampleIsNeitherSentNorCounted() throws Exception {
        collector(
                        sweep -> {
                            if (timer.monotonic % (30 * SECOND) != 0) {
                                throw new NoNewSampleException();
                            }
                        },
                        sent::add)
                .run(3, timer);
        assertThat(slots()).containsExactly(1000L, 1030L, 1060L);
        assertThat(sent).hasSize(3);
    }

    @Test
    void followsAClockThatLeapsAndReturnsWithoutRepeatingASlot() throws Exception {
        long[] steps = {0, 5000, -5020, 0, 0};
        collector(sweep -> timer.wallOffset += steps[sweep] * SECOND, sent::add).run(5, timer);
        assertThat(slots()).containsExactly(1000L, 1010L, 6020L, 1020L, 1030L);
    }

    @Test
    void aFailedSweepEndsWithItsProblemAndTheRunGoesOn() throws Exception {
        collector(
                        sweep -> {
                            if (sweep == 0) {
                                throw new SourceException("no port is up");
                            }
                            if (sweep == 1) {
                                throw new IllegalStateException("oops");
                            }
                        },
                        sent::add)
                .run(3, timer);
        assertThat(reports).extracting(Collector.Report::ports).containsExactly(0, 0, CountingSource.PORTS);
        assertThat(sent.get(0))
                .singleElement()
                .isInstanceOfSatisfying(
                        Message.SweepEnd.class,
                        end -> assertThat(end.problems()).containsExactly("no port is up"));
        assertThat(reports.get(1).problems().get(0)).contains("oops");
    }

    @Test
    void documentsGoAgainAfterAFailedSend() throws Exception {
        collector(sweep -> {}, messages -> {
                    sent.add(messages);
                    if (sent.size() == 1) {
                        throw new IOException("away");
                    }
                })
                .run(3, timer);
        assertThat(reports).extracting(Collector.Report::sent).containsExactly(false, true, true);
        assertThat(sent)
                .extracting(messages -> messages.get(0) instanceof Message.Piece)
                .containsExactly(true, true, false);
    }

    @Test
    void aSecondRunAddsToAFolderAndClearsWhatACrashLeft(@TempDir Path folder) throws Exception {
        collector(sweep -> {}, new FolderSink(folder)).run(2, timer);
        Files.writeString(folder.resolve(".east-rack_1.partial"), "torn".repeat(10_000));
        collector(sweep -> {}, new FolderSink(folder)).run(2, timer);

        List<SweepAssembler.Assembled> read = new ArrayList<>();
        SweepAssembler assembler = new SweepAssembler(version -> Optional.empty(), sweep -> read.add(sweep));
        try (Stream<Path> listing = Files.list(folder)) {
            List<Path> files = listing.sorted().toList();
            assertThat(files).hasSize(4);
            for (Path file : files) {
                try (InputStream in = Files.newInputStream(file)) {
                    assertThat(SweepFile.read(in, assembler::acceptRecorded)).isEmpty();
                }
            }
        }
        assembler.flush();
        assertThat(read)
                .hasSize(3)
                .allMatch(sweep -> sweep.complete() && sweep.sweep().state().equals(CountingSource.STATE));
    }

    @Test
    void eachRunHasItsOwnClockEpoch() throws Exception {
        Collector collector = collector(sweep -> {}, sent::add);
        collector.run(1);
        collector.run(1);
        assertThat(sent)
                .extracting(messages -> ((Message.Block) messages.get(messages.size() - 2))
                        .readings()
                        .time(0)
                        .clockEpoch())
                .doesNotHaveDuplicates()
                .doesNotContain(ReadTime.WALL_EPOCH);
    }
}
