package weir.simulator.flit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import weir.simulator.SimulationException;

/**
 * Routers, terminals and the one-way channels between them. Immutable.
 *
 * <p>Channels are numbered densely: first the <em>trunks</em> between routers, by router and port; then the ejection
 * channel of each terminal; then the injection channel of each.
 */
public final class Network {
    /** The source of an injection channel and the target of an ejection channel. */
    public static final int TERMINAL = -1;

    public static final int MAX_TERMINALS = 1 << 17;
    public static final int MAX_CHANNELS = 1 << 21;
    public static final int MAX_LATENCY = 100_000;

    private final int terminals;
    private final int[] firstTrunk;
    private final int[] source;
    private final int[] target;
    private final int[] latency;
    private final double[] rate;

    private Network(Builder from) {
        terminals = from.injections.size();
        List<Wire> wires = new ArrayList<>(from.trunks);
        wires.sort(Comparator.comparingInt(Wire::source));
        firstTrunk = new int[from.routers + 1];
        wires.forEach(trunk -> firstTrunk[trunk.source() + 1]++);
        Arrays.parallelPrefix(firstTrunk, Integer::sum);
        wires.addAll(from.ejections);
        wires.addAll(from.injections);
        source = wires.stream().mapToInt(Wire::source).toArray();
        target = wires.stream().mapToInt(Wire::target).toArray();
        latency = wires.stream().mapToInt(Wire::latency).toArray();
        rate = wires.stream().mapToDouble(Wire::rate).toArray();
    }

    private Network(Network from, double[] rate) {
        terminals = from.terminals;
        firstTrunk = from.firstTrunk;
        source = from.source;
        target = from.target;
        latency = from.latency;
        this.rate = rate;
    }

    /** The network with one channel at another {@link #rate}. A slow ejection channel is a slow receiver. */
    public Network withRate(int channel, double flitsPerCycle) {
        double[] rates = rate.clone();
        rates[channel] = new Wire(source[channel], target[channel], latency[channel], flitsPerCycle).rate();
        return new Network(this, rates);
    }

    /** Refuses a size before anything is built for it. The counts are doubles, so that no product overflows. */
    public static void checkSize(double terminals, double trunks) {
        if (terminals > MAX_TERMINALS) {
            throw new SimulationException(String.format(
                    Locale.ROOT, "the network has %,.0f terminals, and the limit is %,d", terminals, MAX_TERMINALS));
        }
        double channels = trunks + 2 * terminals;
        if (channels > MAX_CHANNELS) {
            throw new SimulationException(String.format(
                    Locale.ROOT, "the network has %,.0f channels, and the limit is %,d", channels, MAX_CHANNELS));
        }
    }

    public int routers() {
        return firstTrunk.length - 1;
    }

    public int terminals() {
        return terminals;
    }

    public int trunks() {
        return firstTrunk[routers()];
    }

    public int channels() {
        return source.length;
    }

    /** How many trunks leave the router. */
    public int degree(int router) {
        return firstTrunk[router + 1] - firstTrunk[router];
    }

    /** A router's ports count from 0, in the order in which its trunks were connected. */
    public int trunk(int router, int port) {
        return firstTrunk[router] + port;
    }

    public boolean isTrunk(int channel) {
        return channel < trunks();
    }

    public int ejection(int terminal) {
        return trunks() + terminal;
    }

    public int injection(int terminal) {
        return trunks() + terminals + terminal;
    }

    /** The router that the terminal sends to. */
    public int entry(int terminal) {
        return target[injection(terminal)];
    }

    /** The router that the terminal receives from: its entry, except in a one-way multistage network. */
    public int exit(int terminal) {
        return source[ejection(terminal)];
    }

    /** The routers that terminals send to, each once. */
    public int[] entries() {
        return IntStream.range(0, terminals).map(this::entry).distinct().toArray();
    }

    /** The routers that terminals receive from, each once. */
    public int[] exits() {
        return IntStream.range(0, terminals).map(this::exit).distinct().toArray();
    }

    /** The router that sends on the channel, or {@link #TERMINAL}. */
    public int source(int channel) {
        return source[channel];
    }

    /** The router that receives from the channel, or {@link #TERMINAL}. */
    public int target(int channel) {
        return target[channel];
    }

    /** In cycles. A flit sent in cycle t arrives in t + latency + 1. */
    public int latency(int channel) {
        return latency[channel];
    }

    /** Flits a cycle: 1, or less on a link that is slower than the network's fastest. */
    public double rate(int channel) {
        return rate[channel];
    }

    /**
     * @param hops for each router, the trunks from the nearest start, or -1
     * @param order the routers that were reached, the nearest first
     */
    public record Search(int[] hops, int[] order) {}

    /** Breadth first, along the trunks. */
    public Search search(int... starts) {
        int[] hops = new int[routers()];
        Arrays.fill(hops, -1);
        Arrays.stream(starts).forEach(start -> hops[start] = 0);
        int[] order = Arrays.copyOf(starts, routers());
        int found = starts.length;
        for (int i = 0; i < found; i++) {
            for (int trunk = firstTrunk[order[i]]; trunk < firstTrunk[order[i] + 1]; trunk++) {
                if (hops[target[trunk]] < 0) {
                    hops[target[trunk]] = hops[order[i]] + 1;
                    order[found++] = target[trunk];
                }
            }
        }
        return new Search(hops, Arrays.copyOf(order, found));
    }

    private record Wire(int source, int target, int latency, double rate) {
        private static final double MIN_RATE = 1.0 / 1024;

        Wire {
            if (latency < 1 || latency > MAX_LATENCY) {
                throw new SimulationException("a link delay must be 1 to " + MAX_LATENCY + " cycles, not " + latency);
            }
            if (!(rate >= MIN_RATE && rate <= 1)) {
                throw new SimulationException("a link cannot run at " + rate + " of the fastest link's rate");
            }
        }
    }

    /** Terminals are numbered in the order in which they are attached. */
    public static final class Builder {
        private final int routers;
        private final List<Wire> trunks = new ArrayList<>();
        private final List<Wire> ejections = new ArrayList<>();
        private final List<Wire> injections = new ArrayList<>();

        public Builder(int routers) {
            this.routers = routers;
        }

        /** Adds a one-way trunk at the next port of {@code from}. */
        public Builder connect(int from, int to, int latency) {
            return connect(from, to, latency, 1);
        }

        public Builder connect(int from, int to, int latency, double rate) {
            trunks.add(new Wire(Objects.checkIndex(from, routers), Objects.checkIndex(to, routers), latency, rate));
            return this;
        }

        public Builder attach(int router) {
            return attach(router, router, 1);
        }

        public Builder attach(int entry, int exit, double rate) {
            injections.add(new Wire(TERMINAL, Objects.checkIndex(entry, routers), 1, rate));
            ejections.add(new Wire(Objects.checkIndex(exit, routers), TERMINAL, 1, rate));
            return this;
        }

        public Network build() {
            if (injections.isEmpty()) {
                throw new SimulationException("the network has no terminal");
            }
            checkSize(injections.size(), trunks.size());
            return new Network(this);
        }
    }
}
