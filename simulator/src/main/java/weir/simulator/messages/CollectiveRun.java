package weir.simulator.messages;

import org.jspecify.annotations.Nullable;
import weir.simulator.SimulationException;
import weir.simulator.flit.Tap;

/**
 * One collective on the first terminals of a network. A rank sends in a step once it has received all that the steps
 * before had for it, so a slow link holds up whoever depends on it. The reduction's arithmetic takes no time.
 */
public record CollectiveRun(Cluster cluster, Operation operation, Collective collective, int ranks, long bytes) {
    /** @param gbps the buffer's size over the time, which nccl-tests calls algorithm bandwidth */
    public record Result(long messages, double completionNanos, double gbps, double busGbps) {}

    public CollectiveRun {
        if (ranks < 2 || ranks > cluster.terminals()) {
            throw new SimulationException("a collective has at least 2 ranks, and "
                    + cluster.shape().name() + " has room for " + cluster.terminals() + ", not " + ranks);
        }
        RunCost.checkBytes(bytes);
        RunCost.checkMessages((long) collective.steps(ranks) * ranks);
        effort(cluster, collective, ranks, bytes).check(collective.steps(ranks));
    }

    public long roughCycles() {
        return effort(cluster, collective, ranks, bytes).roughCycles(collective.steps(ranks));
    }

    private static RunCost effort(Cluster cluster, Collective collective, int ranks, long bytes) {
        RunCost effort = new RunCost(cluster);
        for (int step = 0; step < collective.steps(ranks); step++) {
            for (int rank = 0; rank < ranks; rank++) {
                Collective.Send send = collective.send(step, rank, ranks, bytes);
                if (send != null) {
                    effort.add(rank, send.to(), send.bytes());
                }
            }
        }
        return effort;
    }

    public Result run(@Nullable Tap tap) {
        Progress progress = new Progress();
        for (int rank = 0; rank < ranks; rank++) {
            progress.advance(rank, 0);
        }
        progress.layer.run(tap);
        double nanos = cluster.nanos(progress.lastArrival);
        double gbps = (double) bytes * Byte.SIZE / nanos;
        return new Result(progress.arrivals, nanos, gbps, gbps * collective.busFactor(ranks));
    }

    private final class Progress {
        private final MessageLayer layer = new MessageLayer(cluster, operation);
        private final int[][] awaited = new int[collective.steps(ranks)][ranks];
        private final int[] nextStep = new int[ranks];
        private long arrivals;
        private long lastArrival;

        Progress() {
            for (int step = 0; step < awaited.length; step++) {
                for (int rank = 0; rank < ranks; rank++) {
                    Collective.Send send = collective.send(step, rank, ranks, bytes);
                    if (send != null) {
                        awaited[step][send.to()]++;
                    }
                }
            }
        }

        void advance(int rank, long now) {
            while (nextStep[rank] < awaited.length && (nextStep[rank] == 0 || awaited[nextStep[rank] - 1][rank] == 0)) {
                int step = nextStep[rank]++;
                Collective.Send send = collective.send(step, rank, ranks, bytes);
                if (send != null) {
                    layer.post(now, rank, send.to(), send.bytes(), arrival -> arrive(step, send.to(), arrival));
                }
            }
        }

        private void arrive(int step, int rank, long now) {
            awaited[step][rank]--;
            arrivals++;
            lastArrival = now;
            advance(rank, now);
        }
    }
}
