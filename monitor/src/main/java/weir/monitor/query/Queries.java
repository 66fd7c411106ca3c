package weir.monitor.query;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.monitor.FabricStatus;
import weir.monitor.history.History;
import weir.monitor.history.PastReports;
import weir.monitor.history.Totals;
import weir.monitor.live.LiveFabrics;
import weir.monitor.replay.Exports;

/**
 * Where every question about a fabric begins: those of the API, of advice, of simulations and of exports. The answer
 * does not depend on who asks, nor on whether its sweeps are live or stored. Any thread may call it.
 */
public final class Queries {
    private final LiveFabrics live;
    private final FabricQuery.Sources sources;

    private final AsyncLoadingCache<FabricStatus, FabricStatus> withMeans = Caffeine.newBuilder()
            .weakKeys()
            .buildAsync(ended -> ended.withFrame(about(ended).loads()));

    public Queries(LiveFabrics live, History history, PastReports past, Totals totals, Exports exports) {
        this.live = live;
        sources = new FabricQuery.Sources(history, past, totals, exports);
    }

    /** About the latest sweep, or all of a recording that has ended. */
    public FabricQuery about(FabricId fabric) {
        return about(fabric, null, null);
    }

    public FabricQuery about(FabricStatus status) {
        return new FabricQuery(status, null, null, sources);
    }

    /** Every fabric with its {@link FabricQuery#loads} as its frame, but for a recording whose mean takes long to read. */
    public List<FabricStatus> standings() {
        return live.all().stream()
                .map(status -> status.whole() == null || status.frame() == null
                        ? CompletableFuture.completedFuture(status)
                        : withMeans
                                .get(status)
                                .exceptionally(away -> status.withFrame(null))
                                .completeOnTimeout(status.withFrame(null), 1, TimeUnit.SECONDS))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    /**
     * @param from the start of a period. Without it, the question is about a moment
     * @param to the period's end, or the moment; by default the latest sweep
     */
    public FabricQuery about(FabricId fabric, @Nullable Instant from, @Nullable Instant to) {
        return new FabricQuery(
                live.require(fabric), from == null ? null : Nanos.of(from), to == null ? null : Nanos.of(to), sources);
    }
}
