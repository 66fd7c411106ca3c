package weir.formats.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.jobs.Job;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class SlurmJsonTest {
    private static final String RECENT_SQUEUE = """
            {"jobs": [
              {"account": "", "job_id": 19, "name": "a|b", "nodes": "fir[1-2]", "job_state": ["RUNNING"], "user_name": "ana",
               "array_job_id": {"set": true, "infinite": false, "number": 17},
               "array_task_id": {"set": true, "infinite": false, "number": 0}, "array_task_string": "",
               "start_time": {"set": true, "infinite": false, "number": 1772442000},
               "end_time": {"set": true, "infinite": false, "number": 1772449000}},
              {"job_id": 17, "name": "c", "nodes": "", "job_state": ["PENDING"], "array_task_string": "1-4",
               "array_job_id": {"set": true, "number": 17}, "array_task_id": {"set": false, "number": 0}}
            ], "meta": {"slurm": {"release": "24.11.1"}}, "errors": []}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"", "\ufeff", "[ops@head ~]$ squeue --json\r\n"})
    void readsRecentSqueue(String above) {
        assertThat(SlurmTablesTest.jobs(above + RECENT_SQUEUE))
                .containsExactly("17_0/a|b/RUNNING/fir1 fir2", "17_[1-4]/c/PENDING/");
        assertThat(Dumps.readText("pasted", RECENT_SQUEUE).jobs().jobs().get(0))
                .extracting(Job::user, Job::start, Job::end)
                .containsExactly("ana", Instant.ofEpochSecond(1772442000), null);
    }

    @Test
    void readsOlderSqueueAndSacct() {
        assertThat(SlurmTablesTest.jobs("""
                {"meta": {"Slurm": {"release": "22.05.8"}}, "jobs": [{"job_id": 6, "name": "h", "nodes": "b1", "job_state": "RUNNING",
                  "array_job_id": 0, "array_task_id": null, "het_job_id": 5, "het_job_offset": 1}]}
                {"jobs": [{"job_id": 8, "name": "s", "nodes": "None assigned", "state": {"current": ["CANCELLED"]},
                  "het": {"job_id": 0, "job_offset": null}, "steps": [{"nodes": {"range": "b9"}}]}]}
                """)).containsExactly("5+1/h/RUNNING/b1", "8/s/CANCELLED/");
    }

    @Test
    void readsHostStatesOfBothLayouts() {
        Contents contents = Dumps.readText("pasted", """
                {"sinfo": [{"node": {"state": ["MIXED", "DRAIN"]}, "nodes": {"total": 2, "nodes": ["a1", "a2"]}}]}
                {"nodes": [{"name": "a3", "state": "idle", "state_flags": ["NOT_RESPONDING"]}]}
                """);
        assertThat(contents.jobs().hostStates()).isEqualTo(Map.of("a1", "draining", "a2", "draining", "a3", "idle*"));
    }

    @Test
    void aCutFileGivesItsWholeJobsAndAWarning() {
        List<Job> whole = Dumps.readText("pasted", RECENT_SQUEUE).jobs().jobs();
        for (int length = RECENT_SQUEUE.indexOf("}},") + 2; length < RECENT_SQUEUE.length() - 1; length++) {
            Contents cut = Dumps.readText("pasted", RECENT_SQUEUE.substring(0, length));
            assertThat(cut.jobs().jobs()).isNotEmpty().isSubsetOf(whole);
            assertThat(cut.warnings())
                    .singleElement()
                    .satisfies(warning -> assertThat(warning.line()).isGreaterThan(5));
        }
    }
}
