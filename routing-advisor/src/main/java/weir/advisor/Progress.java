package weir.advisor;

import java.util.concurrent.CancellationException;

/** Hears how far a long run has come. Interrupting the thread cancels the run at its next step. */
@FunctionalInterface
public interface Progress {
    Progress UNHEARD = (step, done) -> {};

    /** @param done the part of this step, from 0 to 1 */
    void report(String step, double done);

    /** @throws CancellationException if the thread was interrupted */
    default void reached(String step, double done) {
        stopIfInterrupted(step);
        report(step, done);
    }

    /** For long work that has no progress to tell. */
    static void stopIfInterrupted(String step) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("cancelled while " + step);
        }
    }
}
