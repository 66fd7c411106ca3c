package weir.store.embedded;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.sweep.Digest;
import weir.store.StoreException;

/** Recognises and stops the main process of one cluster, whoever started it. */
record Postmaster(Path data) {
    private static final Logger LOG = LoggerFactory.getLogger(Postmaster.class);
    private static final Duration STOP_WAIT = Duration.ofSeconds(30);

    /** A setting for the server's command line that names this very folder, and not a copy of it. */
    String mark() throws IOException {
        String inode = String.valueOf(
                Files.readAttributes(data, BasicFileAttributes.class).fileKey());
        return "--cluster_name=weir-"
                + Digest.of(inode.getBytes(StandardCharsets.UTF_8)).hex().substring(0, 16);
    }

    /** Whether the server with this pid has written that it takes connections. */
    boolean isReady(long pid) {
        List<String> lines = pidFile();
        return lines.size() > 7
                && lines.get(0).equals(Long.toString(pid))
                && lines.get(7).startsWith("ready");
    }

    /** Where the cluster's server takes connections, if one runs. */
    OptionalInt port() throws IOException {
        List<String> lines = pidFile();
        if (lines.size() < 4 || !lines.get(0).matches("\\d{1,9}")) {
            return OptionalInt.empty();
        }
        long pid = Long.parseLong(lines.get(0));
        return isServer(pid) && isReady(pid) ? OptionalInt.of(Integer.parseInt(lines.get(3))) : OptionalInt.empty();
    }

    /** Stops the server that outlived a killed Weir. A process that merely got its pid is left alone. */
    void stopLeftover() throws IOException, InterruptedException {
        List<String> lines = pidFile();
        if (!lines.isEmpty() && lines.get(0).matches("\\d{1,9}")) {
            long pid = Long.parseLong(lines.get(0));
            if (isServer(pid)) {
                LOG.info("Stopping the PostgreSQL server (process {}) that an earlier run left in {}", pid, data);
                stop(pid);
            }
        }
        // PostgreSQL would take any process with that pid for a server. Its shared memory still guards the cluster.
        Files.deleteIfExists(data.resolve("postmaster.pid"));
    }

    /** A fast shutdown, or failing that an immediate one, after which the next start replays the log. */
    void stop(long pid) throws IOException, InterruptedException {
        for (String signal : List.of("INT", "QUIT")) {
            Programs.run(Programs.prepare(List.of("sh", "-c", "kill -s " + signal + " " + pid)));
            long start = System.nanoTime();
            while (System.nanoTime() - start < STOP_WAIT.toNanos()) {
                if (commandLine(pid).isEmpty()) {
                    return;
                }
                Thread.sleep(20);
            }
        }
        throw new StoreException("The PostgreSQL server of " + data + " (process " + pid + ") does not stop.", true);
    }

    private boolean isServer(long pid) throws IOException {
        List<String> command = commandLine(pid);
        if (command.contains(mark())) {
            return true;
        }
        // One that was started by hand has no mark, but works in the cluster's folder.
        try {
            return command.stream().anyMatch(word -> word.matches("(.*/)?(postgres|postmaster)"))
                    && Files.isSameFile(Path.of("/proc/" + pid + "/cwd"), data);
        } catch (IOException anotherUsers) {
            return false;
        }
    }

    /** Empty once the process has ended, even if nobody has reaped it. */
    private static List<String> commandLine(long pid) {
        return split(Path.of("/proc/" + pid + "/cmdline"), "\0");
    }

    private List<String> pidFile() {
        return split(data.resolve("postmaster.pid"), "\n");
    }

    private static List<String> split(Path file, String separator) {
        try {
            String text = Files.readString(file, StandardCharsets.ISO_8859_1);
            return text.isEmpty() ? List.of() : List.of(text.split(separator, -1));
        } catch (IOException gone) {
            return List.of();
        }
    }
}
