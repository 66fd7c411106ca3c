package weir.simulator.study;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import weir.fabric.tpr.RegionBounds;
import weir.simulator.experiment.Estimate;
import weir.simulator.experiment.Schedule;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;

/**
 * Finds TPR's four region bounds, which its authors do not give, by coordinate descent: each bound in turn tries every
 * rung of its ladder, until a round moves none. The cost of a set of bounds is the geometric mean of TPR's latency over
 * patterns and loads. The winner is then compared with the start on loads and seeds that the search did not see.
 *
 * <p>The ladders keep to the published impacts: uniform traffic (at most 0.16 local and 0.41 global) stays benign, and
 * the shift (from 1.8 local, and 0.67 global at full load) adversarial.
 */
public final class BoundSearch {
    /** Read off the published impacts, with one link's capacity as the high local bound. */
    public static final RegionBounds START = new RegionBounds(0.35, 1.0, 0.45, 0.6);

    /** What a saturated run costs, in cycles, and the most that any run does. */
    static final double SATURATED_LATENCY = 100;

    /** A smaller gain than this does not move a bound, lest it follow the noise. */
    private static final double LEAST_GAIN = 0.002;

    private static final double[][] LADDERS = {
        {0.2, 0.35, 0.5, 0.65, 0.8, 1.0}, {0.5, 0.75, 1.0, 1.35, 1.75}, {0.42, 0.45, 0.55, 0.65}, {0.45, 0.6, 0.65}
    };

    private static final List<Mix> SEARCHED_MIXES = List.of(Mix.UNIFORM, Mix.SHIFT, Mix.NLC_50, Mix.NLC_80, Mix.RLC_50);
    private static final List<Double> SEARCHED_SHARES = List.of(0.15, 0.45, 0.8);
    private static final List<Double> HELD_OUT_SHARES = List.of(0.1, 0.3, 0.6, 0.85);
    private static final int HELD_OUT_SEEDS = 3;
    private static final Schedule SCHEDULE = new Schedule(150, 150);

    /** Bounds that were tried, and their cost in cycles. */
    public record Attempt(RegionBounds bounds, double latency) {}

    /** A pattern's cost on the held-out runs, with the bounds at the start and with those found. */
    public record HeldOut(Mix mix, double startLatency, double foundLatency) {}

    /** @param gain the part of the cost that the bounds found save on the held-out runs, with each seed as one sample */
    public record Result(RegionBounds found, List<Attempt> attempts, List<HeldOut> heldOut, Estimate gain) {
        public boolean beatsStart() {
            return gain.low() > 0;
        }
    }

    private record Case(Mix mix, double shareOfCeiling, long seed) {}

    private final Testbed testbed;

    public BoundSearch(Testbed testbed) {
        this.testbed = testbed;
    }

    /** Searches with the seed, and checks with the three that follow it. */
    public Result run(long seed) {
        List<Case> searched = cases(SEARCHED_MIXES, SEARCHED_SHARES, seed, 1);
        Map<RegionBounds, Double> tried = new LinkedHashMap<>();
        RegionBounds found = descend(bounds -> tried.computeIfAbsent(
                bounds, fresh -> cost(latencies("Trying " + text(fresh), fresh, searched), any -> true)));

        List<Case> heldOut = cases(List.of(Mix.values()), HELD_OUT_SHARES, seed + 1, HELD_OUT_SEEDS);
        Map<Case, Double> before = latencies("Checking the start on other loads and seeds", START, heldOut);
        Map<Case, Double> after = latencies("Checking " + text(found) + " on the same", found, heldOut);
        return new Result(
                found,
                tried.entrySet().stream()
                        .map(entry -> new Attempt(entry.getKey(), entry.getValue()))
                        .toList(),
                Arrays.stream(Mix.values())
                        .map(mix -> new HeldOut(
                                mix, cost(before, one -> one.mix == mix), cost(after, one -> one.mix == mix)))
                        .toList(),
                Estimate.of(LongStream.rangeClosed(1, HELD_OUT_SEEDS)
                        .map(offset -> seed + offset)
                        .mapToDouble(other ->
                                1 - cost(after, one -> one.seed == other) / cost(before, one -> one.seed == other))
                        .toArray()));
    }

    /** As they are written after {@code --tpr-bounds}. */
    public static String text(RegionBounds bounds) {
        return Arrays.stream(values(bounds)).mapToObj(Double::toString).collect(Collectors.joining(","));
    }

    static RegionBounds descend(ToDoubleFunction<RegionBounds> cost) {
        RegionBounds best = START;
        RegionBounds atRoundStart;
        do {
            atRoundStart = best;
            for (int bound = 0; bound < LADDERS.length; bound++) {
                for (double rung : LADDERS[bound]) {
                    RegionBounds other = moved(best, bound, rung);
                    if (cost.applyAsDouble(best) * (1 - LEAST_GAIN) > cost.applyAsDouble(other)) {
                        best = other;
                    }
                }
            }
        } while (!best.equals(atRoundStart));
        return best;
    }

    /** A bound that would pass the other of its pair takes it along. */
    private static RegionBounds moved(RegionBounds bounds, int bound, double value) {
        double[] values = values(bounds);
        values[bound] = value;
        int low = bound - bound % 2;
        if (values[low] > values[low + 1]) {
            Arrays.fill(values, low, low + 2, value);
        }
        return new RegionBounds(values[0], values[1], values[2], values[3]);
    }

    private static double[] values(RegionBounds bounds) {
        return new double[] {bounds.lowLocal(), bounds.highLocal(), bounds.lowGlobal(), bounds.highGlobal()};
    }

    private static List<Case> cases(List<Mix> mixes, List<Double> shares, long firstSeed, int seeds) {
        return mixes.stream()
                .flatMap(mix -> shares.stream()
                        .flatMap(share ->
                                IntStream.range(0, seeds).mapToObj(offset -> new Case(mix, share, firstSeed + offset))))
                .toList();
    }

    private Map<Case, Double> latencies(String step, RegionBounds bounds, List<Case> cases) {
        RoutingChoice tpr = RoutingChoice.of(Algorithm.TPR).with(bounds);
        Map<Case, Double> latencies = new LinkedHashMap<>();
        testbed.each(step, cases, one -> Map.entry(one, latency(tpr, one)))
                .forEach(entry -> latencies.put(entry.getKey(), entry.getValue()));
        return latencies;
    }

    private double latency(RoutingChoice tpr, Case one) {
        double load = one.shareOfCeiling * testbed.ceiling(one.mix);
        Estimate latency =
                testbed.trial(one.mix, tpr, load, SCHEDULE, one.seed).run().latency();
        return latency == null ? SATURATED_LATENCY : Math.min(latency.mean(), SATURATED_LATENCY);
    }

    private static double cost(Map<Case, Double> latencies, Predicate<Case> counted) {
        return Math.exp(latencies.entrySet().stream()
                .filter(entry -> counted.test(entry.getKey()))
                .mapToDouble(entry -> Math.log(entry.getValue()))
                .average()
                .orElseThrow());
    }
}
