package weir.analytics.congestion;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Series;
import weir.analytics.demand.Crossings;
import weir.analytics.frame.Window;
import weir.fabric.topology.Topology;

/**
 * Traces the stall that no flow explains, one switch at a time. A link waits for the onward link that was busiest while
 * it waited and whose load moved with its stall. If that one waits about as much, the trail goes on. It ends at a slow
 * host, or at a link that its jobs can overload: one that carries a single flow only passes stall on.
 *
 * <p>The cost is the stalled links, times a switch's ports, times the frames.
 */
final class TurnTracer {
    private static final double PASSED_ON = 0.25;
    private static final double AS_FULL = 0.99;
    private static final double NEARLY_AS_FULL = 0.9;
    private static final int MAX_HOPS = 32;

    /** Timing may give a link to the wrong jobs, so one that carries none of the victim's only counts for less. */
    private static final double STRANGER = 0.85;

    /** A link that waits is known to be held up; one that is merely as busy may be flowing freely. */
    private static final double WAITING = 1.2;

    private record Onward(int link, double score) {}

    private final Window window;
    private final Topology topology;
    private final PossibleTurns turns;
    private final Supplier<Crossings> crossings;
    private final RootEvidence blame;
    private final Confidence confidence;
    private final Map<Integer, Set<Integer>> roots = new HashMap<>();
    private final double[] @Nullable [] busyShapes;

    TurnTracer(Window window, PossibleTurns turns, Supplier<Crossings> crossings, RootEvidence blame) {
        this.window = window;
        this.topology = window.topology();
        this.turns = turns;
        this.crossings = crossings;
        this.blame = blame;
        busyShapes = new double[topology.linkCount()][];
        confidence = turns.routes().followsTables() ? Confidence.MEDIUM : Confidence.LOW;
    }

    void trace() {
        int[] unexplained = IntStream.range(0, topology.linkCount())
                .filter(link -> stall(link) >= RootEvidence.STALLED && !blame.isExplained(link))
                .toArray();
        for (int victim : unexplained) {
            if (!topology.isSwitch(topology.target(victim))) {
                blame.accuse(victim, victim, Confidence.HIGH);
            } else {
                rootsOf(victim, MAX_HOPS)
                        .forEach(root -> blame.accuse(root, victim, isSlowHost(root) ? Confidence.HIGH : confidence));
            }
        }
        blame.accused().forEach(link -> {
            RootEvidence.Case root = Objects.requireNonNull(blame.against(link));
            if (root.confidence != Confidence.HIGH) {
                crossings.get().of(link).stream()
                        .filter(on -> on.job().listed())
                        .forEach(on -> root.jobs.add(on.job().id()));
            }
        });
    }

    private Set<Integer> rootsOf(int link, int hopsLeft) {
        // The empty set stands in while the link is being traced, which ends a trail that runs in a circle.
        Set<Integer> known = roots.putIfAbsent(link, Set.of());
        if (known != null || hopsLeft == 0) {
            return known != null ? known : Set.of();
        }
        List<Onward> onward = onwardFrom(link);
        // A link that its jobs can overload comes first, and failing that one that is simply fuller.
        Set<Integer> found = likeliest(link, onward, next -> rootsBy(link, next, canOverload(next, link), hopsLeft));
        if (found.isEmpty()) {
            found.addAll(likeliest(link, onward, next -> rootsBy(link, next, isFuller(next, link), hopsLeft)));
        }
        if (found.isEmpty()) {
            // A link whose packets fan out waits for each of several links in turn, and so for longer than any of them.
            int[] waiting = turns.after(link)
                    .filter(next -> stall(next) >= RootEvidence.STALLED)
                    .toArray();
            if (Arrays.stream(waiting).mapToDouble(this::stall).sum() >= PASSED_ON * stall(link)) {
                Arrays.stream(waiting).forEach(next -> found.addAll(beyond(next, hopsLeft)));
            }
        }
        roots.put(link, found);
        return found;
    }

    private Set<Integer> beyond(int waiting, int hopsLeft) {
        return topology.isTrunk(waiting) ? rootsOf(waiting, hopsLeft - 1) : Set.of(waiting);
    }

