package weir.json.advice;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.advisor.Score;
import weir.json.Json;

/**
 * One job's stretch, before or after a change.
 *
 * @param stretch the cautious end of the predicted range; null if the job stops
 * @param bestStretch the other end
 * @param speed one over {@code stretch}; 0 if the job stops
 */
public record JobStretchJson(
        String id, @Nullable Double stretch, @Nullable Double bestStretch, double speed) {
    static List<JobStretchJson> of(Score score) {
        return score.speedByJob().entrySet().stream()
                .map(job -> new JobStretchJson(
                        job.getKey(),
                        Json.figure(1 / job.getValue()),
                        Json.figure(1 / score.bestSpeedByJob().getOrDefault(job.getKey(), job.getValue())),
                        Json.rounded(job.getValue())))
                .toList();
    }
}
