package weir.advisor;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.analytics.congestion.RootKind;
import weir.analytics.verdicts.Verdict;
import weir.fabric.demand.Demand;

/**
 * Ties predictions to the fabric as it is. A {@link Score} takes all jobs to send at once, and knows neither slow hosts
 * nor what congestion control wastes. So each job starts from its diagnosed stretch, and the model only says how that
 * changes.
 */
public final class Baseline {
    /** Modelled speeds this close are the same. */
    private static final double SAME = 0.01;

    private final Score modelled;
    private final Demand demand;
    private final Map<String, Verdict> verdicts = new HashMap<>();

    /** @param modelled the demand's score under the routing in force */
    public Baseline(Score modelled, Demand demand, List<Verdict> diagnosed) {
        this.modelled = modelled;
        this.demand = demand;
        diagnosed.stream()
                .filter(verdict -> verdict.stretch().isKnown())
                .forEach(verdict -> verdicts.put(verdict.job().id(), verdict));
    }

    /** Every diagnosed job has the stretch that the diagnosis gives it. */
    public Score now() {
        return predict(modelled);
    }

    /** What to expect of a change, from the model's score after it. */
    public Score predict(Score after) {
        Map<String, Double> cautious = new LinkedHashMap<>(after.speedByJob());
        Map<String, Double> best = new LinkedHashMap<>(after.bestSpeedByJob());
        after.speedByJob().forEach((job, speed) -> {
            Verdict verdict = verdicts.get(job);
            double was = modelled.speedByJob().getOrDefault(job, 0.0);
            if (verdict == null || was == 0 || speed == 0) {
                return;
            }
            double measured = 1 / verdict.stretch().factor();
            double atBest = best.getOrDefault(job, speed);
            if (Math.abs(speed - was) <= SAME) {
                cautious.put(job, measured);
                best.put(job, measured);
            } else {
                double limit = hasSlowHost(verdict) ? measured : 1;
                cautious.put(job, Math.min(limit, Math.min(speed, scaled(speed, was, measured))));
                best.put(job, Math.min(limit, Math.max(atBest, scaled(atBest, was, measured))));
            }
        });
        return Score.weighted(after.worstLoad(), cautious, demand).atBest(best);
    }

    /** The modelled delay, scaled as the measured one is to the model's. A delay that the model misses stays. */
    private static double scaled(double speed, double was, double measured) {
        return was >= 1 - SAME
                ? Math.min(speed, measured)
                : 1 / (1 + (1 / speed - 1) * (1 / measured - 1) / (1 / was - 1));
    }

    private static boolean hasSlowHost(Verdict verdict) {
        return !verdict.roots().isEmpty() && verdict.roots().get(0).kind() == RootKind.SLOW_HOST;
    }
}
