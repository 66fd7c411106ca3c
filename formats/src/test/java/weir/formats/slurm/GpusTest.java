package weir.formats.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.jobs.Job;
import weir.formats.dump.Dumps;

class GpusTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cpu=8,gres/gpu=16,gres/gpu:h100=16,node=2 | gres/gpu:4        | 16
            gres/gpu:a100=2,gres/gpu:h100=4           | N/A               | 6
            cpu=8,gres/gpumem=80,gres/gpuutil=7       | (null)            | 0
            billing=8,gres/gpu=1+                     | ''                | 0
            billing=8,gres/gpu                        | ''                | 0
            cpu=8                                     | gres:gpu:h100:4   | 8
            ''                                        | gpu:8(IDX:0-7)    | 16
            ''                                        | gres/gpu:1g.5gb=3 | 6
            ''                                        | gres/gpu:v100     | 2
            """)
    void countsThemOnTwoHosts(String inAll, String perHost, int gpus) {
        assertThat(Gpus.of(inAll, perHost, 2)).isEqualTo(gpus);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "JobID|JobIDRaw|Account|State|NodeList|AllocTRES\n73_4|78|physics|RUNNING|n[1-2]|cpu=8,gres/gpu=16\n",
                "JobID,JobIDRaw,Account,State,NodeList,AllocTRES\n73_4,78,physics,RUNNING,n[1-2],\"cpu=8,gres/gpu=16\"\n",
                """
        {"jobs": [{"account": "physics", "job_id": 78, "array": {"job_id": 73, "task_id": 4}, "nodes": "n[1-2]",
          "tres": {"allocated": [{"type": "cpu", "name": "", "count": 8}, {"type": "gres", "name": "gpu", "count": 16}]}}]}
        """
            })
    void sacctGivesThemWithTheAccountAndTheRawId(String text) throws IOException {
        assertThat(Dumps.readText("jobs", text).jobs().jobs())
                .extracting(Job::id, Job::rawId, Job::account, Job::gpus)
                .containsExactly(tuple("73_4", "78", "physics", 16));
    }
}
