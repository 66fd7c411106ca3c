package weir.analytics.structure;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The pattern that most members of a set follow. */
final class MajorityPattern {
    private MajorityPattern() {}

    /** The commonest value, and of equally common ones the largest, since cables get lost and not gained. 0 of none. */
    static int of(IntStream values) {
        return values.boxed().collect(Collectors.groupingBy(value -> value, Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }
}
