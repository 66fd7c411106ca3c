package weir.json.analysis;

import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.fabric.Guid;
import weir.json.Json;
import weir.json.topology.LinkJson;

/**
 * A link on a job's paths, with everyone's traffic on it.
 *
 * @param jobGbps the job's estimated part of that; null where its flows are unknown, and only its own cables are listed
 */
public record JobLinkJson(
        Guid guid, int port, LinkJson link, @Nullable Double jobGbps) {
    public static JobLinkJson of(Frame mean, int link, double jobGbps) {
        LinkJson json = LinkJson.of(mean, link);
        return new JobLinkJson(json.guid(), json.port(), json, Json.figure(jobGbps));
    }
}
