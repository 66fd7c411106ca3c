package weir.json.accounts;

import weir.analytics.accounts.Loss;
import weir.json.Json;

/** GPU-hours lost: at least and at most, under the assumption that comes with it. */
public record LossJson(double least, double most) {
    public static LossJson of(Loss loss) {
        return new LossJson(Json.rounded(loss.leastGpuHours()), Json.rounded(loss.mostGpuHours()));
    }
}
