package weir.cli.output;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import weir.advisor.Progress;
import weir.analytics.Wording;

/** Shows a long run on standard error: each step as it starts, and every two seconds how far it is. */
public final class ProgressLines implements Progress {
    private static final long QUIET_NANOS = Duration.ofSeconds(2).toNanos();

    private final Terminal terminal;
    private final Set<String> started = new HashSet<>();
    private long shownAt;

    public ProgressLines(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public synchronized void report(String step, double done) {
        long now = System.nanoTime();
        boolean starts = started.add(step);
        if (starts || now - shownAt >= QUIET_NANOS) {
            terminal.note(starts ? step + "..." : step + ": " + Wording.percent(done));
            shownAt = now;
        }
    }
}