    /** The roots by way of the best onward link that leads to any, and of those as good. */
    private Set<Integer> likeliest(int link, List<Onward> onward, IntFunction<List<Integer>> rootsBy) {
        Map<Integer, Double> scores = new HashMap<>();
        double best = 0;
        for (Onward next : onward) {
            if (next.score >= AS_FULL * best) {
                double score = next.score * (shareAJob(link, next.link) ? 1 : STRANGER);
                for (int root : score >= AS_FULL * best ? rootsBy.apply(next.link) : List.<Integer>of()) {
                    scores.merge(root, score, Math::max);
                    best = Math.max(best, score);
                }
            }
        }
        double least = AS_FULL * best;
        scores.values().removeIf(score -> score < least);
        return new TreeSet<>(scores.keySet());
    }

    /** @param holds whether the next link could itself hold the other back */
    private List<Integer> rootsBy(int link, int next, boolean holds, int hopsLeft) {
        List<Integer> found = new ArrayList<>();
        if (passesOn(next, link)) {
            found.addAll(beyond(next, hopsLeft));
        }
        double fullestBeyond = found.stream().mapToDouble(this::fullness).max().orElse(0);
        if (holds && fullness(next) >= NEARLY_AS_FULL * fullestBeyond) {
            found.add(next);
            twinsAfter(next).forEach(found::add);
        }
        return found;
    }

    private boolean passesOn(int link, int victim) {
        return stall(link) >= Math.max(RootEvidence.STALLED, PASSED_ON * stall(victim));
    }

    private boolean canOverload(int link, int victim) {
        return RootEvidence.saturation(window, link, victim) >= RootEvidence.leastToHold(window, victim)
                && crossings.get().canBeOverloaded(link);
    }

    private boolean isFuller(int link, int victim) {
        return topology.isTrunk(link) && RootEvidence.isFuller(window, link, victim);
    }

    private boolean shareAJob(int link, int other) {
        List<String> jobs =
                crossings.get().of(link).stream().map(on -> on.job().id()).toList();
        return crossings.get().of(other).stream()
                .anyMatch(on -> jobs.contains(on.job().id()));
    }

    /** Inter-switch links that carry on just what the root carries, and so are full whenever it is. */
    private IntStream twinsAfter(int root) {
        double[] shape = busyShape(root);
        return !topology.isTrunk(root)
                ? IntStream.empty()
                : turns.after(root)
                        .filter(next -> topology.isTrunk(next)
                                && Math.abs(fullness(next) - fullness(root)) < 1 - AS_FULL
                                && Series.dot(shape, busyShape(next)) > AS_FULL);
    }

    /** The links that were busy for long enough, the likeliest first. */
    private List<Onward> onwardFrom(int link) {
        double[] waited = IntStream.range(0, window.size())
                .mapToDouble(frame -> window.stall(link, frame))
                .toArray();
        double[] shape = Series.shape(waited);
        double total = Arrays.stream(waited).sum();
        List<Onward> onward = new ArrayList<>();
        turns.after(link).forEach(next -> {
            double busy = 0;
            double impossible = 0;
            for (int frame = 0; frame < waited.length; frame++) {
                busy += waited[frame] * window.busy(next, frame) / total;
                impossible += Math.max(0, waited[frame] - window.busy(next, frame)) / total;
            }
            if (impossible < 0.1) {
                onward.add(new Onward(
                        next, (passesOn(next, link) ? WAITING : 1) * busy * (1 + Series.dot(shape, busyShape(next)))));
            }
        });
        onward.sort(Comparator.comparingDouble(Onward::score).reversed());
        return onward;
    }

    private double[] busyShape(int link) {
        double[] shape = busyShapes[link];
        if (shape == null) {
            double[] busy = new double[window.size()];
            Arrays.setAll(busy, frame -> window.busy(link, frame));
            shape = Series.shape(busy);
            busyShapes[link] = shape;
        }
        return shape;
    }

    private boolean isSlowHost(int link) {
        return !topology.isTrunk(link) && stall(link) >= RootEvidence.STALLED;
    }

    private double fullness(int link) {
        return window.average(frame -> RootEvidence.fullness(window, link, frame));
    }

    private double stall(int link) {
        return window.mean().stall().orZero(link);
    }
}
