package weir.analytics.congestion;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/**
 * Ports that adaptive routing should load alike, and does not: a switch's links up the tree or, in a network of one
 * level, its links to one other switch. A port that is missing from its groups shows so, and so does traffic on a
 * service level that does not adapt.
 */
public record Imbalance(List<Integer> links, int busiest, int idlest) {
    private static final double MIN_SPREAD = 0.25;

    public static List<Imbalance> in(Frame frame, Levels levels) {
        Topology topology = frame.topology();
        Comparator<Integer> byLoad = Comparator.comparingDouble(
                link -> frame.utilization().get(link) + frame.stall().orZero(link));
        return IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isTrunk(link)
                        && levels.slope(link) >= 0
                        && frame.utilization().isKnown(link))
                .boxed()
                .collect(Collectors.groupingBy(
                        link -> List.of(topology.source(link), levels.slope(link) > 0 ? -1 : topology.target(link)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(group -> new Imbalance(group, Collections.max(group, byLoad), Collections.min(group, byLoad)))
                .filter(group -> group.isWide(frame.utilization()))
                .toList();
    }

    private double spread(Shares utilization) {
        return utilization.get(busiest) - utilization.get(idlest);
    }

    private boolean isWide(Shares utilization) {
        return spread(utilization) >= MIN_SPREAD && utilization.get(idlest) < utilization.get(busiest) / 2;
    }

    public Finding toFinding(Frame frame) {
        Topology topology = frame.topology();
        Node node = topology.node(topology.source(busiest));
        return new Finding(
                "imbalance",
                topology.portId(links.get(0)),
                Finding.Severity.WARNING,
                new Finding.Figures(null, spread(frame.utilization()), null, null, null),
                "Adaptive routing loads " + links.size() + " equal ports of " + node.displayName() + " unevenly: "
                        + Wording.link(topology, busiest) + " runs at "
                        + Wording.percent(frame.utilization().get(busiest)) + ", and "
                        + Wording.link(topology, idlest) + " at "
                        + Wording.percent(frame.utilization().get(idlest))
                        + ". Check that both are in the switch's adaptive groups, and that the jobs' service level adapts.",
                List.of());
    }
}
