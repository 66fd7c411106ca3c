package weir.advisor;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import weir.analytics.congestion.Root;
import weir.analytics.verdicts.Verdict;
import weir.fabric.demand.Demand;

/**
 * Ties predictions to the fabric as it is. A {@link Score} takes all jobs to send at once, and knows neither slow hosts
 * nor what congestion control wastes. So each job starts from its diagnosed stretch, and the model only says how that
 * changes. A delay that the model does not explain stays.
 *
 * <p>A job's range reaches from what it gets if all send at once to the best that the estimate allows. The mean over
 * the jobs is of what to expect with their present rhythms, so that it compares with the mean before.
 */
public final class Baseline {
    /** Modelled stretches within this factor are the same. */
    private static final double SAME = 1.01;
    /** Back-pressure and congestion control can make a collision cost up to so many times its fair share. */
    private static final double MOST_WASTE = 2;

    private final Score modelled;
    private final Map<String, Double> weights;
    private final Map<String, Verdict> verdicts = new HashMap<>();
    private final Map<String, Double> untold = new LinkedHashMap<>();

    /** @param modelled the demand's score under the routing in force */
    public Baseline(Score modelled, Demand demand, List<Verdict> diagnosed) {
        this(modelled, demand, diagnosed, List.of());
    }

    /** @param untold running jobs whose flows are not known, and that the model therefore has no speed for */
    public Baseline(Score modelled, Demand demand, List<Verdict> diagnosed, Collection<String> untold) {
        this.modelled = modelled;
        weights = Score.gbpsByJob(demand);
        diagnosed.stream()
                .filter(verdict -> verdict.stretch().isKnown())
                .forEach(verdict -> verdicts.put(verdict.job().id(), verdict));
        for (String job : untold) {
            Verdict verdict = verdicts.get(job);
            if (verdict != null) {
                this.untold.put(job, 1 / verdict.stretch().factor());
                // As in the demand, what it would send while it communicates.
                double busy = verdict.stretch().communicatingShare();
                weights.put(
                        job, busy > 0 ? verdict.sentGbps() * verdict.stretch().factor() / busy : 0);
            }
        }
    }

    /** Every diagnosed job has the stretch that the diagnosis gives it. */
    public Score now() {
        return predict(modelled);
    }

    /**
     * What to expect of other tables, from the model's score under them. Any route may have moved, so no job is promised
     * more than the model gives it. Those whose flows are not known keep their routes, and so their stretch.
     */
    public Score predict(Score after) {
        return predict(after, !after.equals(modelled), root -> false);
    }

    /**
     * What to expect of other cables or hosts. A job whose modelled speed stays is not touched by that.
     *
     * @param cured the roots that the change removes, whatever the model makes of them
     */
    public Score predictRemedy(Score after, Predicate<Root> cured) {
        return predict(after, false, cured);
    }

    private Score predict(Score after, boolean rerouted, Predicate<Root> cured) {
        Map<String, Double> cautious = new LinkedHashMap<>();
        Map<String, Double> expected = new HashMap<>();
        Map<String, Double> best = new LinkedHashMap<>();
        after.speedByJob().forEach((job, speed) -> {
            double atBest = after.bestSpeedByJob().getOrDefault(job, speed);
            Range range = range(job, new Range(1 / speed, 1 / speed, 1 / atBest), rerouted, cured);
            cautious.put(job, 1 / range.cautious());
            expected.put(job, 1 / range.expected());
            best.put(job, 1 / range.best());
        });
        untold.forEach((job, speed) -> List.of(cautious, expected, best).forEach(each -> each.putIfAbsent(job, speed)));
        return new Score(after.worstLoad(), Score.mean(expected, weights), cautious, best);
    }

    /** Stretches; infinite for a job that stops. */
    private record Range(double cautious, double expected, double best) {}

    private Range range(String job, Range model, boolean rerouted, Predicate<Root> cured) {
        Verdict verdict = verdicts.get(job);
        double was = 1 / modelled.speedByJob().getOrDefault(job, 0.0);
        if (verdict == null || Double.isInfinite(was) || Double.isInfinite(model.cautious())) {
            return model;
        }
        List<Root> left = verdict.roots().stream().filter(cured.negate()).toList();
        if (left.isEmpty() && !verdict.roots().isEmpty()) {
            return model;
        }
        double measured = verdict.stretch().factor();
        double will = model.cautious();
        double wasAtBest = 1 / modelled.bestSpeedByJob().getOrDefault(job, 1 / was);
        if (isSame(will, was) && (!rerouted || isSame(model.best(), wasAtBest))) {
            return new Range(rerouted ? Math.max(measured, will) : measured, measured, measured);
        }
        // No route frees a job from a slow host or an incast, and a lesser one shows in full once the fabric is free.
        boolean mayStay = left.stream().anyMatch(root -> root.kind().liesWithAHost());
        boolean stays = !left.isEmpty() && left.get(0).kind().liesWithAHost();
        double expected = Math.max(mayStay ? measured : 1, follow(measured, was, will));
        double best = model.best() < was
                ? Math.min(model.best(), follow(measured, was, model.best()))
                : follow(measured, was, model.best());
        return new Range(Math.max(expected, will), expected, Math.min(expected, Math.max(stays ? measured : 1, best)));
    }

    /** The measured stretch, moved as the modelled one moves. */
    private static double follow(double measured, double was, double will) {
        double explained = Math.min(measured - 1, MOST_WASTE * (was - 1));
        return will >= was
                ? Math.max(measured, (1 + explained) * will / was)
                : measured - explained * (was - will) / (was - 1);
    }

    private static boolean isSame(double one, double other) {
        return Math.max(one, other) <= SAME * Math.min(one, other);
    }
}
