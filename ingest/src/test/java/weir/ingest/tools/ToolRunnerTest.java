package weir.ingest.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.Nanos;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.SourceException;

@Timeout(60)
class ToolRunnerTest {
    private static final Duration LONG = Duration.ofSeconds(50);
    private static final String HANG =
            "pwd > $HERE/folder; mkdir litter; echo early; sleep 100 & echo $$ $! > $HERE/pids; wait";

    private StandIns scripts;
    private ToolRunner runner;

    @BeforeEach
    void start(@TempDir Path folder) {
        scripts = new StandIns(folder);
        runner = new ToolRunner(scripts.settings(Map.of("GREETING", "hello")).withAdapter("mlx5_3", 2));
    }

    @AfterEach
    void stop() {
        runner.close();
    }

    @Test
    void passesTheAdapterTheEnvironmentAndUnexpandedArguments() throws Exception {
        scripts.put(Tool.PERFQUERY, "printf '%s|' \"$GREETING\" \"$@\"");
        assertThat(run(LONG, "$HOME *").text()).isEqualTo("hello|-C|mlx5_3|-P|2|$HOME *|");
    }

    @Test
    void slurmsToolsGetNeitherTheAdapterNorTheManagementKey() throws Exception {
        scripts.put(Tool.SQUEUE, "echo \"$@\" $(ls)");
        ToolSettings settings = scripts.settings(Map.of())
                .withAdapter("mlx5_3", 2)
                .withKeys(new ManagementKeys(new ManagementKey(7), null));
        try (ToolRunner keyed = new ToolRunner(settings)) {
            assertThat(keyed.run(Tool.SQUEUE, List.of("--all"), LONG, () -> ReadTime.wall(0))
                            .text())
                    .isEqualTo("--all\n");
        }
    }

    @Test
    void killsAtTheDeadlineAndKeepsWhatCame() throws Exception {
        scripts.put(Tool.PERFQUERY, HANG);
        ToolRun run = run(Duration.ofSeconds(1));
        assertThat(run.failure()).isEqualTo("perfquery was killed after 1.0 s");
        assertThat(run.text()).isEqualTo("early\n");
        assertNothingIsLeft();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void killsOnCloseAndOnInterrupt(boolean byClosing) throws Exception {
        scripts.put(Tool.PERFQUERY, HANG);
        FutureTask<ToolRun> call = new FutureTask<>(() -> run(LONG));
        Thread caller = new Thread(call);
        caller.start();
        await().until(() -> !scripts.lines("pids").isEmpty());
        if (byClosing) {
            runner.close();
        } else {
            caller.interrupt();
        }
        assertThatThrownBy(call::get)
                .hasCauseInstanceOf(byClosing ? SourceException.class : InterruptedException.class);
        assertNothingIsLeft();
    }

    @Test
    void letsAQuickCallFinishWhenInterrupted() throws Exception {
        scripts.put(Tool.PERFQUERY, "sleep 0.01; echo yes > $HERE/finished");
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> run(LONG)).isInstanceOf(InterruptedException.class);
        assertThat(scripts.lines("finished")).containsExactly("yes");
    }

    @Test
    void boundsEndlessOutput() throws Exception {
        scripts.put(Tool.PERFQUERY, "exec yes");
        ToolRun run = run(LONG);
        assertThat(run.failure()).contains("more than 1 MiB");
        assertThat(run.output().length).isLessThanOrEqualTo(1 << 20);
    }

    @Test
    void keepsOnlyTheEndOfManyWarnings() throws Exception {
        scripts.put(Tool.PERFQUERY, "yes | head -n 500000 >&2; echo the cause >&2; exit 3");
        ToolRun run = run(LONG);
        assertThat(run.failure()).isEqualTo("perfquery ended with status 3: the cause");
        assertThat(run.errors()).hasSizeLessThan(20_000);
    }

    @Test
    void saysWhatToDoWhenTheRealToolCannotOpenTheAdapter() {
        try (ToolRunner real = new ToolRunner(ToolSettings.defaults().withAdapter("absent_9", 1))) {
            for (Tool tool : List.of(Tool.PERFQUERY, Tool.IBNETDISCOVER, Tool.DUMP_FTS)) {
                assertThatThrownBy(() -> real.run(tool, List.of(), LONG, () -> ReadTime.wall(0)))
                        .isInstanceOf(SourceException.class)
                        .hasMessageContainingAll(tool + " cannot open the adapter absent_9", "ib_umad");
            }
        }
    }

    @Test
    void namesThePackageOfAMissingTool() {
        String empty = scripts.folder().toString();
        try (ToolRunner bare = new ToolRunner(ToolSettings.defaults().withEnvironment(Map.of("PATH", empty)), empty)) {
            assertThatThrownBy(() -> bare.run(Tool.DUMP_FTS, List.of(), LONG, () -> ReadTime.wall(0)))
                    .isInstanceOf(SourceException.class)
                    .hasMessageContainingAll("dump_fts", "apt-get install infiniband-diags");
        }
    }

    @Test
    void refusesSettingsThatCannotWork() {
        ToolSettings settings = ToolSettings.defaults();
        assertThatThrownBy(() -> settings.withAdapter("-R", 1)).hasMessageContaining("not an adapter's name");
        assertThatThrownBy(() -> settings.withDeadlines(Duration.ZERO, LONG, LONG))
                .hasMessageContaining("above zero");
    }

    private ToolRun run(Duration deadline, String... arguments) throws Exception {
        return runner.run(Tool.PERFQUERY, List.of(arguments), deadline, () -> ReadTime.wall(Nanos.now()));
    }

    private void assertNothingIsLeft() throws IOException {
        assertThat(Path.of(scripts.lines("folder").get(0))).doesNotExist();
        for (String pid : scripts.lines("pids").get(0).split(" ", -1)) {
            // A killed orphan may linger as a zombie, which has no command.
            await().until(() -> ProcessHandle.of(Long.parseLong(pid))
                    .flatMap(process -> process.info().command())
                    .isEmpty());
        }
    }
}
