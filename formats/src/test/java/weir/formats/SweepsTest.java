package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.Nanos;
import weir.fabric.counters.Counter;
import weir.fabric.sweep.Sweep;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class SweepsTest {
    private static final long START = Nanos.of(Instant.parse("2026-03-02T09:00:00Z"));

    private final List<Warning> warnings = new ArrayList<>();

    private static Path write(Path folder, String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private List<Sweep> sweeps(Contents contents) {
        return contents.sweeps(Samples.topology(), warnings::add);
    }

    private static List<Long> seconds(Sweep sweep) {
        return IntStream.range(0, sweep.readings().size())
                .mapToObj(row -> (sweep.readings().time(row).wallNanos() - START) / Nanos.PER_SECOND)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "20260302T090010Z.perfquery",
                "pq-2026-03-02_09-00-10.txt",
                "2026-03-02T10:00:10+01:00",
                "1772442010.txt",
                "1772442010000.log",
                "20260302-090010/leaf.txt"
            })
    void takesTheTimeFromTheName(String name) {
        assertThat(seconds(
                        sweeps(Dumps.readText(name, Samples.extended(21, 1, 5))).get(0)))
                .containsExactly(10L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Mon Mar  2 09:00:10 UTC 2026",
                "Mon Mar  2 10:00:10 AM CET 2026",
                "1772442010.000000000",
                "2026-03-02T09:00:10,000000000+00:00",
                "=== 2026-03-02 09:00:10 ===",
                "# time: 1772442010"
            })
    void takesTheTimeFromALineAbove(String line) {
        String text = "1772442000\n" + Samples.extended(21, 1, 5) + line + "\n" + Samples.extended(21, 1, 6);

        assertThat(sweeps(Samples.read(text))).map(SweepsTest::seconds).containsExactly(List.of(0L), List.of(10L));
    }

    @Test
    void joinsTheFilesOfASweepEvenIfASwitchMissedOne(@TempDir Path folder) throws IOException {
        write(folder, "low-basic-20260302T090000Z", Samples.basic(21, 1, 2));
        write(folder, "low-x-20260302T090001Z", Samples.extended(21, 1, 5));
        write(folder, "top-x-20260302T090010Z", Samples.extended(22, 4, 7));
        write(folder, "low-basic-20260302T090011Z", Samples.basic(21, 1, 3));
        write(folder, "low-x-20260302T090012Z", Samples.extended(21, 1, 6));

        List<Sweep> sweeps = sweeps(Dumps.read(List.of(folder)));

        assertThat(sweeps).map(SweepsTest::seconds).containsExactly(List.of(1L), List.of(10L, 12L));
        assertThat(sweeps.get(1).readings().value(1, Counter.SYMBOL_ERRORS.basic()))
                .isEqualTo(3);
        assertThat(warnings).isEmpty();
    }

    @Test
    void modificationTimesCountOnlyIfTheUserSaysSo(@TempDir Path folder) throws IOException {
        for (int second : new int[] {30, 100}) {
            Path file = write(folder, "20260302T090000Z/" + second, Samples.extended(21, 1, second));
            Files.setLastModifiedTime(file, FileTime.from(Nanos.toInstant(START).plusSeconds(second)));
        }
        assertThatThrownBy(() -> sweeps(Dumps.read(List.of(folder))))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContainingAll("no times", "--file-times");

        Contents contents = Dumps.read(List.of(folder)).dated(new Dating(true, Dating.NO_TIME));

        assertThat(sweeps(contents)).map(SweepsTest::seconds).containsExactly(List.of(30L), List.of(100L));
        assertThat(contents.counters().get(0).values()).containsEntry(Counter.XMIT_DATA.extended(), 100L);
    }

    @Test
    void warnsOnceOfAMissingPortAndOfSweepsWithOneTime() {
        String sweep = Samples.extended(21, 1, 5) + Samples.extended(99, 1, 5);

        assertThat(sweeps(Dumps.readText("20260302T090000Z", sweep + sweep))).hasSize(2);
        assertThat(warnings).extracting(Warning::line).containsExactly(7, 13);
    }

    @Test
    void filesWithoutATimeMakeOneSweepOrJoinTheOnlyOne(@TempDir Path temporary) throws IOException {
        // The digits in the name of a temporary folder may read as a time.
        Path folder = temporary.resolve("dumps");
        write(folder, "low", Samples.extended(21, 1, 5));
        write(folder, "low-basic", Samples.basic(21, 1, 2));
        Contents undated = Dumps.read(List.of(folder));
        assertThat(undated.isUndated()).isTrue();
        assertThat(sweeps(undated)).map(sweep -> sweep.slot().startNanos()).containsExactly(Dating.NO_TIME);

        write(folder, "top-20260302T090010Z", Samples.extended(22, 4, 7));
        assertThat(sweeps(Dumps.read(List.of(folder)))).map(SweepsTest::seconds).containsExactly(List.of(10L, 10L));
        assertThat(warnings).isEmpty();
    }

    @Test
    void countersWithoutATimeAreLeftOutOfASeries() {
        String text = Samples.extended(21, 1, 4) + "1772442000\n" + Samples.extended(21, 1, 5) + "1772442010\n"
                + Samples.extended(21, 1, 6);

        assertThat(sweeps(Samples.read(text))).map(SweepsTest::seconds).containsExactly(List.of(0L), List.of(10L));
        assertThat(warnings).singleElement().asString().contains("have no time");
    }
}
