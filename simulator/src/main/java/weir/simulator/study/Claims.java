package weir.simulator.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import weir.simulator.routing.Algorithm;

/**
 * Judges the published claims by a study's numbers. "Best" allows a tie, and "improves" does not. A load that saturates
 * all the routings compared is no case.
 */
public final class Claims {
    /** A published count holds within this part of it. DestC, printed whole, also holds within a half. */
    private static final double COUNT_TOLERANCE = 0.05;

    private Claims() {}

    public static List<Claim> judge(Study study) {
        List<Mix> all = List.of(Mix.values());
        return List.of(
                lowestLatency(
                        "TPR has the best latency of the five routings", study, all, Algorithm.TPR, Study.ROUTINGS),
                lowestLatency(
                        "TPR's latency is no worse than UGAL-L's",
                        study,
                        all,
                        Algorithm.TPR,
                        List.of(Algorithm.UGAL_L)),
                throughput(study),
                lowestLatency(
                        "MIN is best on uniform traffic", study, List.of(Mix.UNIFORM), Algorithm.MIN, Study.ROUTINGS),
                lowestLatency("VLB is best on the shift", study, List.of(Mix.SHIFT), Algorithm.VALIANT, Study.ROUTINGS),
                counters(study.counters()),
                improves("TPR improves piggyback routing", study, Algorithm.PIGGYBACK_TPR, Algorithm.PIGGYBACK),
                improves("TPR improves progressive routing", study, Algorithm.PROGRESSIVE_TPR, Algorithm.PROGRESSIVE),
                Claim.of("TPR improves reservation routing, which Weir does not model", 0, List.of(), 0));
    }

    private static Claim lowestLatency(
            String claim, Study study, List<Mix> mixes, Algorithm claimed, List<Algorithm> rivals) {
        int tried = 0;
        List<String> exceptions = new ArrayList<>();
        for (Mix mix : mixes) {
            for (double load : study.loads().getOrDefault(mix, List.of())) {
                Point own = study.series(mix, claimed).at(load);
                List<Point> others = rivals.stream()
                        .map(rival -> study.series(mix, rival).at(load))
                        .sorted(Comparator.comparingDouble(Point::latency))
                        .toList();
                tried += bothSaturated(own, others.get(0)) ? 0 : 1;
                others.stream()
                        .filter(own::losesTo)
                        .findFirst()
                        .ifPresent(better -> exceptions.add(contrast(load, own, better)));
            }
        }
        return Claim.of(claim, tried, exceptions, 0);
    }

    private static Claim throughput(Study study) {
        List<String> exceptions = new ArrayList<>();
        for (Mix mix : study.loads().keySet()) {
            LoadSeries tpr = study.series(mix, Algorithm.TPR);
            LoadSeries ugal = study.series(mix, Algorithm.UGAL_L);
            if (!tpr.carriesMoreThan(ugal)) {
                exceptions.add(
                        format("%s: tpr carries %.3f, ugal-l %.3f", mix.word(), tpr.sustained(), ugal.sustained()));
            }
        }
        return Claim.of(
                "TPR improves UGAL-L's throughput on almost every pattern",
                study.loads().size(),
                exceptions,
                1);
    }

    private static Claim counters(List<CounterTable.Row> rows) {
        List<String> exceptions = new ArrayList<>();
        for (CounterTable.Row row : rows) {
            miss(row, "DestC", CounterTable.Counts::destC, 0.5).ifPresent(exceptions::add);
            miss(row, "Port_thr", CounterTable.Counts::portThr, 0).ifPresent(exceptions::add);
        }
        return Claim.of("DestC and Port_thr are as tabulated for the full group", 2 * rows.size(), exceptions, 0);
    }

    private static Optional<String> miss(
            CounterTable.Row row, String name, ToDoubleFunction<CounterTable.Counts> counter, double rounding) {
        double published = counter.applyAsDouble(row.published());
        double measured = counter.applyAsDouble(row.measured());
        return Math.abs(measured - published) <= Math.max(rounding, COUNT_TOLERANCE * published)
                ? Optional.empty()
                : Optional.of(format(
                        "%s at %.2f: %s is %.2f, not %.2f", row.mix().word(), row.load(), name, measured, published));
    }

    private static Claim improves(String claim, Study study, Algorithm withTpr, Algorithm plain) {
        List<Point> after = runsOf(study, withTpr);
        List<Point> before = runsOf(study, plain);
        int tried = 0;
        List<String> exceptions = new ArrayList<>();
        for (int i = 0; i < after.size(); i++) {
            if (!bothSaturated(after.get(i), before.get(i))) {
                tried++;
                if (!before.get(i).losesTo(after.get(i))) {
                    exceptions.add(contrast(after.get(i).load(), after.get(i), before.get(i)));
                }
            }
        }
        return Claim.of(claim, tried, exceptions, 0);
    }

    private static List<Point> runsOf(Study study, Algorithm variant) {
        return study.variants().stream()
                .filter(series -> series.routing() == variant)
                .flatMap(series -> series.points().stream())
                .toList();
    }

    private static boolean bothSaturated(Point one, Point other) {
        return one.outcome().saturated() && other.outcome().saturated();
    }

    private static String contrast(double load, Point own, Point other) {
        return format("%s at %.3f: %s, %s", own.mix().word(), load, latencyOf(own), latencyOf(other));
    }

    private static String latencyOf(Point point) {
        return point.routing().word()
                + (point.outcome().saturated() ? " saturated" : format(" %.2f cycles", point.latency()));
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
