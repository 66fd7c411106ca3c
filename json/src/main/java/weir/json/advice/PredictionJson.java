package weir.json.advice;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.advisor.Score;
import weir.advisor.remedies.Prediction;
import weir.fabric.Provenance;
import weir.json.Json;

/**
 * Estimated figures before and after a change.
 *
 * @param provenance always {@code estimated}
 */
public record PredictionJson(Provenance provenance, OutlookJson before, OutlookJson after) {
    /**
     * @param worstLoad what is offered to the fullest link between switches, over its rate
     * @param stretch the harmonic mean over the jobs, by their traffic; null if all stop
     * @param jobSpeed one over that
     */
    public record OutlookJson(
            double worstLoad,
            @Nullable Double stretch,
            List<JobStretchJson> jobs,
            double jobSpeed,
            Map<String, Double> speedByJob) {
        static OutlookJson of(Score score) {
            Map<String, Double> speeds = new TreeMap<>(score.speedByJob());
            speeds.replaceAll((job, speed) -> Json.rounded(speed));
            return new OutlookJson(
                    Json.rounded(score.worstLoad()),
                    Json.figure(1 / score.jobSpeed()),
                    JobStretchJson.of(score),
                    Json.rounded(score.jobSpeed()),
                    speeds);
        }
    }

    static @Nullable PredictionJson of(@Nullable Prediction prediction) {
        return prediction == null
                ? null
                : new PredictionJson(
                        Provenance.ESTIMATED, OutlookJson.of(prediction.before()), OutlookJson.of(prediction.after()));
    }
}
