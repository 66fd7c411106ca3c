package weir.json.advice;

import org.jspecify.annotations.Nullable;
import weir.advisor.remedies.Uplinks;
import weir.fabric.Guid;
import weir.json.Json;

/** The uplinks that a node has without a cable or switch, against those that it has with it. */
public record UplinksJson(
        Guid guid,
        String name,
        int cables,
        int fullCables,
        @Nullable Double gbps,
        @Nullable Double fullGbps,
        double share) {
    static @Nullable UplinksJson of(@Nullable Uplinks uplinks) {
        return uplinks == null
                ? null
                : new UplinksJson(
                        uplinks.node().guid(),
                        uplinks.node().displayName(),
                        uplinks.cables(),
                        uplinks.fullCables(),
                        Json.figure(uplinks.gbps()),
                        Json.figure(uplinks.fullGbps()),
                        Json.rounded(uplinks.share()));
    }
}
