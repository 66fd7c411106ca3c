package weir.json.operation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.json.Json;
import weir.monitor.replay.Replay;
import weir.store.StoredReplay;
import weir.store.StoredReplay.ReplayState;

/**
 * A fabric that was played from a trace or an upload.
 *
 * @param loaded when it began to play, by the wall clock
 * @param speed times the original pace; null for as fast as possible
 * @param progress the share of the recording that has been read
 * @param firstSweep the original time of the first sweep played
 * @param ending null while it plays, and if it played whole
 */
public record ReplayJson(
        String fabric,
        String name,
        String source,
        ReplayState state,
        Instant loaded,
        @Nullable Double speed,
        @Nullable Double progress,
        long sweeps,
        @Nullable Instant firstSweep,
        @Nullable Instant lastSweep,
        @Nullable String ending) {
    public static ReplayJson of(Replay replay) {
        StoredReplay stored = replay.stored();
        return new ReplayJson(
                stored.fabric().value(),
                stored.name(),
                stored.source(),
                stored.state(),
                Nanos.toInstant(stored.loadedNanos()),
                stored.speed(),
                Json.figure(replay.progress()),
                stored.played().sweeps(),
                instant(stored.played().firstNanos()),
                instant(stored.played().lastNanos()),
                stored.ending());
    }

    private static @Nullable Instant instant(@Nullable Long nanos) {
        return nanos == null ? null : Nanos.toInstant(nanos);
    }
}
