package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StoreLimitsTest {
    private final Store store = Store.open(TestDatabase.PLAIN.create());

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void theDatabaseCancelsAQueryAtItsDeadline() {
        try (Deadline deadline = Deadline.after(Duration.ZERO)) {
            assertThatThrownBy(() -> store.query("sleep", sql -> sql.one("SELECT pg_sleep(200)", row -> true)))
                    .hasMessageContaining("canceling statement");
            assertThat(deadline.hasPassed()).isTrue();
        }
        assertThat(store.fabrics()).isEmpty();
    }

    @Test
    void anInterruptEndsAQueryAtItsNextRow() {
        AtomicInteger rows = new AtomicInteger();
        try (Deadline deadline = Deadline.after(Duration.ofHours(1))) {
            assertThatThrownBy(() -> store.transact(
                            "count",
                            sql -> sql.stream("SELECT generate_series(1, 1000)", row -> {
                                rows.incrementAndGet();
                                Thread.currentThread().interrupt();
                            })))
                    .isInstanceOf(CancellationException.class);
            assertThat(deadline.hasPassed()).isFalse();
        } finally {
            Thread.interrupted();
        }
        assertThat(rows).hasValue(1);
    }

    @Test
    void readersCannotTakeTheWritersConnection() throws InterruptedException {
        CountDownLatch reading = new CountDownLatch(Store.SHARED_CONNECTIONS);
        CompletableFuture<Boolean> finished = new CompletableFuture<>();
        for (int reader = 0; reader < 2 * Store.SHARED_CONNECTIONS; reader++) {
            new Thread(new FutureTask<>(() -> store.query("dawdle", sql -> {
                        reading.countDown();
                        return finished.join();
                    })))
                    .start();
        }
        try {
            reading.await();
            assertThatCode(() -> store.write(List.of())).doesNotThrowAnyException();
        } finally {
            finished.complete(true);
        }
    }
}
