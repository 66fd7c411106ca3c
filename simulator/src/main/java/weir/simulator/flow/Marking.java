package weir.simulator.flow;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import weir.fabric.topology.Topology;

/**
 * Who marks packets under one set of paces. A switch port that holds traffic back marks if more can reach it than it
 * can pass on, since only then does it have a queue. It marks more the further its senders have to slow down. Marks
 * at two ports of a path are taken to fall on different packets.
 */
final class Marking {
    /** The share that a port would mark to stop a sender altogether. */
    private static final double MOST_MARKED = 0.2;

    private final Topology topology;
    private final double[] capacityGbps;
    /** For each link that holds traffic back, the most that a transfer lacks of what it wants, as a share. */
    private final Map<Integer, Double> shortfalls = new TreeMap<>();

    Marking(Topology topology, double[] capacityGbps) {
        this.topology = topology;
        this.capacityGbps = capacityGbps;
    }

    void hold(Transfer transfer, int link, double pace) {
        if (topology.isSwitch(topology.source(link))) {
            shortfalls.merge(link, 1 - pace / transfer.wantedGbps, Math::max);
        }
    }

    void addTo(Truth truth, double seconds, List<Transfer> sending, double[] paces) {
        shortfalls.forEach((link, shortfall) -> {
            int[] crossing = IntStream.range(0, paces.length)
                    .filter(index -> Arrays.binarySearch(sending.get(index).links, link) >= 0)
                    .toArray();
            double inletGbps = Arrays.stream(crossing)
                    .flatMap(index -> Arrays.stream(sending.get(index).feeders(link)))
                    .filter(feeder -> topology.target(feeder) == topology.source(link))
                    .distinct()
                    .mapToDouble(topology::gbps)
                    .sum();
            if (inletGbps <= capacityGbps[link]) {
                return;
            }
            for (int index : crossing) {
                for (Flow flow : sending.get(index).flowsOver(link)) {
                    double gigabits = paces[index] * flow.share() * seconds * MOST_MARKED * shortfall;
                    truth.addMarks(link, flow.fromUplink(), topology.reverse(flow.toUplink()), gigabits);
                }
            }
        });
    }
}
