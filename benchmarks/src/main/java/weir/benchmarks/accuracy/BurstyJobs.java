package weir.benchmarks.accuracy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import weir.fabric.demand.Demand;
import weir.simulator.flit.Packet;
import weir.simulator.flit.PacketSource;
import weir.simulator.shapes.Cabled;

/**
 * Jobs that compute for a while, start all their flows at once, and compute again when the slowest has arrived. An
 * adapter with several flows sends a packet of each in turn. No two jobs share an adapter.
 */
final class BurstyJobs implements PacketSource {
    static final int PACKET_FLITS = 4;

    /** A time of computing differs from its mean by up to this share. */
    private static final double JITTER = 0.3;

    private final Demand flows;
    private final int[] receivers;
    private final int[][] flowsFrom;
    private final long[] due;
    private final int[] unsent;
    private final int[] undelivered;
    private final long[] took;
    private final long[] tookInAll;
    private final List<Iterations> jobs = new ArrayList<>();

    /** @param rhythms in the order of the flows' jobs */
    BurstyJobs(Cabled fabric, Demand flows, List<Rhythm> rhythms, long seed) {
        this.flows = flows;
        int terminals = fabric.network().terminals();
        receivers =
                allFlows().map(flow -> fabric.terminal(flows.destination(flow))).toArray();
        flowsFrom = IntStream.range(0, terminals)
                .mapToObj(terminal -> allFlows()
                        .filter(flow -> fabric.terminal(flows.source(flow)) == terminal)
                        .toArray())
                .toArray(int[][]::new);
        due = new long[terminals];
        Arrays.fill(due, NEVER);
        unsent = new int[terminals];
        undelivered = new int[flows.size()];
        took = new long[flows.size()];
        tookInAll = new long[flows.size()];
        SplittableRandom random = new SplittableRandom(seed);
        for (Rhythm rhythm : rhythms) {
            Iterations job = new Iterations(jobs.size(), rhythm, random.split());
            jobs.add(job);
            job.begin(random.nextInt(rhythm.gapCycles()));
        }
    }

    /** Over the iterations that have ended. */
    double stretch(int job) {
        return jobs.get(job).stretchSum / jobs.get(job).ended;
    }

    /** The time of a flow, added up over its job's iterations that have ended. */
    long cycles(int flow) {
        return tookInAll[flow];
    }

    @Override
    public long due(int terminal) {
        return due[terminal];
    }

    @Override
    public void take(int terminal, Packet into) {
        int[] own = flowsFrom[terminal];
        int flow = own[own.length - 1 - --unsent[terminal] % own.length];
        into.set(receivers[flow], PACKET_FLITS, flow);
        if (unsent[terminal] == 0) {
            due[terminal] = NEVER;
        }
    }

    @Override
    public void delivered(Packet packet, long cycle) {
        int flow = packet.tag();
        if (--undelivered[flow] == 0) {
            jobs.get(flows.job(flow)).arrived(flow, cycle);
        }
    }

    private IntStream allFlows() {
        return IntStream.range(0, flows.size());
    }

    private final class Iterations {
        private final Rhythm rhythm;
        private final SplittableRandom random;
        private final int[] senders;
        private long start;
        private int freeCycles;
        private int underWay;
        private int ended;
        private double stretchSum;

        Iterations(int job, Rhythm rhythm, SplittableRandom random) {
            this.rhythm = rhythm;
            this.random = random;
            senders = IntStream.range(0, flowsFrom.length)
                    .filter(terminal -> flowsFrom[terminal].length > 0 && flows.job(flowsFrom[terminal][0]) == job)
                    .toArray();
        }

        void begin(long cycle) {
            start = cycle;
            for (int terminal : senders) {
                int packets = rhythm.flits() / PACKET_FLITS / flowsFrom[terminal].length;
                for (int flow : flowsFrom[terminal]) {
                    undelivered[flow] = packets;
                    underWay++;
                }
                unsent[terminal] = packets * flowsFrom[terminal].length;
                freeCycles = Math.max(freeCycles, unsent[terminal] * PACKET_FLITS);
                due[terminal] = cycle;
            }
        }

        void arrived(int flow, long cycle) {
            took[flow] = cycle - start;
            if (--underWay > 0) {
                return;
            }
            ended++;
            stretchSum += (double) took[flow] / freeCycles;
            Arrays.stream(senders)
                    .flatMap(terminal -> Arrays.stream(flowsFrom[terminal]))
                    .forEach(each -> tookInAll[each] += took[each]);
            begin(cycle + Math.round(rhythm.gapCycles() * random.nextDouble(1 - JITTER, 1 + JITTER)));
        }
    }
}
