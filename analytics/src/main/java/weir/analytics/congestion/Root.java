package weir.analytics.congestion;

import java.util.List;
import java.util.Map;
import weir.analytics.demand.DemandEstimate;

/**
 * The root of a congestion tree. Links are the topology's indices.
 *
 * @param links one link; or, where routing adapts, the ports of one switch that are full together
 * @param share the estimated part of the time in which it held traffic back
 * @param lostGbps its part of what the adapters that were held back could have sent, as a mean; the parts of all roots add up
 * @param victims the links that waited for it, and the adapters that it is known to have throttled
 * @param flows the largest of the flows that meet there
 * @param jobs the ids of the jobs that meet or wait there
 * @param throttled by job or group of senders, the stretch that congestion control gives it here without any waiting
 */
public record Root(
        List<Integer> links,
        RootKind kind,
        Confidence confidence,
        double share,
        double lostGbps,
        List<Integer> victims,
        List<Flow> flows,
        List<String> jobs,
        Map<String, Double> throttled) {
    /** The least stretch that counts. */
    public static final double SLOWING = 1.1;

    /** Traffic between two adapters, each named by the link that leaves it, and how much of it crosses the root. */
    public record Flow(int source, int destination, double gbps, String job) {
        static Flow of(DemandEstimate estimate, int flow, double share) {
            DemandEstimate.JobTraffic job = estimate.jobOf(flow);
            return new Flow(
                    estimate.wanted().source(flow),
                    estimate.wanted().destination(flow),
                    estimate.deliveredGbps()[flow] * share,
                    job.listed() ? job.id() : "");
        }
    }

    /** Whether it acts through congestion control. */
    public boolean throttles() {
        return !throttled.isEmpty();
    }

    public int link() {
        return links.get(0);
    }
}
