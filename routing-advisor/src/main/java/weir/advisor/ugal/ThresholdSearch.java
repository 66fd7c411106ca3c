package weir.advisor.ugal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds the best single threshold. Short runs climb a ladder from always-Valiant to always-minimal and then halve the
 * gaps beside the best rung. They flatter a threshold that saturates slowly, so long runs on other seeds decide among
 * the best few, and follow the slope if the winner is the outermost.
 */
final class ThresholdSearch {
    private static final int HALVINGS = 3;
    private static final int STEPS_ALONG_SLOPE = 3;

    /** Finalists differ by at least this on the {@link ThresholdAxis}, a factor of about 1.5. */
    private static final double APART = 0.4;

    /** Closer figures than this are a plateau, on which the threshold moves no farther than it must. */
    private static final double TIE = 0.002;

    /** What is given up to stay away from a threshold that saturates. */
    private static final double PRICE_OF_SAFETY = 0.01;

    private final UgalRequest request;
    private final RunSchedule plan;
    private final ThresholdAxis scale;
    private final Bench screening;
    private final Bench playoff;
    private final NavigableMap<Integer, SeededRuns> curve = new TreeMap<>();
    private final NavigableMap<Integer, SeededRuns> finalists = new TreeMap<>();

    ThresholdSearch(UgalRequest request, RunSchedule plan, ThresholdAxis scale, Bench screening, Bench playoff) {
        this.request = request;
        this.plan = plan;
        this.scale = scale;
        this.screening = screening;
        this.playoff = playoff;
    }

    NavigableMap<Integer, SeededRuns> curve() {
        return Collections.unmodifiableNavigableMap(curve);
    }

    int find() {
        NavigableSet<Integer> ladder = scale.ladder(request.portFlits(), plan.roomy() ? 2 : 4);
        screening.begin("screening thresholds", ladder.size() + 2 * HALVINGS);
        measure(ladder, screening, curve);
        for (int round = 0; round < HALVINGS; round++) {
            int best = best(curve);
            measure(neighbours(best).map(next -> scale.between(best, next)).toList(), screening, curve);
        }

        playoff.begin("comparing the best thresholds", plan.finalists() + 1);
        measure(shortlist(), playoff, finalists);
        for (int round = 0; round < STEPS_ALONG_SLOPE; round++) {
            measure(beyond(best(finalists)), playoff, finalists);
        }
        SeededRuns best = Collections.min(finalists.values(), SeededRuns.BEST_FIRST);
        NavigableMap<Integer, SeededRuns> safe = new TreeMap<>(finalists);
        safe.entrySet()
                .removeIf(each -> isOnEdge(each.getKey()) || !each.getValue().isWithin(PRICE_OF_SAFETY, best));
        return best(safe.isEmpty() ? finalists : safe);
    }

    private void measure(Collection<Integer> thresholds, Bench bench, Map<Integer, SeededRuns> into) {
        Iterator<SeededRuns> results =
                bench.measure(thresholds.stream().map(request::with).toList()).iterator();
        thresholds.forEach(threshold -> into.put(threshold, results.next()));
    }

    private int best(Map<Integer, SeededRuns> among) {
        SeededRuns best = Collections.min(among.values(), SeededRuns.BEST_FIRST);
        return among.entrySet().stream()
                .filter(each -> each.getValue().isWithin(TIE, best))
                .map(Map.Entry::getKey)
                .min(Comparator.comparingDouble(
                        threshold -> distance(threshold, request.inForce().threshold())))
                .orElseThrow();
    }

    private List<Integer> shortlist() {
        List<Integer> chosen = new ArrayList<>();
        NavigableMap<Integer, SeededRuns> rest = new TreeMap<>(curve);
        while (chosen.size() < plan.finalists() && !rest.isEmpty()) {
            int next = best(rest);
            SeededRuns its = Objects.requireNonNull(rest.get(next));
            chosen.add(next);
            rest.entrySet()
                    .removeIf(each -> distance(each.getKey(), next) < APART
                            || each.getValue().equals(its));
        }
        return chosen;
    }

    /** The next screened threshold on each side of the leader on which no finalist lies. */
    private List<Integer> beyond(int leader) {
        Stream<Set<Integer>> openSides = Stream.concat(
                leader == finalists.firstKey()
                        ? Stream.of(curve.headMap(leader, false).descendingKeySet())
                        : Stream.empty(),
                leader == finalists.lastKey()
                        ? Stream.of(curve.tailMap(leader, false).keySet())
                        : Stream.empty());
        return openSides
                .flatMap(side -> side.stream()
                        .filter(next -> distance(next, leader) >= APART)
                        .limit(1))
                .toList();
    }

    /** Whether a threshold close by saturated, in a short run or a long one. */
    private boolean isOnEdge(int threshold) {
        return Stream.concat(neighbours(threshold), finalists.keySet().stream())
                .filter(next -> distance(next, threshold) < 2.5 * APART)
                .map(next -> Objects.requireNonNull(finalists.getOrDefault(next, curve.get(next))))
                .anyMatch(measurement -> measurement.saturatedRuns() > 0);
    }

    private Stream<Integer> neighbours(int threshold) {
        return Stream.of(curve.lowerKey(threshold), curve.higherKey(threshold)).filter(Objects::nonNull);
    }

    private static double distance(int one, int other) {
        return Math.abs(ThresholdAxis.place(one) - ThresholdAxis.place(other));
    }
}
