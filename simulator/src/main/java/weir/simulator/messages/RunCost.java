package weir.simulator.messages;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.LongStream;
import weir.fabric.demand.MessageTrace;
import weir.simulator.SimulationException;
import weir.simulator.flit.RouterModel;

/** Adds up what a run will cost before it starts, and refuses one that would take hours. */
final class RunCost {
    static final long MAX_MESSAGES = 5_000_000;
    static final long MAX_FLITS = 200_000_000;

    /** Busy cycles times terminals and routers, since a cycle visits each. */
    private static final double MAX_VISITS = 1e11;

    private static final int USUAL_HOPS = 5;

    private final Cluster cluster;
    private final long[] sent;
    private final long[] received;
    private long messages;
    private long flits;

    RunCost(Cluster cluster) {
        this.cluster = cluster;
        sent = new long[cluster.terminals()];
        received = new long[cluster.terminals()];
    }

    static void checkMessages(long count) {
        if (count > MAX_MESSAGES) {
            throw new SimulationException(
                    String.format(Locale.ROOT, "the run has %,d messages, and the limit is %,d", count, MAX_MESSAGES));
        }
    }

    static void checkBytes(long bytes) {
        if (bytes < 0 || bytes > MessageTrace.MAX_BYTES) {
            throw new SimulationException("a message has 0 bytes to 1 TiB, not " + bytes + " bytes");
        }
    }

    void add(int source, int destination, long bytes) {
        long more = cluster.preset().flits(bytes);
        sent[source] += more;
        received[destination] += more;
        flits += more;
        messages++;
    }

    long messages() {
        return messages;
    }

    /** The cycles in which a short message keeps the network from being idle, roughly. */
    long crossingCycles() {
        RouterModel model = cluster.model();
        return USUAL_HOPS * (model.latency(cluster.shape().network(), 0) + 1L + model.routerDelay());
    }

    /** About how long the run lasts, if this many messages follow each other. */
    long roughCycles(long rounds) {
        LinkPreset.Host host = cluster.preset().host();
        long inHosts = cluster.preset().cycles(host.sendNanos() + 2 * host.adapterNanos() + host.receiveNanos());
        return busiest() + rounds * (crossingCycles() + inHosts);
    }

    private long busiest() {
        return LongStream.concat(Arrays.stream(sent), Arrays.stream(received))
                .max()
                .orElseThrow();
    }

    /** @param rounds how many crossings of the network happen one after the other */
    void check(long rounds) {
        checkMessages(messages);
        if (flits > MAX_FLITS) {
            throw new SimulationException(String.format(
                    Locale.ROOT,
                    "the messages make %,d flits of %d bytes, and the limit is %,d. Use fewer or smaller messages",
                    flits,
                    cluster.preset().wire().flitBytes(),
                    MAX_FLITS));
        }
        long cycles = busiest() + rounds * crossingCycles();
        long limit = (long)
                (MAX_VISITS / (cluster.terminals() + cluster.shape().network().routers()));
        if (cycles > limit) {
            throw new SimulationException(String.format(
                    Locale.ROOT,
                    "the network would be busy for about %,d cycles, and for one of its size the limit is %,d",
                    cycles,
                    limit));
        }
    }
}
