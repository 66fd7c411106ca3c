package weir.monitor.history;

import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import weir.fabric.FabricId;
import weir.monitor.FabricStatus;
import weir.store.Resolution;
import weir.store.Rollup;
import weir.store.Rollups;
import weir.store.Store;

/** The oldest stored sweep or rollup of each fabric. It is read in the background, since the list of fabrics must answer while the database is away. */
final class OldestSweeps {
    private static final Duration FRESH_FOR = Duration.ofSeconds(10);

    private final Store store;
    private final Map<FabricId, Known> known = new ConcurrentHashMap<>();

    private record Known(long nanos, long askedAt) {}

    OldestSweeps(Store store) {
        this.store = store;
    }

    private Optional<Long> firstNanos(FabricId fabric) {
        Rollups rollups = new Rollups(store);
        return Stream.concat(
                        store.firstSlotNanos(fabric).stream(),
                        Arrays.stream(Resolution.values())
                                .flatMap(resolution -> rollups.first(fabric, resolution).stream())
                                .map(Rollup::firstNanos))
                .min(Long::compare);
    }

    long of(FabricStatus fabric) {
        long latest = fabric.slot().startNanos();
        Known last = known.get(fabric.id());
        long now = System.nanoTime();
        if (last == null || now - last.askedAt() > FRESH_FOR.toNanos()) {
            known.put(fabric.id(), new Known(last == null ? latest : last.nanos(), now));
            CompletableFuture<Void> read = CompletableFuture.runAsync(() ->
                    firstNanos(fabric.id()).ifPresent(first -> known.put(fabric.id(), new Known(first, now))));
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
