package weir.formats.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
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
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class SlurmTablesTest {
    private static final String SQUEUE = """
                         JOBID PARTITION     NAME     USER ST       TIME  NODES NODELIST(REASON)
                    73_[4-8%2]       gpu    sweep      ana PD       0:00      1 (ReqNodeNotAvail, UnavailableNodes:fir004)
                            71       gpu a b c  d      ana  R    1:02:03      3 fir[008-009],yew10
                          72+1       gpu     eval       bo CG       0:09      1 fir012
            """;
    private static final String SACCT = """
            JobID           JobName      User      State        NodeList
            ------------ ---------- --------- ---------- ---------------
            81           long name+       ana CANCELLED+    fir[001-002]
            81.batch          batch            CANCELLED          fir001
            82                 next        bo    PENDING   None assigned
            """;

    /** Each job as "id/name/state/hosts", from text that must give no warning. */
    static List<String> jobs(String text) {
        Contents contents = Dumps.readText("pasted", text);
        assertThat(contents.warnings()).isEmpty();
        return brief(contents);
    }

    static List<String> brief(Contents contents) {
        return contents.jobs().jobs().stream()
                .map(job -> String.join("/", job.id(), job.name(), job.state(), String.join(" ", job.hosts())))
                .toList();
    }

    @Test
    void readsSqueueWithAndWithoutItsHeader() {
        assertThat(jobs(SQUEUE))
                .containsExactly(
                        "73_[4-8%2]/sweep/PENDING/",
                        "71/a b c  d/RUNNING/fir008 fir009 yew10", "72+1/eval/COMPLETING/fir012");
        assertThat(jobs(SQUEUE.substring(SQUEUE.indexOf('\n') + 1))).isEqualTo(jobs(SQUEUE.replaceAll(" +", " ")));
    }

    @Test
    void foldsStepsIntoTheirJob() {
        assertThat(jobs(SACCT)).containsExactly("81/long name+/CANCELLED/fir001 fir002", "82/next/PENDING/");
        assertThat(jobs("JobID|JobName|NodeList|\n9.batch|batch|b1|\n9.0|python|b[1-2]|\n"))
                .containsExactly("9///b1 b2");
    }

    @Test
    void anEmptyHostColumnDoesNotTakeAWordOfTheName() {
        assertThat(jobs("JOBID       NAME NODELIST\n    5   try run2\n")).containsExactly("5/try run2//");
    }

    @ParameterizedTest
    @ValueSource(strings = {"|", ",", ";", "\t"})
    void aSeparatorInANameStaysInTheName(String by) {
        String text = "jobid|JobName|state|NodeList\n61|tune|pass 3|RUNNING|fir[01,03],yew2\n|||\n62|x|PD|\n";
        assertThat(jobs(text.replace("|", by)))
                .containsExactly("61/tune" + by + "pass 3/RUNNING/fir01 fir03 yew2", "62/x/PENDING/");
    }

    @Test
    void readsASpreadsheetsQuotes() {
        assertThat(jobs("\"NodeList\",\"Job ID\",\"Name\"\n\"a1,login\",7,\"say \"\"hi\"\", twice\"\n"))
                .containsExactly("7/say \"hi\", twice//a1 login");
    }

    @Test
    void readsRowsWithoutAHeader() {
        assertThat(jobs("30|\n31|yew7\n")).containsExactly("30///", "31///yew7");
        assertThat(jobs("31|fir[09-10]\n32|yew7\n33|\n34|login\n"))
                .containsExactly("31///fir09 fir10", "32///yew7", "33///", "34///login");
        assertThat(jobs("31|run2|RUNNING|yew7\n32|run3|PENDING|\n"))
                .containsExactly("31/run2/RUNNING/yew7", "32/run3/PENDING/");
        assertThat(jobs("$ squeue -h -o '%N;%u;%i;%j'\nlogin;ana;4;run2\n")).containsExactly("4/run2//login");
    }

    @Test
    void placeholdersAndReasonsAreNoHosts() {
        String text =
                "JobID|State|Start|NodeList\n40|CANCELLED by 77|None|None assigned\n\n41_[1-5]|PENDING|(ReqNodeNotAvail, UnavailableNodes:fir2)\n";
        assertThat(jobs(text)).containsExactly("40//CANCELLED by 77/", "41_[1-5]//PENDING/");
        assertThat(Dumps.readText("pasted", text).jobs().jobs()).allMatch(job -> job.start() == null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,eth0",
                "12 mlx5_0",
                "1|2|3",
                "7|some words",
                "3;leaf1;spine2",
                "4 1[  ] ==( 4X)",
                "the jobid has a name, they say"
            })
    void otherTextIsNotTakenForJobs(String line) {
        assertThatThrownBy(() -> Dumps.readText("pasted", line + "\n")).isInstanceOf(UnusableInputException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "JobID   NodeList\n----- ----------\n5     fir001,fi+\n",
                "JOBID   NODELIST\n    5 fir001,fir\n",
                "JOBID|NODES|NODELIST\n5|3|fir001,fir0\n",
                "JOBID|NODELIST\n5|fir[001-0\n",
                "JOBID|NODELIST\n5|fir[1-9999999]\n",
                "JOBID|STATE\n5|RUNNING\n"
            })
    void hostsThatCannotBeTrustedAreLeftOutWithAWarning(String text) {
        Contents contents = Dumps.readText("pasted", text);
        assertThat(contents.jobs().jobs())
                .singleElement()
                .satisfies(job -> assertThat(job.hosts()).isEmpty());
        assertThat(contents.warnings())
                .singleElement()
                .satisfies(warning ->
                        assertThat(warning.line()).isEqualTo(text.lines().count()));
    }

    @Test
    void aDamagedRowIsNotReadByGuessing() {
        Contents contents = Dumps.readText("pasted", "JobID|JobName|State|NodeList\n5|run2\n6|b|R|fir1\n");
        assertThat(brief(contents)).containsExactly("6/b/RUNNING/fir1");
        assertThat(contents.warnings()).hasSize(1);
    }

    @Test
    void timesAreLocalUnlessTheySayOtherwiseAndNeverForecasts() {
        List<Job> jobs = Dumps.readText("pasted", """
                JOBID|STATE|START_TIME|END_TIME|NODELIST
                1|COMPLETED|2026-03-02T09:00:00|2026-03-02 12:00:00 +0200|a1
                2|RUNNING|1772442000|2027-01-01T00:00:00|a2
                3|PENDING|2027-01-01T00:00:00|N/A|
                """).jobs().jobs();
        assertThat(jobs)
                .extracting(Job::start, Job::end)
                .containsExactly(
                        tuple(
                                LocalDateTime.parse("2026-03-02T09:00")
                                        .atZone(ZoneId.systemDefault())
                                        .toInstant(),
                                Instant.parse("2026-03-02T10:00:00Z")),
                        tuple(Instant.ofEpochSecond(1772442000), null),
                        tuple(null, null));
    }

    @Test
    void readsHostStates() {
        Contents contents = Dumps.readText("pasted", """
                PARTITION AVAIL  TIMELIMIT  NODES  STATE NODELIST
                gpu*         up   infinite      2  alloc fir[1-2]
                gpu*         up   infinite      1 drain* fir3
                spare        up   infinite      0    n/a
                """);
        assertThat(contents.warnings()).isEmpty();
        assertThat(contents.jobs().hostStates())
                .isEqualTo(Map.of("fir1", "allocated", "fir2", "allocated", "fir3", "drained*"));
    }

    @Test
    void noCutGivesAWrongHostWithoutAWarning() {
        String text = SQUEUE + SACCT + "\n91|fir[020-021],fir030\n92|fir031\n";
        Map<String, List<String>> whole =
                Dumps.readText("pasted", text).jobs().jobs().stream().collect(Collectors.toMap(Job::id, Job::hosts));
        for (int length = text.indexOf('\n'); length < text.length(); length++) {
            Contents cut = Dumps.readText("pasted", text.substring(0, length));
            if (cut.warnings().isEmpty()) {
                assertThat(cut.jobs().jobs())
                        .as(text.substring(0, length))
                        .allSatisfy(job -> assertThat(whole.get(job.id())).containsAll(job.hosts()));
            }
        }
    }

    @Property(seed = "1", tries = 50)
    void pastedTextReadsLikeTheCleanText(
            @ForAll boolean prompts, @ForAll boolean indented, @ForAll boolean windows, @ForAll boolean spaced) {
        String text = (prompts
                        ? "$ squeue -l\nMon Mar 02 09:00:00 2026\n" + SQUEUE + "$ sacct\n" + SACCT
                        : SQUEUE + SACCT)
                .indent(indented ? 2 : 0)
                .replace("\n", (windows ? "\r\n" : "\n").repeat(spaced ? 2 : 1));
        assertThat(jobs(text)).isEqualTo(jobs(SQUEUE + SACCT));
    }

    @Property(seed = "1", tries = 500)
    void damageNeverThrows(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text =
                new StringBuilder(SQUEUE + SACCT + "JobID,Name,Start,NodeList\n5,a,1772442000,b[1,2],c3\n\n6|d[1-2]\n");
        List<String> edits = List.of("", "\n", "999", "\"", "|", ",", "[", "]", "(", " ", "+");
        for (int edit = 0; edit < 12; edit++) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(4), edits.get(random.nextInt(edits.size())));
        }
        assertThat(Dumps.readText("pasted", "1|a[1-2]\n" + text).jobs().jobs())
                .allSatisfy(job -> assertThat(job.hosts()).allMatch(host -> host.matches("[\\w.-]+")));
    }

    @Test
    void anIdWithDecimalsIsAJobUnlessItsJobStandsAbove() {
        Contents contents = Dumps.readText("saved", """
                JobID,JobName,State,NodeList
                61.0,train,RUNNING,fir001
                61.0,python,COMPLETED,fir001
                62.00,eval,RUNNING,fir002
                """);

        assertThat(brief(contents)).containsExactly("61/train/RUNNING/fir001", "62/eval/RUNNING/fir002");
        assertThat(contents.warnings()).singleElement().asString().contains("'61.0' has no job above it");
    }
}
