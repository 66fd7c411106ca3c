package weir.advisor.remedies;

import weir.advisor.Score;

/** The jobs as they run, and after a change. */
public record Prediction(Score before, Score after) {
    public double gain() {
        return after.jobSpeed() - before.jobSpeed();
    }

    public double gainOf(String job) {
        return after.speedByJob().getOrDefault(job, 0.0) - before.speedByJob().getOrDefault(job, 0.0);
    }

    boolean speedsAJob() {
        return before.speedByJob().keySet().stream().anyMatch(job -> gainOf(job) > Forecast.NOISE);
    }

    /** Even at the best end of its range. */
    boolean slowsAJob() {
        return before.speedByJob().entrySet().stream()
                .anyMatch(job ->
                        after.bestSpeedByJob().getOrDefault(job.getKey(), 0.0) < job.getValue() - Forecast.NOISE);
    }
}
