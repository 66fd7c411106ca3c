package weir.analytics.accounts;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A stretch of a run's time, with what was made of it. */
public record CourseStep(long fromNanos, long toNanos, Tally tally) {
    /** Merges neighbours until there are about so many at most. A gap of a step's length or more stays one. */
    public static List<CourseStep> thinned(List<CourseStep> steps, int most) {
        if (steps.size() <= most) {
            return steps;
        }
        long start = steps.get(0).fromNanos;
        long length = (steps.get(steps.size() - 1).toNanos - start) / most + 1;
        Map<Long, CourseStep> merged = new TreeMap<>();
        steps.forEach(step -> merged.merge(
                (step.fromNanos - start) / length,
                step,
                (a, b) -> new CourseStep(a.fromNanos, b.toNanos, a.tally.plus(b.tally))));
        return List.copyOf(merged.values());
    }
}
