package weir.simulator.study;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import weir.fabric.tpr.RegionBounds;
import weir.simulator.experiment.LoadSweep;
import weir.simulator.experiment.OfferedLoads;
import weir.simulator.experiment.Parallel;
import weir.simulator.experiment.Schedule;
import weir.simulator.experiment.Setup;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;

/**
 * The evaluation of TPR by Faizian, Rahman, Mollah, Yuan, Pakin and Lang, run again: five routings on eight patterns,
 * each up to saturation. One seed offers every routing the same packets.
 *
 * @param loads for each pattern, the loads that all five routings climb
 * @param variants piggyback and progressive routing, with and without TPR, at three loads only
 */
public record Study(
        Map<Mix, List<Double>> loads,
        List<LoadSeries> series,
        List<LoadSeries> variants,
        List<CounterTable.Row> counters) {
    public static final List<Algorithm> ROUTINGS =
            List.of(Algorithm.MIN, Algorithm.VALIANT, Algorithm.UGAL_L, Algorithm.UGAL_G, Algorithm.TPR);

    private static final List<Algorithm> VARIANTS =
            List.of(Algorithm.PIGGYBACK, Algorithm.PIGGYBACK_TPR, Algorithm.PROGRESSIVE, Algorithm.PROGRESSIVE_TPR);

    private static final List<Double> SHARES_OF_CEILING = List.of(0.05, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1.0, 1.1);
    private static final List<Double> VARIANT_SHARES = List.of(0.2, 0.5, 0.8);
    private static final MathContext LOAD_DIGITS = new MathContext(3);

    /** @param threshold the T of the routings that have only one */
    public record Settings(int threshold, RegionBounds bounds, Schedule schedule, long seed) {
        RoutingChoice choice(Algorithm routing) {
            return RoutingChoice.of(routing).withThreshold(threshold).with(bounds);
        }
    }

    public static Study run(Testbed testbed, Settings settings) {
        Map<Mix, List<Double>> loads = new EnumMap<>(Mix.class);
        for (Mix mix : Mix.values()) {
            loads.put(mix, loads(testbed, mix, SHARES_OF_CEILING));
        }
        return new Study(
                loads,
                testbed.each(
                        "Sweeping five routings on eight patterns",
                        pairings(ROUTINGS),
                        pairing -> pairing.sweep(testbed, settings, SHARES_OF_CEILING, OfferedLoads.Kind.CLIMBING)),
                testbed.each(
                        "Running piggyback and progressive routing",
                        pairings(VARIANTS),
                        pairing -> pairing.sweep(testbed, settings, VARIANT_SHARES, OfferedLoads.Kind.EXACT)),
                CounterTable.measure(testbed, settings.choice(Algorithm.UGAL_L), settings.seed));
    }

    public LoadSeries series(Mix mix, Algorithm routing) {
        return series.stream()
                .filter(one -> one.mix() == mix && one.routing() == routing)
                .findFirst()
                .orElseThrow();
    }

    private static List<Pairing> pairings(List<Algorithm> routings) {
        return Arrays.stream(Mix.values())
                .flatMap(mix -> routings.stream().map(routing -> new Pairing(mix, routing)))
                .toList();
    }

    private static List<Double> loads(Testbed testbed, Mix mix, List<Double> shares) {
        return shares.stream()
                .map(share -> BigDecimal.valueOf(Math.min(1, share * testbed.ceiling(mix)))
                        .round(LOAD_DIGITS)
                        .doubleValue())
                .distinct()
                .toList();
    }

    private record Pairing(Mix mix, Algorithm routing) {
        /** On one thread, since the pairings share the cores. */
        LoadSeries sweep(Testbed testbed, Settings settings, List<Double> shares, OfferedLoads.Kind kind) {
            Setup setup = testbed.setup(mix, settings.choice(routing), settings.seed);
            OfferedLoads loads = new OfferedLoads(loads(testbed, mix, shares), kind);
            LoadSweep sweep = new LoadSweep(setup, loads, load -> settings.schedule, settings.seed);
            return new LoadSeries(mix, routing, sweep.run(new Parallel(1), (index, point, done) -> {}));
        }
    }
}
