package weir.advisor.fresh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import weir.fabric.demand.Roles;
import weir.fabric.routing.Destination;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/**
 * The traffic to plan for when only roles are known. Hosts fall into a few groups by role. Each ordered pair of groups
 * is a class of traffic that may run alone: everyone to everyone, in proportion to the weights at both ends, with the
 * lighter group at its full weight. Arrays are indexed by the link that leaves an adapter.
 */
final class RoleTraffic {
    /** Classes grow with the square of this, so the lightest roles share the last group. */
    private static final int MOST_GROUPS = 4;

    /** Hosts whose role weighs nothing are still spread over the links, without displacing any other. */
    private static final double LEAST_WEIGHT = 1e-6;

    private final double[] gbps;
    private final double[] weight;
    private final int[] group;
    private final double[] groupGbps;
    private final double usualHostGbps;

    RoleTraffic(Topology topology, Levels levels, Roles roles) {
        gbps = Speeds.gbpsByLink(topology, levels, roles);
        weight = new double[gbps.length];
        group = new int[gbps.length];
        int[] hostLinks = IntStream.range(0, gbps.length)
                .filter(link -> topology.isHost(topology.source(link)))
                .toArray();
        usualHostGbps = Speeds.median(Arrays.stream(hostLinks).mapToDouble(link -> gbps[link]), 0);

        Map<String, List<Integer>> byRole = new TreeMap<>();
        double heaviest = 0;
        for (int link : hostLinks) {
            Optional<Roles.Rule> rule = roles.of(topology.node(topology.source(link)));
            double share = rule.map(Roles.Rule::weight).orElse(1.0);
            heaviest = Math.max(heaviest, share);
            weight[link] = share;
            String role = rule.map(found -> "role " + found.role()).orElse(isSlow(link) ? "slow" : "other");
            byRole.computeIfAbsent(role, unused -> new ArrayList<>()).add(link);
        }
        // Weights are relative: the heaviest role is taken to fill its links.
        for (int link : hostLinks) {
            weight[link] = gbps[link] * Math.max(LEAST_WEIGHT, heaviest > 0 ? weight[link] / heaviest : 1);
        }
        List<List<Integer>> heaviestFirst = byRole.values().stream()
                .sorted(Comparator.comparingDouble(links ->
                        -links.stream().mapToDouble(link -> weight[link]).sum()))
                .toList();
        groupGbps = new double[Math.max(1, Math.min(MOST_GROUPS, heaviestFirst.size()))];
        for (int role = 0; role < heaviestFirst.size(); role++) {
            for (int link : heaviestFirst.get(role)) {
                group[link] = Math.min(role, MOST_GROUPS - 1);
                groupGbps[group[link]] += weight[link];
            }
        }
    }

    /** The capacity of any link. */
    double capacityGbps(int link) {
        return gbps[link];
    }

    /** What the destination may send or receive: nothing for a switch or an aggregation node. */
    double gbps(Destination destination) {
        return destination.isSwitch() ? 0 : weight[destination.link()];
    }

    int groupCount() {
        return groupGbps.length;
    }

    int group(Destination destination) {
        return destination.isSwitch() ? 0 : group[destination.link()];
    }

    /** The part of what a host of this group may send that goes to the destination, while their class runs. */
    double share(int fromGroup, Destination destination) {
        return gbps(destination) / Math.max(groupGbps[fromGroup], groupGbps[group(destination)]);
    }

    /** Whether it is a host with under half the speed of the median one. */
    boolean isSlow(Destination destination) {
        return gbps(destination) > 0 && isSlow(destination.link());
    }

    private boolean isSlow(int link) {
        return gbps[link] < usualHostGbps / 2;
    }
}
