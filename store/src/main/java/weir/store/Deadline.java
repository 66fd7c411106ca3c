package weir.store;

import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * While one is open, this thread's queries are cancelled in the database when it passes, and end at the next row when
 * the thread is interrupted. The driver itself ignores interrupts, which lets a writer finish as Weir stops.
 */
public final class Deadline implements AutoCloseable {
    private static final ThreadLocal<@Nullable Deadline> CURRENT = new ThreadLocal<>();

    private final long atNanos;

    private Deadline(long atNanos) {
        this.atNanos = atNanos;
    }

    public static Deadline after(Duration time) {
        Deadline deadline = new Deadline(System.nanoTime() + time.toNanos());
        CURRENT.set(deadline);
        return deadline;
    }

    public boolean hasPassed() {
        return System.nanoTime() - atNanos >= 0;
    }

    @Override
    public void close() {
        CURRENT.remove();
    }

    static void bind(Statement statement) throws SQLException {
        check();
        Deadline deadline = CURRENT.get();
        if (deadline != null) {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(deadline.atNanos - System.nanoTime());
            statement.setQueryTimeout((int) Math.max(0, seconds) + 1);
        }
    }

    static void check() {
        if (Thread.currentThread().isInterrupted() && CURRENT.get() != null) {
            throw new CancellationException("the query was stopped");
        }
    }
}
