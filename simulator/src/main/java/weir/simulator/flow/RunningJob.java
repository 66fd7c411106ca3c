package weir.simulator.flow;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;

/** Where a job stands in its cycle of computing and sending. Work is counted in seconds on a free network. */
final class RunningJob {
    private static final double JITTER = 0.3;
    private static final double DONE_SECONDS = 1e-9;

    private final Workload workload;
    private final List<List<Flow>> flowSets;
    private final SplittableRandom random;
    private final double[] sendLeft;
    private final double[] speed;
    private List<Transfer> transfers = List.of();
    private double computeLeft;

    RunningJob(Workload workload, Hosts hosts, SplittableRandom random) {
        this.workload = workload;
        this.random = random;
        List<Flow> flows = workload.traffic().flows(hosts);
        flowSets = workload.traffic().isCollective()
                ? List.of(flows)
                : flows.stream().map(List::of).toList();
        sendLeft = new double[flowSets.size()];
        speed = new double[flowSets.size()];
        startCycle(random.nextDouble());
    }

    List<Transfer> routedBy(Forwarding forwarding) {
        return flowSets.stream()
                .map(flows -> new Transfer(forwarding, flows, workload.gbps()))
                .toList();
    }

    void follow(List<Transfer> routed) {
        transfers = routed;
    }

    void addSending(List<Transfer> sending) {
        for (int i = 0; i < sendLeft.length; i++) {
            if (isSending(i)) {
                sending.add(transfers.get(i));
            }
        }
    }

    /** Takes the paces of what {@link #addSending} added, and returns the index after them. */
    int takePaces(double[] paces, int from) {
        int next = from;
        for (int i = 0; i < sendLeft.length; i++) {
            speed[i] = isSending(i) ? paces[next++] / workload.gbps() : 0;
        }
        return next;
    }

    /** How long until it starts or stops sending something, at the present paces. */
    double secondsToChange() {
        double seconds = computeLeft > 0 ? computeLeft : Double.POSITIVE_INFINITY;
        for (int i = 0; i < sendLeft.length; i++) {
            if (isSending(i) && !isSteady()) {
                seconds = Math.min(seconds, sendLeft[i] / speed[i]);
            }
        }
        return seconds;
    }

    /** Runs for no longer than {@link #secondsToChange}, and returns the work done. */
    double run(double seconds) {
        if (isSteady()) {
            return seconds * Arrays.stream(speed).min().orElseThrow();
        }
        if (computeLeft > 0) {
            computeLeft = less(computeLeft, seconds);
            return seconds;
        }
        double before = 0;
        double after = 0;
        for (int i = 0; i < sendLeft.length; i++) {
            before = Math.max(before, sendLeft[i]);
            sendLeft[i] = less(sendLeft[i], seconds * speed[i]);
            after = Math.max(after, sendLeft[i]);
        }
        if (after == 0) {
            startCycle(1 + random.nextDouble(-JITTER, JITTER));
        }
        return before - after;
    }

    private void startCycle(double computeScale) {
        computeLeft = workload.computeSeconds() * computeScale;
        Arrays.fill(sendLeft, workload.sendSeconds());
    }

    private boolean isSteady() {
        return workload.computeSeconds() == 0;
    }

    private boolean isSending(int transfer) {
        return computeLeft == 0 && sendLeft[transfer] > 0;
    }

    private static double less(double left, double done) {
        return left - done < DONE_SECONDS ? 0 : left - done;
    }
}
