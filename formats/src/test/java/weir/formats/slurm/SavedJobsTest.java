package weir.formats.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.formats.slurm.SlurmTablesTest.brief;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.jobs.Job;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

/** Job lists that have been through a spreadsheet. */
class SavedJobsTest {
    private static final String HEADER = "JobID;State;Start;End;NodeList\n";

    private static Instant local(String time) {
        return LocalDateTime.parse(time).atZone(ZoneId.systemDefault()).toInstant();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "14/03/2026 15:00",
                "3/14/2026 3:00 PM",
                "3/14/26 3:00:00 pm",
                "14.03.26 15:00",
                "14-03-2026 15:00:00",
                "2026/3/14 15:00",
                "2026-03-14 15:00:00.000",
                "14-Mar-26 15:00",
                "March 14, 2026 at 3:00 PM",
                "Sat, 14 Mar 2026 15:00",
                "46095.625",
                "46095,625",
                "'2026-03-14T15:00:00"
            })
    void readsATimeHoweverItIsWritten(String time) {
        Contents contents = Dumps.readText("saved", HEADER + "8;RUNNING;" + time + ";;fir1\n");
        assertThat(contents.warnings()).isEmpty();
        assertThat(contents.jobs().jobs()).map(Job::start).containsExactly(local("2026-03-14T15:00"));
    }

    @Property(seed = "1", tries = 200)
    void anyRowShowsTheOrderOfDayAndMonthForAll(@ForAll long seed) {
        Random random = new Random(seed);
        DateTimeFormatter format = DateTimeFormatter.ofPattern(
                List.of("d/M/yyyy H:mm", "M/d/yy h:mm a", "dd-MM-yy hh:mm:ss a", "MM/dd/yyyy HH:mm")
                        .get(random.nextInt(4)),
                Locale.US);
        List<LocalDateTime> starts =
                new ArrayList<>(List.of(LocalDateTime.of(2026, 5, 13 + random.nextInt(15), 12, 0)));
        random.ints(5, 0, 12 * 24)
                .forEach(hours -> starts.add(LocalDateTime.of(2026, 6, 1, 0, 0).plusHours(hours)));
        Collections.shuffle(starts, random);
        StringBuilder text = new StringBuilder(HEADER);
        for (LocalDateTime start : starts) {
            text.append(text.length() + ";FAILED;" + format.format(start) + ";" + format.format(start.plusMinutes(9))
                    + ";fir1\n");
        }

        assertThat(Dumps.readText("saved", text.toString()).jobs().jobs())
                .map(Job::start)
                .isEqualTo(starts.stream().map(start -> local(start.toString())).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "9;FAILED;13/01/2026 9:00;;fir1\n9;FAILED;01/14/2026 9:00;;fir2\n"})
    void anOrderThatNoRowSettlesIsRefused(String others) {
        assertThatThrownBy(() ->
                        Dumps.readText("saved", HEADER + "8;FAILED;03/04/2026 9:00;03/04/2026 9:30;fir1\n" + others))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContainingAll("saved:2", "03/04/2026", "day or its month");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.77E+09", "3/14/2026", "########", "2026-03-14T15", "177244200"})
    void aJobWhoseTimesAreLostIsNotTakenToRun(String time) {
        Contents contents = Dumps.readText("saved", "JobID,End,NodeList\n8," + time + ",fir1\n");
        assertThat(contents.jobs().jobs()).singleElement().matches(Job::lacksTimes);
        assertThat(contents.warnings()).singleElement().asString().contains(time);
    }

    @Test
    void theElapsedTimeGivesAMissingEnd() {
        assertThat(Dumps.readText("saved", "JobID|State|Start|Elapsed|NodeList\n8|TIMEOUT|1772442000|1-00:01:05|fir1\n")
                        .jobs()
                        .jobs())
                .map(Job::end)
                .containsExactly(Instant.ofEpochSecond(1772442000 + 86_465));
    }

    @ParameterizedTest
    @ValueSource(strings = {"6,100", "6.100", "6 100", "6100,0", "6100.00", "'6100", "\"=\"\"6100\"\"\""})
    void anIdMayBeWrittenAsANumber(String id) {
        assertThat(brief(Dumps.readText("saved", "sep=;\nJobs;;\nJobID;NodeList;;\n" + id + ";fir1, yew2\n")))
                .containsExactly("6100///fir1 yew2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"6.10E+06", "6,10E+06"})
    void aRoundedIdIsNoJob(String id) {
        Contents contents = Dumps.readText("saved", "JobID;NodeList\n" + id + ";fir1\n");
        assertThat(contents.jobs().jobs()).isEmpty();
        assertThat(contents.warnings()).singleElement().asString().contains("rounded");
    }

    @Test
    void aQuotedCellMayHoldLineBreaksAndAnOpenOneCostsOnlyItsRow() {
        Contents contents = Dumps.readText(
                "saved", "JobID,JobName,NNodes,NodeList\n5,\"two\nlines\",#N/A,fir1\n6,\"open\n7,c,1,fir3\n");
        assertThat(brief(contents)).containsExactly("5/two lines//fir1", "7/c//fir3");
        assertThat(contents.warnings()).map(Warning::line).containsExactly(4);
    }
}
