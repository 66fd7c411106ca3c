package weir.simulator.flow;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.fabric.topology.Topology;

/** What really happened during one stretch of a {@link FlowModel}. Links are the topology's indices. */
public final class Truth {
    private final Topology topology;
    private final double seconds;
    private final double[] sendingSeconds;
    private final double[] waitingSeconds;
    private final double[] holdingSeconds;
    private final double[] markedGigabits;
    /** On the links that leave and enter adapters: their traffic that was marked anywhere on its way. */
    private final double[] endToEndMarkedGigabits;

    private final Map<String, Double> workSeconds = new LinkedHashMap<>();

    Truth(Topology topology, double seconds) {
        int links = topology.linkCount();
        this.topology = topology;
        this.seconds = seconds;
        sendingSeconds = new double[links];
        waitingSeconds = new double[links];
        holdingSeconds = new double[links];
        markedGigabits = new double[links];
        endToEndMarkedGigabits = new double[links];
    }

    void addLink(int link, double duration, double utilization, boolean waits, boolean holds) {
        sendingSeconds[link] += duration * utilization;
        waitingSeconds[link] += waits ? duration * (1 - utilization) : 0;
        holdingSeconds[link] += holds ? duration : 0;
    }

    void addMarks(int link, int firstLink, int lastLink, double gigabits) {
        markedGigabits[link] += gigabits;
        endToEndMarkedGigabits[firstLink] += gigabits;
        endToEndMarkedGigabits[lastLink] += gigabits;
    }

    void addWork(String job, double work) {
        workSeconds.merge(job, work, Double::sum);
    }

    public double seconds() {
        return seconds;
    }

    /** The share of the time in which the link sent. */
    public double utilization(int link) {
        return sendingSeconds[link] / seconds;
    }

    /** The share of the time in which it had data and no credit. */
    public double stall(int link) {
        return waitingSeconds[link] / seconds;
    }

    /** The share of its packets that its port marked. */
    public double marked(int link) {
        return ofTraffic(markedGigabits, link);
    }

    /** On a link that leaves or enters an adapter, the share of its packets that any port on their way marked. */
    public double markedOnTheWay(int link) {
        return ofTraffic(endToEndMarkedGigabits, link);
    }

    private double ofTraffic(double[] gigabits, int link) {
        return gigabits[link] > 0 ? Math.min(1, gigabits[link] / (sendingSeconds[link] * topology.gbps(link))) : 0;
    }

    /** The share of the time in which it, or the slow host at its end, held some traffic back. */
    public double bottleneckShare(int link) {
        return holdingSeconds[link] / seconds;
    }

    /** The links that held traffic back at all, rising. */
    public int[] bottlenecks() {
        return IntStream.range(0, holdingSeconds.length)
                .filter(link -> holdingSeconds[link] > 0)
                .toArray();
    }

    /** The ids of the jobs that ran, oldest first. */
    public List<String> jobs() {
        return List.copyOf(workSeconds.keySet());
    }

    /** The job's progress over its progress on a free network: 1 if nothing held it back. */
    public double jobSpeed(String job) {
        Double work = workSeconds.get(job);
        if (work == null) {
            throw new IllegalArgumentException("job " + job + " did not run");
        }
        return work / seconds;
    }
}
