package weir.monitor.pipeline;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import weir.ingest.Daemons;

/** Repeats a question on a thread of its own, so that whoever wants the answer never waits for a server that hangs. */
final class Probe<T> implements AutoCloseable {
    /**
     * @param value the last that came, which is out of date if there is a problem; null before the first
     * @param silence the time since that came
     */
    record Answer<T>(@Nullable T value, @Nullable String problem, Duration silence) {}

    private final String subject;
    private final Callable<T> question;
    private final Duration patience;
    private final ScheduledExecutorService thread;
    private @Nullable T value;
    private @Nullable String problem;
    private long answeredNanos = System.nanoTime();

    /** @param subject begins a sentence */
    Probe(String subject, Duration every, Duration patience, Callable<T> question) {
        this.subject = subject;
        this.question = question;
        this.patience = patience;
        thread = Executors.newSingleThreadScheduledExecutor(Daemons.named("weir-probe"));
        var unused = thread.scheduleWithFixedDelay(this::ask, 0, every.toNanos(), TimeUnit.NANOSECONDS);
    }

    synchronized Answer<T> latest() {
        Duration silence = Duration.ofNanos(System.nanoTime() - answeredNanos);
        boolean hangs = problem == null && silence.compareTo(patience) > 0;
        return new Answer<>(value, hangs ? subject + " does not answer." : problem, silence);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void ask() {
        try {
            T answer = question.call();
            synchronized (this) {
                value = answer;
                problem = null;
                answeredNanos = System.nanoTime();
            }
        } catch (Exception e) {
            String cause =
                    Objects.requireNonNullElse(e.getMessage(), e.toString()).strip();
            synchronized (this) {
                problem = cause.endsWith(".") ? cause : cause + ".";
            }
        }
    }
}
