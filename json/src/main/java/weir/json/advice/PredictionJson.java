package weir.json.advice;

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
     * @param jobSpeed 1 means that the network holds no job back
     */
    public record OutlookJson(double worstLoad, double jobSpeed, Map<String, Double> speedByJob) {
        static OutlookJson of(Score score) {
            Map<String, Double> speeds = new TreeMap<>(score.speedByJob());
            speeds.replaceAll((job, speed) -> Json.rounded(speed));
            return new OutlookJson(Json.rounded(score.worstLoad()), Json.rounded(score.jobSpeed()), speeds);
        }
    }

    static @Nullable PredictionJson of(@Nullable Prediction prediction) {
        return prediction == null
                ? null
                : new PredictionJson(
                        Provenance.ESTIMATED, OutlookJson.of(prediction.before()), OutlookJson.of(prediction.after()));
    }
}
