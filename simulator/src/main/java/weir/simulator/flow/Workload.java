package weir.simulator.flow;

import java.util.List;

/**
 * What a job asks of the network: it computes, then sends a fixed amount, and starts over.
 *
 * @param gbps what each sending adapter sends while nothing holds it back
 * @param computeSeconds the mean pause between two transfers; 0 for a job that always sends
 * @param sendSeconds how long a transfer takes on a free network
 */
public record Workload(String id, JobTraffic traffic, double gbps, double computeSeconds, double sendSeconds) {
    /** What collective libraries typically reach on a 400 Gb/s link. */
    public static final double DEFAULT_GBPS = 360;

    private static final double SHORTEST_SECONDS = 1e-3;

    public Workload {
        if (!(gbps > 0
                && computeSeconds >= 0
                && sendSeconds >= SHORTEST_SECONDS
                && Double.isFinite(gbps + computeSeconds + sendSeconds))) {
            throw new IllegalArgumentException(
                    "job " + id + " needs a rate above 0, a pause of 0 or more, and a transfer of 1 ms or more");
        }
    }

    public static Workload ring(String id, List<String> hosts) {
        return steady(id, new JobTraffic.Ring(hosts));
    }

    public static Workload allToAll(String id, List<String> hosts) {
        return steady(id, new JobTraffic.AllToAll(hosts));
    }

    public static Workload checkpoint(String id, List<String> writers, List<String> storage) {
        return steady(id, new JobTraffic.Checkpoint(writers, storage));
    }

    public static Workload incast(String id, List<String> senders, String receiver) {
        return steady(id, new JobTraffic.Incast(senders, receiver));
    }

    private static Workload steady(String id, JobTraffic traffic) {
        return new Workload(id, traffic, DEFAULT_GBPS, 0, 1);
    }

    public Workload at(double gbpsPerAdapter) {
        return new Workload(id, traffic, gbpsPerAdapter, computeSeconds, sendSeconds);
    }

    public Workload alternating(double compute, double send) {
        return new Workload(id, traffic, gbps, compute, send);
    }

    public Workload withId(String other) {
        return new Workload(other, traffic, gbps, computeSeconds, sendSeconds);
    }
}
