package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The built program, started through {@code ./weir} as a user starts it. */
final class WeirProcess implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("weir.root"));
    static final ObjectMapper JSON = new ObjectMapper();
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Process process;
    private final Path out;
    private final Path err;

    WeirProcess(Path folder, Map<String, String> environment, Object... arguments) throws IOException {
        this(List.of(ROOT.resolve("weir")), folder, environment, arguments);
    }

    /** @param launcher the words that stand in place of {@code ./weir} */
    WeirProcess(List<?> launcher, Path folder, Map<String, String> environment, Object... arguments)
            throws IOException {
        out = Files.createTempFile(folder, "weir", ".out");
        err = Files.createTempFile(folder, "weir", ".err");
        List<String> command = Stream.<Object>concat(launcher.stream(), Stream.of(arguments))
                .map(String::valueOf)
                .toList();
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .put("WEIR_APP", ROOT.resolve("cli/target/quarkus-app").toString());
        builder.environment().put("XDG_DATA_HOME", folder.toString());
        builder.environment().putAll(environment);
        // These runs are too short for the optimising compiler, which would take a core from the other tests.
        builder.environment()
                .put(
                        "WEIR_JAVA_OPTIONS",
                        "-XX:TieredStopAtLevel=1 " + environment.getOrDefault("WEIR_JAVA_OPTIONS", ""));
        process = builder.start();
    }

    /** Runs a command to its end. */
    static WeirProcess run(Path folder, Object... arguments) throws IOException, InterruptedException {
        WeirProcess weir = new WeirProcess(folder, Map.of(), arguments);
        weir.exitStatus();
        return weir;
    }

    int exitStatus() throws InterruptedException {
        if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            process.destroyForcibly();
            throw new AssertionError("Weir did not end:\n" + err());
        }
        return process.exitValue();
    }

    @Override
    public String toString() {
        return process + "\n" + out() + err();
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    String out() {
        return read(out);
    }

    String err() {
        return read(err);
    }

    /** The result of a command that must have succeeded. */
    JsonNode json() throws IOException, InterruptedException {
        assertThat(exitStatus()).as(err()).isZero();
        return JSON.readTree(out());
    }

    void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
        exitStatus();
    }

    @Override
    public void close() throws InterruptedException {
        process.destroy();
        exitStatus();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
