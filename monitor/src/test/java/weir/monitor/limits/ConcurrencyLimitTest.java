package weir.monitor.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import weir.monitor.RefusedException;

class ConcurrencyLimitTest {
    private static final Duration LONG = Duration.ofMinutes(5);
    private static final Duration SHORT = Duration.ofMillis(20);

    private final CountDownLatch begun = new CountDownLatch(1);
    private final CountDownLatch done = new CountDownLatch(1);

    @Test
    void oneRunsOneWaitsAndTheNextIsRefused() throws Exception {
        ConcurrencyLimit turns = new ConcurrencyLimit("tests", new ConcurrencyLimit.Limit(1, 1, LONG, LONG));
        Future<String> first = meanwhile(() -> turns.run(Optional::empty, this::hold));
        begun.await();
        Future<String> second = meanwhile(() -> turns.run(Optional::empty, () -> "second"));
        await().atMost(LONG).untilAsserted(() -> assertThatThrownBy(turns::requireRoom));
        assertThatThrownBy(() -> turns.run(Optional::empty, () -> "third"))
                .hasMessageContaining("busy with other tests");
        assertThat(second).isNotDone();
        done.countDown();
        assertThat(first.get()).isEqualTo("held");
        assertThat(second.get()).isEqualTo("second");
    }

    @Test
    void aCallerWhoHasGoneOrHasWaitedTooLongNeverRuns() throws Exception {
        ConcurrencyLimit patient = new ConcurrencyLimit("tests", new ConcurrencyLimit.Limit(0, 1, LONG, LONG));
        assertThatThrownBy(() -> patient.run(() -> Optional.of(RefusedException.stopped("gone")), this::hold))
                .hasMessage("gone");
        ConcurrencyLimit hasty = new ConcurrencyLimit("tests", new ConcurrencyLimit.Limit(0, 1, SHORT, LONG));
        assertThatThrownBy(() -> hasty.run(Optional::empty, this::hold)).hasMessageContaining("busy");
        assertThat(begun.getCount()).isOne();
        patient.requireRoom();
    }

    @Test
    void overdueWorkIsStoppedAndLeavesItsThreadClean() {
        ConcurrencyLimit turns = new ConcurrencyLimit("tests", new ConcurrencyLimit.Limit(1, 0, LONG, SHORT));
        assertThatThrownBy(() -> turns.run(Optional::empty, () -> {
                    while (!Thread.currentThread().isInterrupted()) {
                        Thread.onSpinWait();
                    }
                    return "half an answer";
                }))
                .hasMessageContaining("stopped at the limit");
        assertThat(Thread.interrupted()).isFalse();
        turns.requireRoom();
    }

    @Test
    void aDownloadThatNobodyReadsIsEnded() throws IOException {
        ConcurrencyLimit turns = new ConcurrencyLimit("tests", new ConcurrencyLimit.Limit(1, 0, LONG, LONG));
        try (WatchedOutput out = new WatchedOutput(new PipedOutputStream(new PipedInputStream(1)), SHORT)) {
            assertThatThrownBy(() -> turns.run(out, () -> {
                        out.write(new byte[2]);
                        return true;
                    }))
                    .hasMessageContaining("stood still");
        }
    }

    @Test
    void anAnswerIsWorkedOutOnceAndTakenOverFromOneWhoGivesUp() throws Exception {
        SharedAnswers<String, String> answers = SharedAnswers.briefly(String::length);
        AtomicInteger runs = new AtomicInteger();
        Callable<String> ask = () -> answers.get("question", () -> "run " + runs.incrementAndGet());
        Future<String> quitter = meanwhile(() -> answers.get("question", () -> {
            try {
                return hold();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }));
        begun.await();
        Future<String> second = meanwhile(ask);
        Future<String> third = meanwhile(ask);
        quitter.cancel(true);
        assertThat(second.get()).isEqualTo(third.get()).isEqualTo("run 1");
        answers.forget("question"::equals);
        assertThat(ask.call()).isEqualTo("run 2");
    }

    private String hold() throws InterruptedException {
        begun.countDown();
        done.await();
        return "held";
    }

    private static Future<String> meanwhile(Callable<String> work) {
        FutureTask<String> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }
}
