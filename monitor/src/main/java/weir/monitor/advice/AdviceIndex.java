package weir.monitor.advice;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** One fabric's advice by number, and what of it has changed since it was stored. */
final class AdviceIndex {
    private final NavigableMap<Long, Advice> byNumber = new TreeMap<>();
    private final Map<Long, Advice> unsaved = new HashMap<>();

    void addStored(long number, Advice advice) {
        byNumber.put(number, advice);
    }

    void change(long number, UnaryOperator<Advice> change) {
        Advice changed = change.apply(get(number));
        byNumber.put(number, changed);
        unsaved.put(number, changed);
    }

    void remove(long number) {
        byNumber.remove(number);
        unsaved.remove(number);
    }

    Advice get(long number) {
        return Objects.requireNonNull(byNumber.get(number));
    }

    /** Whether it is still kept, and so. */
    boolean is(long number, Predicate<Advice> so) {
        return byNumber.containsKey(number) && so.test(get(number));
    }

    Optional<Long> newest(Predicate<Advice> wanted) {
        return byNumber.descendingKeySet().stream()
                .filter(number -> wanted.test(get(number)))
                .findFirst();
    }

    List<Long> newestFirst() {
        return List.copyOf(byNumber.descendingKeySet());
    }

    Map<Long, Advice> unsaved() {
        return Map.copyOf(unsaved);
    }

    /** What has changed again meanwhile stays unsaved. */
    void saved(Map<Long, Advice> stored) {
        stored.forEach(unsaved::remove);
    }
}
