package weir.analytics.structure;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import weir.fabric.topology.SwitchGraph;

/**
 * A placement of the switches on two sides, and the capacity that a bisection along it cuts: the cables between the
 * sides, and those of the slowest adapters that must cross to even the halves. Sums are whole Mb/s, so moves undo exactly.
 */
final class Cut {
    private final SwitchGraph graph;
    private final long[] rates;
    /** Adapter ports by switch and rate. */
    private final int[][] portsOn;
    /** Adapter ports by side and rate. */
    private final int[][] portsAt;

    private final int[] ports = new int[2];
    private final int[] side;
    private long trunkMbps;

    Cut(SwitchGraph graph) {
        this.graph = graph;
        side = new int[graph.size()];
        rates = graph.hostGbps().mapToLong(Cut::mbps).distinct().sorted().toArray();
        portsOn = new int[graph.size()][rates.length];
        portsAt = new int[2][rates.length];
        for (int at = 0; at < graph.size(); at++) {
            for (int link : graph.hostLinks(at)) {
                int rate = Arrays.binarySearch(rates, mbps(graph.topology().gbps(link)));
                portsOn[at][rate]++;
                portsAt[0][rate]++;
                ports[0]++;
            }
        }
    }

    private static long mbps(double gbps) {
        return Math.round(gbps * 1000);
    }

    /** Puts the switch on the other side. */
    void move(int at) {
        int from = side[at];
        for (int slot = 0; slot < graph.neighbours(at).length; slot++) {
            trunkMbps += (side[graph.neighbours(at)[slot]] == from ? 1 : -1) * mbps(graph.gbps(at)[slot]);
        }
        for (int rate = 0; rate < rates.length; rate++) {
            portsAt[from][rate] -= portsOn[at][rate];
            portsAt[1 - from][rate] += portsOn[at][rate];
        }
        ports[from] -= graph.hostPorts(at);
        ports[1 - from] += graph.hostPorts(at);
        side[at] = 1 - from;
    }

    /** Puts the switch on the side to which it has more capacity, counting only these neighbours. */
    void follow(int at, IntPredicate counts) {
        double pull = IntStream.range(0, graph.neighbours(at).length)
                .filter(slot -> counts.test(graph.neighbours(at)[slot]))
                .mapToDouble(slot -> (side[graph.neighbours(at)[slot]] == side[at] ? -1 : 1) * graph.gbps(at)[slot])
                .sum();
        if (pull > 0) {
            move(at);
        }
    }

    double gbps() {
        int fuller = ports[0] > ports[1] ? 0 : 1;
        int crossing = (ports[fuller] - ports[1 - fuller]) / 2;
        long total = trunkMbps;
        for (int rate = 0; crossing > 0; rate++) {
            int taken = Math.min(crossing, portsAt[fuller][rate]);
            total += taken * rates[rate];
            crossing -= taken;
        }
        return total / 1000.0;
    }

    /** Moves single switches while that helps, and gives the capacity then. */
    double improved() {
        double best = gbps();
        double before;
        do {
            before = best;
            for (int at = 0; at < graph.size(); at++) {
                move(at);
                if (gbps() < best) {
                    best = gbps();
                } else {
                    move(at);
                }
            }
        } while (best < before);
        return best;
    }
}
