package weir.advisor.general;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.fabric.topology.SwitchGraph;

/**
 * The traffic to plan for when the demand is unknown. Every weighted port sends to all others by their weights. A part
 * may go to the ports whose names are near its own instead, since schedulers fill jobs and order rings by name.
 */
final class ExpectedTraffic {
    /** How many ports on either side count as near. */
    private static final int REACH = 32;

    /** The gap at which a neighbour gets half as much as the very next one. */
    private static final int HALVING_GAP = 10;

    /** A ring sends to the next rank, and little comes back. */
    private static final double ONWARD_PART = 0.9;

    private final List<WeightedLid> weighted;
    private final Map<WeightedLid, Integer> place = new HashMap<>();
    private final double[] shareBySwitch;
    private final double[] nearShare;
    private final double heaviest;

    /** @param nearPart the part of each port's traffic that goes to its neighbours by name */
    ExpectedTraffic(SwitchGraph graph, List<WeightedLid> destinations, double nearPart) {
        weighted = destinations.stream().filter(to -> to.weight() > 0).toList();
        heaviest = weighted.stream().mapToDouble(WeightedLid::weight).max().orElse(1);
        double total =
                weighted.stream().mapToDouble(to -> to.weight() / heaviest).sum();
        shareBySwitch = new double[graph.size()];
        for (WeightedLid port : weighted) {
            place.put(port, place.size());
            shareBySwitch[port.at()] += (1 - nearPart) * port.weight() / heaviest / total;
        }
        double[] nearness = IntStream.rangeClosed(1, REACH)
                .mapToDouble(gap -> 1.0 / (gap + HALVING_GAP - 2))
                .toArray();
        double sum = Arrays.stream(nearness).sum();
        nearShare = Arrays.stream(nearness).map(near -> nearPart * near / sum).toArray();
    }

    /** What each switch's own ports send to the destination, where 1 is all that the heaviest port receives. */
    double[] sentTo(WeightedLid destination) {
        double[] sent = new double[shareBySwitch.length];
        Integer own = place.get(destination);
        if (own == null) {
            return sent;
        }
        Arrays.setAll(sent, at -> shareBySwitch[at] * destination.weight() / heaviest);
        for (int gap = -REACH; gap <= REACH; gap++) {
            if (gap != 0 && own + gap >= 0 && own + gap < weighted.size()) {
                WeightedLid source = weighted.get(own + gap);
                double share = nearShare[Math.abs(gap) - 1] * (gap < 0 ? ONWARD_PART : 1 - ONWARD_PART);
                sent[source.at()] += share * Math.min(source.weight(), destination.weight()) / heaviest;
            }
        }
        return sent;
    }
}
