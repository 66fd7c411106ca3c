package weir.monitor.limits;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Works out an answer once for all who ask at about the same time. The first does it on its own thread, under its own
 * limits; if it fails or gives up, the next takes over.
 */
public final class SharedAnswers<K, V> {
    private static final Duration KEPT = Duration.ofSeconds(15);
    private static final int PARTS_OF_HEAP = 16;

    /** Empty where the work failed. Caffeine would log a future that failed. */
    private final AsyncCache<K, Optional<V>> answers;

    /** @param bytes about how much of the heap an answer holds */
    public SharedAnswers(ToLongFunction<V> bytes) {
        answers = Caffeine.newBuilder()
                .expireAfterWrite(KEPT)
                .maximumWeight((Runtime.getRuntime().maxMemory() / PARTS_OF_HEAP) >> 10)
                .<K, Optional<V>>weigher((key, answer) ->
                        1 + (int) (answer.map(bytes::applyAsLong).orElse(0L) >> 10))
                .buildAsync();
    }

    public V get(K question, ConcurrencyLimit.Work<V, InterruptedException> work) throws InterruptedException {
        while (true) {
            CompletableFuture<Optional<V>> mine = new CompletableFuture<>();
            CompletableFuture<Optional<V>> theirs = answers.asMap().putIfAbsent(question, mine);
            if (theirs == null) {
                return answer(question, mine, work);
            }
            try {
                Optional<V> shared = theirs.get();
                if (shared.isPresent()) {
                    return shared.get();
                }
            } catch (ExecutionException e) {
                throw new IllegalStateException("an answer is never completed with a failure", e);
            }
        }
    }

    public void forget(Predicate<K> stale) {
        answers.asMap().keySet().removeIf(stale);
    }

    private V answer(
            K question, CompletableFuture<Optional<V>> mine, ConcurrencyLimit.Work<V, InterruptedException> work)
            throws InterruptedException {
        try {
            V answer = work.run();
            mine.complete(Optional.of(answer));
            return answer;
        } finally {
            if (!mine.isDone()) {
                answers.asMap().remove(question, mine);
                mine.complete(Optional.empty());
            }
        }
    }
}
