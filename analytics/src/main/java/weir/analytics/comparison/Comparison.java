package weir.analytics.comparison;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/**
 * Two runs, and the links that they share. A link is matched by the port that it leaves: by GUID and number, or else by
 * the node's name and the number, if the name is unique in both runs. Takes the time of sorting the links.
 *
 * @param matches those that changed most come first
 */
public record Comparison(Run a, Run b, List<Match> matches) {
    /** One link's index in each run's topology, and its figures in b less those in a, or NaN. */
    public record Match(int linkA, int linkB, double utilizationChange, double stallChange) {
        double size() {
            return DoubleStream.of(utilizationChange, stallChange)
                    .filter(Double::isFinite)
                    .map(Math::abs)
                    .max()
                    .orElse(-1);
        }
    }

    public static Comparison of(Run a, Run b) {
        Topology left = a.mean().topology();
        Topology right = b.mean().topology();
        Map<String, Integer> leftNames = uniqueNames(left);
        Map<String, Integer> rightNames = uniqueNames(right);
        List<Match> matches = new ArrayList<>();
        for (int node = 0; node < left.nodeCount(); node++) {
            int twin = right.indexOf(left.node(node).guid());
            String name = key(left.node(node));
            if (twin == Topology.ABSENT && leftNames.getOrDefault(name, Topology.ABSENT) == node) {
                int namesake = rightNames.getOrDefault(name, Topology.ABSENT);
                boolean free = namesake != Topology.ABSENT
                        && left.indexOf(right.node(namesake).guid()) == Topology.ABSENT;
                twin = free ? namesake : Topology.ABSENT;
            }
            for (int link = left.firstLink(node); twin != Topology.ABSENT && link < left.endLink(node); link++) {
                int other = right.link(twin, left.portNumber(link));
                if (other != Topology.ABSENT) {
                    matches.add(new Match(
                            link,
                            other,
                            b.mean().utilization().get(other)
                                    - a.mean().utilization().get(link),
                            b.mean().stall().get(other) - a.mean().stall().get(link)));
                }
            }
        }
        return new Comparison(
                a,
                b,
                matches.stream()
                        .sorted(Comparator.comparingDouble(Match::size).reversed())
                        .toList());
    }

    private static Map<String, Integer> uniqueNames(Topology topology) {
        Map<String, Integer> nodes = new HashMap<>();
        for (int node = 0; node < topology.nodeCount(); node++) {
            nodes.merge(key(topology.node(node)), node, (first, second) -> Topology.ABSENT);
        }
        return nodes;
    }

    private static String key(Node node) {
        return node.displayName().toLowerCase(Locale.ROOT);
    }
}
