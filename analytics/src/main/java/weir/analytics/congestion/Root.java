package weir.analytics.congestion;

import java.util.List;

/**
 * The root of a congestion tree. Links are the topology's indices.
 *
 * @param links one link; or, where routing adapts, the ports of one switch that are full together
 * @param share the estimated part of the time in which it held traffic back
 * @param lostGbps its part of what waiting adapters could have sent, as a mean; the parts of all roots add up
 * @param victims the links that waited for it
 * @param flows the largest of the flows that meet there
 * @param jobs the ids of the jobs that meet or wait there
 */
public record Root(
        List<Integer> links,
        RootKind kind,
        Confidence confidence,
        double share,
        double lostGbps,
        List<Integer> victims,
        List<Flow> flows,
        List<String> jobs) {
    /** Traffic between two adapters, each named by the link that leaves it, and how much of it crosses the root. */
    public record Flow(int source, int destination, double gbps, String job) {}

    public int link() {
        return links.get(0);
    }
}
