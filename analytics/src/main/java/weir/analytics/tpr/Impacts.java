package weir.analytics.tpr;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weir.analytics.frame.Frame;
import weir.fabric.topology.Topology;

/**
 * Estimates TPR's impacts from port counters alone, in time linear in the number of links.
 *
 * <p>What leaves a switch on its trunks is its own hosts' traffic as far as they sent that much, and transit beyond
 * that. <em>Global impact</em> is the transit part of the busiest trunk. <em>Local impact</em> is the most that its
 * hosts send to any one other switch, by the gravity model: each switch receives a part of that traffic in proportion
 * to all that it takes from the fabric. This is exact for uniform traffic and for a single pair of switches. Traffic
 * that is balanced but concentrated, such as a shift, looks like uniform traffic to port counters.
 */
public final class Impacts {
    private Impacts() {}

    /** One for each switch, in the topology's order. Nothing is estimated where the frame has {@link ExactImpacts}. */
    public static List<SwitchImpact> of(Frame frame) {
        if (ExactImpacts.areIn(frame)) {
            return ExactImpacts.of(frame);
        }
        Topology topology = frame.topology();
        List<Flows> switches = IntStream.range(0, topology.nodeCount())
                .filter(topology::isSwitch)
                .mapToObj(node -> new Flows(frame, node))
                .toList();
        double allDelivered =
                switches.stream().mapToDouble(Flows::deliveredGbps).sum();
        List<Flows> largestReceivers = switches.stream()
                .sorted(Comparator.comparingDouble(Flows::deliveredGbps).reversed())
                .limit(2)
                .toList();

        List<SwitchImpact> impacts = new ArrayList<>();
        for (Flows flows : switches) {
            double elsewhere = allDelivered - flows.deliveredGbps();
            double largest = largestReceivers.stream()
                    .filter(other -> other.node != flows.node)
                    .mapToDouble(Flows::deliveredGbps)
                    .findFirst()
                    .orElse(0);
            impacts.add(flows.impact(elsewhere > 0 ? largest / elsewhere : 0));
        }
        return impacts;
    }

    /** The sums of what enters and leaves one switch. */
    private static final class Flows {
        private final int node;
        private double fromHostsGbps;
        private double toHostsGbps;
        private double fromTrunksGbps;
        private double toTrunksGbps;
        private double fastestTrunkGbps;
        private double busiestTrunk;
        private int knownLessUnknown;

        Flows(Frame frame, int node) {
            this.node = node;
            Topology topology = frame.topology();
            for (int link = topology.firstLink(node); link < topology.endLink(node); link++) {
                double in = frame.gbpsOrZero(topology.reverse(link));
                double out = frame.gbpsOrZero(link);
                boolean known = frame.utilization().isKnown(link);
                knownLessUnknown += known ? 1 : -1;
                if (!topology.isTrunk(link)) {
                    fromHostsGbps += in;
                    toHostsGbps += out;
                } else if (known) {
                    fromTrunksGbps += in;
                    toTrunksGbps += out;
                    fastestTrunkGbps = Math.max(fastestTrunkGbps, topology.gbps(link));
                    busiestTrunk = Math.max(busiestTrunk, frame.utilization().get(link));
                }
            }
        }

        double deliveredGbps() {
            return Math.min(toHostsGbps, fromTrunksGbps);
        }

        SwitchImpact impact(double partToLargestReceiver) {
            if (knownLessUnknown <= 0) {
                return new SwitchImpact(node, Double.NaN, Double.NaN);
            }
            if (toTrunksGbps == 0) {
                return new SwitchImpact(node, 0, 0);
            }
            double injectedGbps = Math.min(fromHostsGbps, toTrunksGbps);
            double transitPart = 1 - injectedGbps / toTrunksGbps;
            return new SwitchImpact(
                    node, injectedGbps * partToLargestReceiver / fastestTrunkGbps, transitPart * busiestTrunk);
        }
    }
}
