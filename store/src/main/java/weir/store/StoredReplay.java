package weir.store;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;

/**
 * A fabric that is played from a recording, and how far that has come.
 *
 * @param name the recording's, as the user gave it
 * @param source {@code replay} or {@code upload}
 * @param loadedNanos when it began to play, by the wall clock
 * @param speed times the original pace, or null for as fast as possible
 * @param ending why it ended before the recording's proper end, or what it left out
 */
public record StoredReplay(
        FabricId fabric,
        String name,
        String source,
        long loadedNanos,
        @Nullable Double speed,
        ReplayState state,
        Played played,
        @Nullable String ending) {
    /** Every state but the first is final. */
    public enum ReplayState {
        PLAYING,
        DONE,
        CANCELLED,
        /** Weir stopped while it played. */
        INTERRUPTED,
        FAILED,
        /** Its data went, to keep the disk budget. */
        REMOVED
    }

    /** The sweeps played so far, and the original times of the first and the last. */
    public record Played(
            long sweeps,
            @Nullable Long firstNanos,
            @Nullable Long lastNanos) {
        public static final Played NOTHING = new Played(0, null, null);

        public Played and(long slotNanos) {
            return new Played(sweeps + 1, Objects.requireNonNullElse(firstNanos, slotNanos), slotNanos);
        }
    }

    public StoredReplay with(Played more) {
        return new StoredReplay(fabric, name, source, loadedNanos, speed, state, more, ending);
    }

    public StoredReplay ended(ReplayState how, @Nullable String why) {
        return new StoredReplay(fabric, name, source, loadedNanos, speed, how, played, why);
    }
}
