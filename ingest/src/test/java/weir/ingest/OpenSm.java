package weir.ingest;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weir.fabric.Guid;

/** The real OpenSM, left running on an emulated fabric. Each needs a node of its own. */
public final class OpenSm implements AutoCloseable {
    private final Process process;
    private final Path log;

    private OpenSm(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    /** Returns once it is the master and has routed the fabric, or stands by. */
    public static OpenSm start(Ibsim ibsim, Guid node, Object... options) throws IOException {
        Path folder = Files.createTempDirectory(ibsim.folder(), "opensm");
        Path log = folder.resolve("opensm.out");
        List<String> command = new ArrayList<>(List.of("/usr/sbin/opensm", "-f", "opensm.log"));
        for (Object option : options) {
            command.add(option.toString());
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(ibsim.environmentAt(node));
        builder.environment().putAll(Map.of("OSM_CACHE_DIR", folder.toString(), "OSM_TMP_DIR", folder.toString()));
        OpenSm openSm = new OpenSm(builder.start(), log);
        try {
            await().atMost(Duration.ofMinutes(1)).until(() -> {
                if (!openSm.isAlive()) {
                    throw new IOException(
                            "OpenSM ended with status " + openSm.process.exitValue() + ": " + openSm.said());
                }
                return openSm.said().contains("Entering STANDBY")
                        || (openSm.said().contains("Entering MASTER") && isRouted(folder));
            });
        } catch (RuntimeException e) {
            openSm.close();
            throw e;
        }
        return openSm;
    }

    /** OpenSM saves the LIDs at the end of a sweep. Its log says so too, but is buffered. */
    private static boolean isRouted(Path folder) {
        return Files.exists(folder.resolve("neighbors"));
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Its standard output, which names each change of state. */
    public String said() throws IOException {
        return Files.readString(log);
    }

    /** Starts a heavy sweep. */
    public void hangUp() throws IOException, InterruptedException {
        signal("HUP");
    }

    /** Leaves it holding its port, and answering nothing. */
    public void freeze() throws IOException, InterruptedException {
        signal("STOP");
    }

    private void signal(String name) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid()).start().waitFor();
    }

    /** Kills it, since a SIGTERM takes up to ten seconds. ibsim keeps its place, one of ten. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
