package weir.simulator.traffic;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import weir.simulator.flit.Packet;
import weir.simulator.flit.PacketSource;

/**
 * In each cycle each terminal creates a packet with a fixed probability, whatever the network does. Each draws from a
 * generator of its own, so one seed offers the very same packets to every routing, and their results can be paired.
 */
public final class OpenLoop implements PacketSource {
    private final TrafficPattern pattern;
    private final int packetFlits;
    private final RandomGenerator[] random;
    private final double[] logIdle;
    private final long[] due;

    /** @param load flits for each terminal and cycle */
    public OpenLoop(TrafficPattern pattern, int terminals, double load, int packetFlits, SplittableRandom seeds) {
        this.pattern = pattern;
        this.packetFlits = packetFlits;
        random = new RandomGenerator[terminals];
        logIdle = new double[terminals];
        due = new long[terminals];
        for (int terminal = 0; terminal < terminals; terminal++) {
            random[terminal] = seeds.split();
            logIdle[terminal] = Math.log1p(-load * pattern.share(terminal) / packetFlits);
            due[terminal] = after(-1, terminal);
        }
    }

    @Override
    public long due(int terminal) {
        return due[terminal];
    }

    @Override
    public void take(int terminal, Packet into) {
        into.set(pattern.destination(terminal, random[terminal]), packetFlits, 0);
        due[terminal] = after(due[terminal], terminal);
    }

    /** The gaps between successes of Bernoulli trials are geometric, so one draw stands for all the idle cycles. */
    private long after(long cycle, int terminal) {
        double idle = Math.log(1 - random[terminal].nextDouble()) / logIdle[terminal];
        return Math.abs(idle) < Integer.MAX_VALUE ? cycle + 1 + (long) idle : NEVER;
    }
}
