package weir.monitor.advice;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import weir.monitor.advice.Measurement.Pace;

/**
 * Two measurements side by side. Only jobs that ran in both are compared, so that one which starts or ends is not
 * taken for an effect of the tables.
 */
public record Gain(Side before, Side after, List<String> jobs) {
    /**
     * Each job counts by what it would send on a free fabric, so that the means move as the traffic does.
     *
     * @param stretch the harmonic mean of the jobs' stretches; NaN if none is known on both sides
     * @param jobSpeed the part of their time that the jobs did not lose. Unlike stretch, it counts their computing too
     * @param sentGbps by those jobs; NaN if there are none
     */
    public record Side(Measurement measurement, double stretch, double jobSpeed, double sentGbps) {}

    static Gain between(Measurement before, Measurement after) {
        Map<String, Double> weights = new LinkedHashMap<>();
        List<String> jobs = new ArrayList<>();
        before.jobs().forEach((id, then) -> {
            Pace now = after.jobs().get(id);
            if (now != null) {
                jobs.add(id);
                if (Double.isFinite(then.heldShare() + now.heldShare())) {
                    double kept = 2 - then.heldShare() - now.heldShare();
                    weights.put(id, (then.sentGbps() + now.sentGbps()) / Math.max(kept, 1e-3));
                }
            }
        });
        return new Gain(side(before, jobs, weights), side(after, jobs, weights), List.copyOf(jobs));
    }

    private static Side side(Measurement measurement, List<String> jobs, Map<String, Double> weights) {
        double sentGbps = 0;
        double free = 0;
        double pace = 0;
        double total = 0;
        for (String id : jobs) {
            Pace job = Objects.requireNonNull(measurement.jobs().get(id));
            sentGbps += job.sentGbps();
            Double weight = weights.get(id);
            if (weight != null) {
                free += weight * (1 - job.heldShare());
                pace += weight / Objects.requireNonNullElse(job.stretch(), Double.NaN);
                total += weight;
            }
        }
        return new Side(measurement, total / pace, free / total, jobs.isEmpty() ? Double.NaN : sentGbps);
    }
}
