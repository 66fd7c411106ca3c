package weir.monitor.limits;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import weir.monitor.RefusedException;

/** A download that objects once it has stood still for too long, as it does when its reader has stopped reading. */
public final class WatchedOutput extends FilterOutputStream implements ConcurrencyLimit.Watch {
    private final Duration patience;
    private volatile long movedNanos = System.nanoTime();

    public WatchedOutput(OutputStream out, Duration patience) {
        super(out);
        this.patience = patience;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        movedNanos = System.nanoTime();
    }

    @Override
    public Optional<RefusedException> objection() {
        return System.nanoTime() - movedNanos > patience.toNanos()
                ? Optional.of(RefusedException.stopped("The download stood still for " + patience.toSeconds() + " s."))
                : Optional.empty();
    }
}
