package weir.analytics.demand;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import weir.fabric.demand.Demand;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/**
 * The traffic of a window.
 *
 * @param wanted what each flow would send while its job communicates, if nothing held it back
 * @param deliveredGbps what each of those flows did carry, as a mean over the window
 * @param jobs one for each of {@code wanted}'s jobs, in its order, and then those without flows
 * @param fit how much of the load on the links the flows explain, from 0 to 1
 * @param otherOrders if they were asked for: flows that the {@link CollectivePattern#REORDERED_RING} jobs may have in
 *     place of theirs in {@code wanted}, drawn at random from all that explain the loads
 */
public record DemandEstimate(
        Topology topology,
        Demand wanted,
        double[] deliveredGbps,
        List<JobTraffic> jobs,
        double fit,
        List<Demand> otherOrders) {
    /** Below this fit a job's flows are a guess, and nothing is built on them. */
    public static final double TRUSTED_FIT = 0.8;

    /**
     * @param id the scheduler's, or a made-up one for adapters that send in step but belong to no known job
     * @param gbps the mean over the window of what it sent
     */
    public record JobTraffic(String id, boolean listed, CollectivePattern pattern, double fit, double gbps) {
        public boolean isTrusted() {
            return fit >= TRUSTED_FIT;
        }
    }

    public static DemandEstimate none(Topology topology) {
        return new DemandEstimate(topology, Demand.NONE, new double[0], List.of(), 0, List.of());
    }

    /** Flows that somebody has stated, and that are therefore trusted. */
    public static DemandEstimate given(Topology topology, Demand flows) {
        double[] gbps =
                IntStream.range(0, flows.size()).mapToDouble(flows::gbps).toArray();
        double[] byJob = new double[flows.jobs().size()];
        IntStream.range(0, flows.size()).forEach(flow -> byJob[flows.job(flow)] += gbps[flow]);
        List<JobTraffic> jobs = new ArrayList<>();
        for (String id : flows.jobs()) {
            jobs.add(new JobTraffic(
                    id.isEmpty() ? "no job" : id, !id.isEmpty(), CollectivePattern.FITTED, 1, byJob[jobs.size()]));
        }
        return new DemandEstimate(topology, flows, gbps, jobs, 1, List.of());
    }

    /**
     * The links that leave the ports at which flows begin and end: those of hosts' adapters on a switch. Where adapters
     * have LIDs, one without is none. Nor is an aggregation node or a router.
     */
    public static BitSet ends(Topology topology) {
        BitSet adapters = new BitSet();
        BitSet addressed = new BitSet();
        Senders.hostLinks(topology).forEach(link -> {
            Node node = topology.node(topology.source(link));
            adapters.set(link, node.kind() == NodeKind.ADAPTER);
            addressed.set(
                    link,
                    adapters.get(link) && node.lid(topology.portNumber(link)).isPresent());
        });
        return addressed.isEmpty() ? adapters : addressed;
    }

    public JobTraffic jobOf(int flow) {
        return jobs.get(wanted.job(flow));
    }
}
