package weir.advisor.fresh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.advisor.Progress;
import weir.advisor.balance.Bundles;
import weir.advisor.balance.Rebalancer;
import weir.advisor.general.GeneralTables;
import weir.fabric.Guid;
import weir.fabric.demand.Roles;
import weir.fabric.routing.Destination;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/**
 * Complete forwarding tables from the topology and the hosts' roles, free of credit loops on one virtual lane. The same
 * input gives the same tables.
 *
 * <p>Follows the rules that High-Flyer published for its Fire-Flyer cluster: find the {@link Tree}, give each adapter a
 * path down by weight, speed and role ({@link DownPaths}), and even out what that overloads ({@link Refinement}). Then
 * {@link DownUpRoutes} connect the rest. Takes time proportional to LIDs times links.
 *
 * <p>Those last routes are not balanced. That does not matter for a few service leaves that share no top switch. Where
 * leaves send much that way, {@link GeneralTables} are made too, and taken if they overload the links less.
 */
public final class FreshTables {
    /** Unbalanced traffic up to this part of the heaviest adapter's is not worth a second set of tables. */
    private static final double NEGLIGIBLE = 0.25;

    private FreshTables() {}

    /** @throws AdviceException if the fabric is split or has no switch, or ports lack a LID or share one */
    public static ForwardingTables of(Topology topology, Roles roles, Progress progress) {
        Optional<ForwardingTables> asTree = ofTree(topology, roles, progress);
        double[] weights = weights(topology, roles);
        if (asTree.isPresent() && !sendsMuchDownAndUp(topology, weights)) {
            return asTree.get();
        }
        ForwardingTables general = GeneralTables.of(topology, weights, progress);
        return asTree.filter(tables -> overload(topology, weights, tables) <= overload(topology, weights, general))
                .orElse(general);
    }

    private static double overload(Topology topology, double[] weights, ForwardingTables tables) {
        return Arrays.stream(Rebalancer.loads(Bundles.allToAll(topology, weights), tables))
                .map(load -> ClassLoads.cost(Math.max(0, load - 1)))
                .sum();
    }

    /**
     * The weight of each host port, by the link that leaves it: its role's weight, or 1 without a role, times its Gb/s.
     * Other links, those of aggregation nodes among them, have 0.
     */
    public static double[] weights(Topology topology, Roles roles) {
        double[] weights = Speeds.gbpsByLink(topology, new Levels(topology), roles);
        for (int link = 0; link < weights.length; link++) {
            int node = topology.source(link);
            weights[link] *= topology.isHost(node)
                    ? roles.of(topology.node(node)).map(Roles.Rule::weight).orElse(1.0)
                    : 0;
        }
        return weights;
    }

    /** @throws AdviceException naming the nodes that are cut off, if the fabric is split */
    public static void requireConnected(Topology topology) {
        Routability.requireOnePiece(topology);
    }

    /** Empty if the fabric cannot be routed as a tree. */
    static Optional<ForwardingTables> ofTree(Topology topology, Roles roles, Progress progress) {
        Routability.requireOnePiece(topology);
        List<Destination> destinations = Destination.allOf(topology).stream()
                .filter(to -> to.at() != Topology.ABSENT)
                .toList();
        Routability.requireOwnLids(topology, destinations);
        Levels levels = new Levels(topology);
        return Tree.within(topology, levels).flatMap(tree -> {
            List<LidRoute> routes = upAndDown(tree, new RoleTraffic(topology, levels, roles), destinations, progress);
            return DownUpRoutes.complete(tree, routes, progress).map(complete -> tables(topology, tree, complete));
        });
    }

    /** Judges the all-to-all traffic between leaves that have no way up and down to each other. */
    private static boolean sendsMuchDownAndUp(Topology topology, double[] weights) {
        Tree tree = Tree.within(topology, new Levels(topology)).orElseThrow();
        double[] ofSwitch = IntStream.range(0, tree.size())
                .mapToDouble(at -> Arrays.stream(tree.hostLinks(at))
                        .mapToDouble(link -> weights[topology.reverse(link)])
                        .sum())
                .toArray();
        UpDownNextHops ways = new UpDownNextHops(tree);
        double apart = 0;
        for (int to : tree.leaves()) {
            ways.aimAt(to);
            for (int from : tree.leaves()) {
                apart += ways.leadFrom(from) ? 0 : ofSwitch[from] * ofSwitch[to];
            }
        }
        DoubleSummaryStatistics all = Arrays.stream(weights).summaryStatistics();
        return apart > NEGLIGIBLE * all.getMax() * all.getSum();
    }

    private static List<LidRoute> upAndDown(
            Tree tree, RoleTraffic traffic, List<Destination> destinations, Progress progress) {
        List<Destination> inTurn = destinations.stream()
                .sorted(Comparator.comparingInt(tree::home)
                        .thenComparingDouble(destination -> -traffic.gbps(destination))
                        .thenComparingInt(traffic::group))
                .toList();
        int lidCount = inTurn.stream().mapToInt(Destination::lids).sum();
        List<LidRoute> routes = new ArrayList<>();
        for (int offset = 0; routes.size() < lidCount; offset++) {
            DownPaths paths = new DownPaths(tree, traffic, inTurn, offset);
            for (Destination destination : inTurn) {
                if (offset < destination.lids()) {
                    progress.reached("choosing paths", (double) routes.size() / lidCount);
                    routes.add(new LidRoute(destination, destination.lid() + offset, paths.route(destination)));
                }
            }
        }
        // Traffic goes to a port's first LID unless an application asks for another.
        Refinement.improve(tree, traffic, routes.subList(0, inTurn.size()), progress);
        return routes;
    }

    private static ForwardingTables tables(Topology topology, Tree tree, List<LidRoute> routes) {
        Map<Guid, ForwardingTable> bySwitch = new HashMap<>();
        for (int at = 0; at < tree.size(); at++) {
            ForwardingTable.Builder table = new ForwardingTable.Builder();
            for (LidRoute route : routes) {
                int link = route.next()[at];
                table.route(
                        route.lid(),
                        link == Topology.ABSENT ? route.destination().exitPort() : topology.portNumber(link));
            }
            bySwitch.put(tree.guid(at), table.build());
        }
        return new ForwardingTables(bySwitch);
    }
}
