package weir.monitor.advice;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.report.Diagnosis;
import weir.analytics.verdicts.Stretch;
import weir.analytics.verdicts.Verdict;

/**
 * How the jobs fared in one report.
 *
 * @param lostGbps what waiting adapters could have sent; NaN without wait counters
 * @param jobs by id; only those whose adapters were read
 */
public record Measurement(long startNanos, long endNanos, double lostGbps, Map<String, Pace> jobs) {
    /**
     * @param heldShare the part of its time that it lost; NaN if unknown
     * @param stretch null if unknown, as in advice that schema 9 stored
     */
    public record Pace(
            double sentGbps, double heldShare, @Nullable Double stretch) {
        static Pace of(Verdict verdict) {
            Stretch stretch = verdict.stretch();
            return new Pace(verdict.sentGbps(), stretch.lostShare(), stretch.isKnown() ? stretch.factor() : null);
        }
    }

    static Measurement of(Diagnosis diagnosis) {
        Frame mean = diagnosis.mean();
        Map<String, Pace> jobs = new LinkedHashMap<>();
        diagnosis.verdicts().stream()
                .filter(verdict -> Double.isFinite(verdict.sentGbps()))
                .forEach(verdict -> jobs.put(verdict.job().id(), Pace.of(verdict)));
        return new Measurement(mean.startNanos(), mean.endNanos(), diagnosis.lostGbps(), jobs);
    }

    boolean sharesAJobWith(Measurement other) {
        return !Collections.disjoint(jobs.keySet(), other.jobs.keySet());
    }
}
