package weir.analytics.congestion;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Series;
import weir.analytics.frame.Window;
import weir.fabric.topology.Topology;

/**
 * Traces the stall that no flow explains, one switch at a time. A link waits for the onward link that was busiest
 * while it waited and whose load moved with its stall. If that one waits about as much, the trail goes on; otherwise
 * it is the root. The cost is the stalled links, times a switch's ports, times the frames.
 */
final class TurnTracer {
    private static final double PASSED_ON = 0.25;
    private static final double AS_FULL = 0.99;
    private static final double NEARLY_AS_FULL = 0.9;
    private static final int MAX_HOPS = 32;

    private final Window window;
    private final Topology topology;
    private final PossibleTurns turns;
    private final RootEvidence blame;
    private final Confidence confidence;
    private final Map<Integer, List<Integer>> causes = new HashMap<>();
    private final double[] @Nullable [] busyShapes;

    TurnTracer(Window window, PossibleTurns turns, RootEvidence blame) {
        this.window = window;
        this.topology = window.topology();
        this.turns = turns;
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
                rootsOf(victim).forEach(root -> blame.accuse(root, victim, confidence));
            }
        }
    }

    private List<Integer> rootsOf(int victim) {
        List<Integer> passed = new ArrayList<>();
        int link = victim;
        while (passed.size() < MAX_HOPS) {
            List<Integer> onward = causes.computeIfAbsent(link, this::causesOf);
            if (onward.isEmpty()) {
                break;
            }
            int next = onward.get(0);
            if (!topology.isTrunk(next) || stall(next) < Math.max(RootEvidence.STALLED, PASSED_ON * stall(link))) {
                Stream<Integer> fullOnTheWay =
                        passed.stream().filter(before -> utilization(before) >= NEARLY_AS_FULL * utilization(next));
                return Stream.of(onward.stream(), fullOnTheWay, twinsAfter(next).boxed())
                        .flatMap(links -> links)
                        .toList();
            }
            passed.add(next);
            link = next;
        }
        return List.of();
    }

    /** Inter-switch links that carry on just what the root carries, and so are full whenever it is. */
    private IntStream twinsAfter(int root) {
        double[] shape = busyShape(root);
        return !topology.isTrunk(root)
                ? IntStream.empty()
                : turns.after(root)
                        .filter(next -> topology.isTrunk(next)
                                && Math.abs(utilization(next) - utilization(root)) < 1 - AS_FULL
                                && Series.dot(shape, busyShape(next)) > AS_FULL);
    }

    private double utilization(int link) {
        return window.mean().utilization().orZero(link);
    }

    /** The likeliest onward link first; where routing adapts, those as likely follow. */
    private List<Integer> causesOf(int link) {
        double[] waited = IntStream.range(0, window.size())
                .mapToDouble(frame -> window.stall(link, frame))
                .toArray();
        double[] shape = Series.shape(waited);
        double total = Arrays.stream(waited).sum();
        Map<Integer, Double> scores = new LinkedHashMap<>();
        turns.after(link).forEach(next -> {
            double busy = 0;
            double impossible = 0;
            for (int frame = 0; frame < waited.length; frame++) {
                busy += waited[frame] * window.busy(next, frame) / total;
                impossible += Math.max(0, waited[frame] - window.busy(next, frame)) / total;
            }
            if (impossible < 0.1) {
                // A link that waits is known to be held up; one that is merely as busy may be flowing freely.
                double known = stall(next) >= RootEvidence.STALLED || blame.against(next) != null ? 1.02 : 1;
                scores.put(next, known * busy * (1 + Series.dot(shape, busyShape(next))));
            }
        });
        double best =
                scores.values().stream().mapToDouble(Double::doubleValue).max().orElse(0);
        return scores.entrySet().stream()
                .filter(next -> next.getValue() >= AS_FULL * best)
                .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
                .limit(turns.routes().adapts() ? Long.MAX_VALUE : 1)
                .map(Map.Entry::getKey)
                .toList();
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

    private double stall(int link) {
        return window.mean().stall().orZero(link);
    }
}
