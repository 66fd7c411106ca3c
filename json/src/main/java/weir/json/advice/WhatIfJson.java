package weir.json.advice;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.advisor.remedies.WhatIf;
import weir.fabric.Guid;

/**
 * What the loss of a cable or a switch would do.
 *
 * @param port null for a whole switch
 * @param splits whether the switches would come apart, or two leaves of a tree would lose their last common switch
 * @param hostsCutOff the hosts that would lose an adapter
 */
public record WhatIfJson(
        Guid guid,
        @Nullable Integer port,
        String sentence,
        boolean splits,
        int adaptersCutOff,
        List<String> hostsCutOff,
        @Nullable UplinksJson uplinks,
        @Nullable PredictionJson prediction) {
    public static WhatIfJson of(WhatIf loss) {
        return new WhatIfJson(
                loss.lost().guid(),
                loss.lost().port() == 0 ? null : loss.lost().port(),
                loss.sentence(),
                loss.split() != null,
                loss.cutOff().size(),
                loss.hosts(),
                UplinksJson.of(loss.uplinks()),
                PredictionJson.of(loss.prediction()));
    }
}
