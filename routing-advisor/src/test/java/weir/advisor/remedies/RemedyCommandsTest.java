package weir.advisor.remedies;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import weir.fabric.jobs.JobList;

class RemedyCommandsTest {
    @Test
    void aShellHandsEachWordOnAsItIs() throws IOException {
        String[] words = {"printf", "%s\\n", "it's", "$HOME", "`echo x`", "a b; c", "n[1-4]*", "", "\"\\"};
        Process shell = new ProcessBuilder("sh", "-c", RemedyCommands.line(words)).start();
        assertThat(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
                .containsExactly(Arrays.copyOfRange(words, 2, words.length));
    }

    @Test
    void aNameThatSlurmWouldExpandIsNoHost() {
        assertThat(List.of("ALL", "all", "a,b", "n[1-9]", "/etc/hosts", "-x", ""))
                .noneMatch(JobList::isOneName);
        assertThat(List.of("alloy7", "gpu-001.example", "511_3")).allMatch(JobList::isOneName);
    }
}
