package weir.cli.output;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** While open, turns Ctrl-C into an interrupt of the thread that opened it, and gives that thread time to finish. */
public final class StopSignal implements AutoCloseable {
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();

    public StopSignal(Duration patience) {
        Thread worker = Thread.currentThread();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            if (!finished.isDone()) {
                                worker.interrupt();
                                finished.completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                                        .join();
                            }
                        },
                        "weir-stop"));
    }

    @Override
    public void close() {
        finished.complete(true);
    }
}
