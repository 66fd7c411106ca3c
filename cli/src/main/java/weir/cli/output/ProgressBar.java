package weir.cli.output;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.DoubleConsumer;
import picocli.CommandLine.Model.CommandSpec;

/** Shows how far a simulation is, on standard error: as a bar on a terminal, and elsewhere as a line now and then. */
public final class ProgressBar implements DoubleConsumer, AutoCloseable {
    private static final int CELLS = 30;

    private final PrintWriter err;
    private final String label;
    private final boolean redraws;
    private final long quietNanos;
    private long shownAt = System.nanoTime();
    private int drawn;

    @SuppressWarnings("SystemConsoleNull") // Java 17 has no Console.isTerminal.
    public ProgressBar(CommandSpec command, String label) {
        err = command.commandLine().getErr();
        this.label = label;
        redraws = System.console() != null;
        quietNanos = Duration.ofMillis(redraws ? 100 : 2000).toNanos();
    }

    @Override
    public synchronized void accept(double done) {
        long now = System.nanoTime();
        if (now - shownAt < quietNanos) {
            return;
        }
        shownAt = now;
        String percent = (int) (100 * done) + "%";
        if (redraws) {
            int full = (int) (CELLS * done);
            String bar = label + " [" + "#".repeat(full) + "-".repeat(CELLS - full) + "] " + percent;
            drawn = bar.length();
            err.print("\r" + bar);
            err.flush();
        } else {
            err.println(label + ": " + percent);
        }
    }

    @Override
    public synchronized void close() {
        if (drawn > 0) {
            err.print("\r" + " ".repeat(drawn) + "\r");
            err.flush();
        }
    }
}
