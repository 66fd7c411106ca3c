package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.ingest.Ibsim;
import weir.ingest.OpenSm;

/** An emulated fabric with OpenSM left running, and an operator's shell on the subnet manager's host. */
final class LiveSubnet implements AutoCloseable {
    final Ibsim ibsim;
    final Path folder;
    private final Guid managerNode;
    private final List<WeirProcess> started = new ArrayList<>();
    private OpenSm openSm;

    LiveSubnet(Path folder, Topology topology, Guid managerNode, Object... openSmOptions) throws Exception {
        this.folder = folder;
        this.managerNode = managerNode;
        ibsim = Ibsim.start(topology);
        restartOpenSm(openSmOptions);
    }

    void restartOpenSm(Object... options) throws IOException {
        if (openSm != null) {
            openSm.close();
        }
        openSm = OpenSm.start(ibsim, managerNode, options);
    }

    OpenSm openSm() {
        return openSm;
    }

    /** Starts a line of shell, in which {@code weir} is the built program. Other tests run OpenSMs too. */
    WeirProcess start(String line) throws IOException {
        Map<String, String> environment = new HashMap<>(ibsim.environmentAt(managerNode));
        environment.put("PATH", WeirProcess.ROOT + ":" + System.getenv("PATH") + ":/usr/sbin");
        environment.put("WEIR_OPENSM_PID", Long.toString(openSm.pid()));
        WeirProcess process = new WeirProcess(List.of("bash", "-c"), folder, environment, line);
        started.add(process);
        return process;
    }

    /** Runs a line of shell, which must succeed. */
    WeirProcess run(String line) throws IOException, InterruptedException {
        WeirProcess process = start(line);
        assertThat(process.exitStatus())
                .as("%s%n%s%s", line, process.out(), process.err())
                .isZero();
        return process;
    }

    static void awaitSaying(WeirProcess process, String words) {
        await().atMost(WeirProcess.PATIENCE)
                .until(() -> !process.isAlive() || process.err().contains(words));
        assertThat(process.err()).contains(words);
    }

    Safety safety() throws Exception {
        return Checker.check(ibsim.discovered(), ibsim.tables());
    }

    void awaitJoined() {
        await().atMost(WeirProcess.PATIENCE)
                .pollInterval(Duration.ofMillis(300))
                .until(() -> safety().isSafe());
    }

    void awaitHeld(ForwardingTables tables) {
        await().atMost(WeirProcess.PATIENCE)
                .pollInterval(Duration.ofMillis(300))
                .until(() -> ibsim.tables().equals(tables));
    }

    Path save(String name, String... command) throws Exception {
        return Files.writeString(folder.resolve(name), ibsim.run(command));
    }

    @Override
    public void close() throws Exception {
        for (WeirProcess process : started) {
            process.close();
        }
        openSm.close();
        ibsim.close();
    }
}
