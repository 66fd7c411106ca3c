package weir.json.topology;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.structure.HostPaths;
import weir.fabric.topology.Topology;
import weir.json.Json;

/**
 * The ways between two hosts, one for each pair of ports.
 *
 * @param estimated whether the ways are inferred, and not read from static tables
 * @param pairs may exceed the number of paths listed
 */
public record PathJson(boolean estimated, int pairs, List<PortPathJson> paths) {
    /** How a packet's journey ends. */
    public enum PathOutcome {
        DELIVERED,
        DROPPED,
        LOOPING
    }

    /** The way from one port to another. */
    public record PortPathJson(EndJson source, EndJson destination, PathOutcome outcome, List<PathHopJson> hops) {}

    /** @param share the part of this pair's traffic on the link, whose own figures cover everyone's traffic */
    public record PathHopJson(int step, double share, LinkJson link) {}

    /** @param frame over the same topology, or null where no loads are known */
    public static PathJson of(HostPaths found, Topology topology, @Nullable Frame frame) {
        IntFunction<LinkJson> links =
                link -> frame == null ? LinkJson.unread(topology, link) : LinkJson.of(frame, link);
        return new PathJson(
                !found.followsTables(),
                found.pairs(),
                found.paths().stream().map(path -> of(path, topology, links)).toList());
    }

    private static PortPathJson of(HostPaths.PortPath path, Topology topology, IntFunction<LinkJson> links) {
        return new PortPathJson(
                EndJson.of(topology, path.source()),
                EndJson.of(topology, path.destination()),
                switch (path.outcome()) {
                    case DELIVERED -> PathOutcome.DELIVERED;
                    case DROPPED -> PathOutcome.DROPPED;
                    case LOOPING -> PathOutcome.LOOPING;
                },
                path.hops().stream()
                        .map(hop -> new PathHopJson(hop.step(), Json.rounded(hop.share()), links.apply(hop.link())))
                        .toList());
    }
}
