package weir.monitor;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import weir.fabric.FabricId;
import weir.store.Store;

/** The oldest stored sweep of each fabric. It is read in the background, since the list of fabrics must answer while the database is away. */
final class Beginnings {
    private static final Duration FRESH_FOR = Duration.ofSeconds(10);

    private final Store store;
    private final Map<FabricId, Known> known = new ConcurrentHashMap<>();

    private record Known(long nanos, long askedAt) {}

    Beginnings(Store store) {
        this.store = store;
    }

    long of(FabricStatus fabric) {
        long latest = fabric.slot().startNanos();
        Known last = known.get(fabric.id());
        long now = System.nanoTime();
        if (last == null || now - last.askedAt() > FRESH_FOR.toNanos()) {
            known.put(fabric.id(), new Known(last == null ? latest : last.nanos(), now));
            CompletableFuture<Void> read = CompletableFuture.runAsync(() -> store.firstSlotNanos(fabric.id())
                    .ifPresent(first -> known.put(fabric.id(), new Known(first, now))));
            if (last == null) {
                // A moment's wait spares the first page a history that seems to begin now.
                read.completeOnTimeout(null, 300, TimeUnit.MILLISECONDS)
                        .exceptionally(away -> null)
                        .join();
            }
        }
        return Math.min(latest, Objects.requireNonNull(known.get(fabric.id())).nanos());
    }
}
