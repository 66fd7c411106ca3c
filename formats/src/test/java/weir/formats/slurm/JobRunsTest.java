package weir.formats.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static weir.formats.slurm.SlurmTablesTest.jobs;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobState;
import weir.formats.dump.Dumps;

/** Ids that are not unique, and states. */
class JobRunsTest {
    private static List<Job> read(String text) {
        return Dumps.readText("pasted", text).jobs().jobs();
    }

    @ParameterizedTest
    @EnumSource(JobState.class)
    void everyStateReadsInAllItsForms(JobState state) {
        for (String word : List.of(state.name(), state.code(), state.name().toLowerCase(Locale.ROOT))) {
            assertThat(read("JOBID STATE NODELIST\n8 " + word + " fir[1-2]\n"))
                    .map(Job::state)
                    .containsExactly(state.name());
        }
        for (int width = 4; width < state.name().length(); width++) {
            Job cut = read("JobID|State|NodeList\n8|" + state.name().substring(0, width) + "+|fir1\n")
                    .get(0);
            assertThat(cut.ranBetween(Instant.MIN, Instant.MAX))
                    .as(cut.state())
                    .isEqualTo(state.name().matches("RUNNING|SIGNALING|RESIZING"));
        }
    }

    @Test
    void squeuesUsualColumnCutsOom() {
        assertThat(jobs("JOBID ST NODELIST(REASON)\n    8 OO (OutOfMemory)\n")).containsExactly("8//OUT_OF_MEMORY/");
    }

    @ParameterizedTest
    @CsvSource({
        "RUNNING STOPPED, STOPPED",
        "SUSPENDED SIGNALING, SUSPENDED",
        "PENDING REQUEUED, REQUEUED",
        "RUNNING POWER_UP_NODE CONFIGURING, CONFIGURING",
        "COMPLETED STAGE_OUT, STAGE_OUT"
    })
    void aFlagInJsonGoesBeforeTheBaseState(String flags, String state) {
        String json = "{\"jobs\": [{\"job_id\": 8, \"job_state\": [\"" + flags.replace(" ", "\",\"") + "\"]}]}";
        assertThat(read(json)).map(Job::state).containsExactly(state);
    }

    @Test
    void eachRunOfARequeuedJobIsKept() {
        String sacct = """
                JobID|JobName|State|Start|End|NodeList
                8|fit|NODE_FAIL|1772442000|1772442100|fir[1-3]
                8.batch|batch|CANCELLED|1772442000|1772442100|fir1
                8|fit|REQUEUED|1772442200|1772442300|fir[1-2]
                8|fit|PENDING|Unknown|Unknown|None assigned
                """;
        assertThat(jobs(sacct))
                .containsExactly("8/fit/NODE_FAIL/fir1 fir2 fir3", "8/fit/REQUEUED/fir1 fir2", "8/fit/PENDING/");
        assertThat(jobs(sacct + sacct)).isEqualTo(jobs(sacct));
    }

    @Test
    void anOlderListDoesNotReviveAJob() {
        assertThat(read("""
                JobID|State|Start|End|NodeList
                8|COMPLETED|1772442000|1772442100|fir[1-2]
                JOBID|STATE|START_TIME|NODELIST
                8|RUNNING|1772442000|fir[1-2]
                """))
                .extracting(Job::state, Job::end)
                .containsExactly(tuple("COMPLETED", Instant.ofEpochSecond(1772442100)));
    }

    @Test
    void tasksWhoseIdsWereCutStayApart() {
        assertThat(jobs("   JOBID ST NODELIST\n123456_1  R fir[1-2]\n123456_1  R fir[3-4]\n"))
                .containsExactly("123456_1//RUNNING/fir1 fir2", "123456_1//RUNNING/fir3 fir4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CLUSTER: east\nJOBID NODELIST\n8 n1\n9 n2\n\nCLUSTER: west\nJOBID NODELIST\n8 n1\n",
                "Cluster|JobID|NodeList\neast|8|n1\neast|9|n2\nwest|8|n1\neast|8.batch|n1\n",
                """
        {"jobs": [{"job_id": 8, "cluster": "east", "nodes": "n1"}, {"job_id": 9, "cluster": "east", "nodes": "n2"},
                  {"job_id": 8, "cluster": "west", "nodes": "n1"}]}
        """
            })
    void anIdOfTwoClustersNamesItsCluster(String text) {
        assertThat(jobs(text)).containsExactly("east:8///n1", "9///n2", "west:8///n1");
    }

    @Test
    void stepsWithoutTheirJobGiveItTheirTimes() {
        assertThat(read("""
                JobID|State|Start|End|NodeList
                8.batch|COMPLETED|1772442000|1772442900|fir1
                8.1|FAILED|1772442100|1772442200|fir[1-2]
                """))
                .containsExactly(new Job(
                        "8",
                        "",
                        List.of("fir1", "fir2"),
                        "",
                        "COMPLETED",
                        Instant.ofEpochSecond(1772442000),
                        Instant.ofEpochSecond(1772442900)));
    }

    @Test
    void aStepThatASpreadsheetSavedAsItsJobStaysAStep() {
        assertThat(jobs("""
                JobID,JobName,State,Start,End,NodeList
                8,fit,COMPLETED,1772442000,1772442900,fir[1-2]
                8.batch,batch,COMPLETED,1772442000,1772442900,fir1
                8,python,FAILED,1772442100,1772442200,fir2
                """)).containsExactly("8/fit/COMPLETED/fir1 fir2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n   ", " "})
    void readsScontrol(String between) {
        String text = """
                JobId=19 ArrayJobId=17 ArrayTaskId=2 JobName=fit JobState=PENDING~UserId=ana(501) GroupId=ana(501)\
                ~JobState=RUNNING Reason=None~StartTime=1772442000 EndTime=1772449000\
                ~ReqNodeList=fir9 ExcNodeList=(null)~NodeList=fir[1-2]~Comment=was NodeList=yew1

                JobId=21 HetJobId=20 HetJobOffset=1 JobName=b~UserId=bo(502)~JobState=SUSPENDED~NodeList=fir1
                """.replace("~", between);
        assertThat(jobs(text)).containsExactly("17_2/fit JobState=PENDING/RUNNING/fir1 fir2", "20+1/b/SUSPENDED/fir1");
        assertThat(read(text).get(0))
                .extracting(Job::user, Job::start, Job::end)
                .containsExactly("ana", Instant.ofEpochSecond(1772442000), null);
    }

    @Test
    void runsWithoutTimesAreToldApartByTheirStates() {
        assertThat(jobs("JobID|State|NodeList\n8|REQUEUED|fir1\n8|RUNNING|fir1\n"))
                .containsExactly("8//REQUEUED/fir1", "8//RUNNING/fir1");
    }

    @Test
    void squeuesStepsAreNoSpreadsheetsNumbers() {
        assertThat(jobs("STEPID NODELIST\n  61.0 fir1\n  61.1 fir2\n")).containsExactly("61///fir1 fir2");
    }
}
