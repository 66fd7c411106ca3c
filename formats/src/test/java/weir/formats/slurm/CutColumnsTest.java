package weir.formats.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static weir.formats.slurm.SlurmTablesTest.brief;
import static weir.formats.slurm.SlurmTablesTest.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.jobs.Job;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

/** Tables as squeue prints them in columns of any width: it cuts without a mark, and {@code -O} leaves no gap. */
class CutColumnsTest {
    private static final List<String> LISTS = List.of(
            "fir07",
            "fir[01-04]",
            "fir[01,03-05],yew12",
            "fir01,store02,viz-large3",
            "fir[01-02,05,07,11-14,20]",
            "fir[01-02,05,07,123],yew11",
            "rack12-compute-node017");
    private static final List<String> NAMES =
            List.of("fit", "run2", "a_very_long_name_of_a_job7", "tune the large model again");

    private static String cell(String value, int width) {
        return String.format("%-" + width + "." + width + "s", value);
    }

    @Property(seed = "1", tries = 2000)
    void aListIsWholeOrWarnedOfAndNoHostIsMadeUp(@ForAll long seed, @ForAll boolean usual, @ForAll boolean headed) {
        Random random = new Random(seed);
        String gap = usual ? "" : List.of("", " ", "|").get(random.nextInt(3));
        int[] widths = random.ints(4, 10, 28).map(width -> usual ? 20 : width).toArray();
        List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3));
        Collections.shuffle(headed || !usual ? order : order.subList(1, 4), random);
        List<List<String>> rows = new ArrayList<>();
        if (headed || !usual) {
            rows.add(List.of("JOBID", "NAME", "STATE", "NODELIST"));
        }
        Map<String, String> lists = new LinkedHashMap<>();
        for (int id = 61; id < 65; id++) {
            String list = id == 61 ? "fir[01-04]" : LISTS.get(random.nextInt(LISTS.size()));
            lists.put(Integer.toString(id), list);
            rows.add(List.of(Integer.toString(id), NAMES.get(random.nextInt(NAMES.size())), "RUNNING", list));
        }
        boolean stripped = usual && random.nextBoolean();
        String text = rows.stream()
                .map(row -> order.stream()
                        .map(column -> cell(row.get(column), widths[column]))
                        .collect(Collectors.joining(gap)))
                .map(line -> (stripped ? line.stripTrailing() : line) + "\n")
                .collect(Collectors.joining());

        Contents contents = Dumps.readText("pasted", text);

        assertThat(contents.jobs().jobs()).as(text).map(Job::id).containsExactlyElementsOf(lists.keySet());
        for (Job job : contents.jobs().jobs()) {
            String list = lists.get(job.id());
            int line = rows.size() - 64 + Integer.parseInt(job.id());
            assertThat(HostList.expand(list)).as(text).containsAll(job.hosts());
            if (list.length() < widths[3] - 1
                    || contents.warnings().stream().noneMatch(warning -> warning.line() == line)) {
                assertThat(job.hosts()).as(text).isEqualTo(HostList.expand(list));
            }
        }
    }

    @Test
    void rightAlignedValuesThatTouchAreParted() {
        assertThat(jobs("   JOBID    NAME    NODELIST\n      61training  fir[01-02]\n      62training fir01,yew02\n"))
                .containsExactly("61/training//fir01 fir02", "62/training//fir01 yew02");
    }

    @Test
    void columnsWithoutAWidthAreNotParted() {
        assertThat(jobs("JOBID NAME NODELIST\n12345 trainer2 \n12346 trainer3 fir01\n"))
                .containsExactly("12345/trainer2//", "12346/trainer3//fir01");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$ squeue -h -o '%i|%11N'\n5|fir01,yew12\n",
                "$ squeue -h -O JobID:6,NodeList:11\n5     fir01,yew12\n",
                "JOBID NODELIST            USER\n5     fir01,fir02,yew      ana\n",
                "JOBID STATE NODELIST\n5 RUNNING fir01,viz-\n",
                "JOBID|NODELIST\n5|fir[01-02],\n",
                "5|run2\n",
                "5|RUNNING|run2\n",
                "5,run2,fir[1-2],RUNNING\n"
            })
    void hostsInDoubtAreLeftOutWithAWarning(String text) {
        Contents contents = Dumps.readText("pasted", text);
        assertThat(contents.jobs().jobs()).extracting(Job::id, Job::hosts).containsExactly(tuple("5", List.of()));
        assertThat(contents.warnings()).hasSize(1);
    }

    @Test
    void aLaterRowShowsWhichColumnHoldsTheHosts() {
        assertThat(jobs("5|yew7|run2\n6|fir[1-2]|run3\n")).containsExactly("5/run2//yew7", "6/run3//fir1 fir2");
        assertThat(jobs("5 run2 yew7\n6 run3 fir[1-2]\n")).containsExactly("5/run2//yew7", "6/run3//fir1 fir2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"^|^", "||", "@", "::", ";|;", "~~~"})
    void theHeaderShowsSacctsDelimiter(String by) {
        assertThat(jobs("JobID#JobName#NodeList#User#\n5#a|b, c#fir[1,3]#ana#\n".replace("#", by)))
                .containsExactly("5/a|b, c//fir1 fir3");
    }

    @Test
    void aRowThatDoesNotFitCostsTheRowsBelowItNothing() {
        Contents contents =
                Dumps.readText("pasted", "JobID|NodeList|State|JobName\n5|fir[1-2]|NAPPING|a\n6|fir3|CD|run2\n");
        assertThat(brief(contents)).containsExactly("6/run2/COMPLETED/fir3");
        assertThat(contents.warnings()).map(Warning::line).containsExactly(2);
    }

    @Test
    void sacctsMarkCostsNoJobAndAStepDoesNotStandInForACutList() {
        Contents contents = Dumps.readText("pasted", """
                JobID           JobName NodeList
                ------------ ---------- --------
                12345678_12         fit fir[1-2]
                12345678_12+      batch     fir1
                12345678_13+        fit fir[3-4]
                12345678_13+      batch     fir3
                12345678_13+        fit fir[5-6]
                7                  eval fir[10-+
                7.batch           batch    fir10
                """);
        assertThat(brief(contents))
                .containsExactly(
                        "12345678_12/fit//fir1 fir2",
                        "12345678_13+/fit//fir3 fir4",
                        "12345678_13+/fit//fir5 fir6",
                        "7/eval//");
        assertThat(contents.warnings()).map(Warning::line).containsExactly(5, 8);
    }

    @Test
    void aTableThatLostItsTabsIsRefusedWithThatCause() {
        assertThatThrownBy(() -> Dumps.readText("pasted", "JobIDStateNodeList\n5RUNNINGfir1\n"))
                .hasMessageContaining("no space between its headings");
    }
}
