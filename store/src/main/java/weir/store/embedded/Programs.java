package weir.store.embedded;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs PostgreSQL's programs apart from Weir's own environment. */
final class Programs {
    private static final Duration DEADLINE = Duration.ofMinutes(3);

    record Result(boolean succeeded, String output) {}

    private Programs() {}

    /** A preloaded library, such as ibsim's, or another cluster's {@code PG} settings must not reach the server. */
    static ProcessBuilder prepare(List<String> command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.equals("LD_PRELOAD") || name.startsWith("PG"));
        builder.environment().put("LC_ALL", "C");
        return builder;
    }

    /** Runs a program that prints little, to its end or the deadline. */
    static Result run(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = builder.start();
        try {
            if (!process.waitFor(DEADLINE.toSeconds(), TimeUnit.SECONDS)) {
                return new Result(false, "it did not end within " + DEADLINE.toSeconds() + " s");
            }
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Result(process.exitValue() == 0, output.strip());
        } finally {
            process.destroy();
        }
    }
}
