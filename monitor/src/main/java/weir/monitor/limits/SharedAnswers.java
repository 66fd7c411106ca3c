package weir.monitor.limits;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import weir.monitor.RefusedException;

/**
 * Works out an answer once for all who ask at about the same time. The first does it on its own thread, under its own
 * limits; if it fails or gives up, the next takes over.
 */
public final class SharedAnswers<K, V> {
    private static final Duration KEPT = Duration.ofSeconds(15);
    private static final int PARTS_OF_HEAP = 16;

    private final Cache<K, V> answers;

    /** Empty where the work failed. */
    private final Map<K, CompletableFuture<Optional<V>>> underWay = new ConcurrentHashMap<>();

    private SharedAnswers(Cache<K, V> answers) {
        this.answers = answers;
    }

    /** @param bytes about how much of the heap an answer holds */
    public static <K, V> SharedAnswers<K, V> briefly(ToLongFunction<V> bytes) {
        return new SharedAnswers<>(Caffeine.newBuilder()
                .expireAfterWrite(KEPT)
                .maximumWeight((Runtime.getRuntime().maxMemory() / PARTS_OF_HEAP) >> 10)
                .<K, V>weigher((key, answer) -> 1 + (int) (bytes.applyAsLong(answer) >> 10))
                .build());
    }

    /** For answers that never change. They go when the heap is needed. */
    public static <K, V> SharedAnswers<K, V> whileThereIsRoom() {
        return new SharedAnswers<>(Caffeine.newBuilder().softValues().build());
    }

    public V get(K question, Supplier<V> work) {
        Optional<V> answer = Optional.ofNullable(answers.getIfPresent(question));
        while (answer.isEmpty()) {
            CompletableFuture<Optional<V>> mine = new CompletableFuture<>();
            CompletableFuture<Optional<V>> theirs = underWay.putIfAbsent(question, mine);
            try {
                if (theirs == null) {
                    answer = Optional.of(work.get());
                    answers.put(question, answer.get());
                } else {
                    answer = theirs.get();
                }
            } catch (InterruptedException | ExecutionException e) {
                Thread.currentThread().interrupt();
                throw RefusedException.stopped("The question was stopped.");
            } finally {
                underWay.remove(question, mine);
                mine.complete(answer);
            }
        }
        return answer.get();
    }

    public void forget(Predicate<K> stale) {
        answers.asMap().keySet().removeIf(stale);
    }
}
