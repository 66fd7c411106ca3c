package weir.advisor.fresh;

import java.util.Arrays;
import java.util.List;
import weir.fabric.routing.Destination;
import weir.fabric.topology.Topology;

/**
 * Gives each destination one path down from the top of the tree, and leads every switch to that path. The path climbs
 * from the destination, at each level by the link with the least weight for its speed. Where links suffice, a heavy
 * adapter therefore shares its way down with no other. Ties go to the link, then the switch, with least of the same
 * role. Slow adapters instead fill the first switches, so that the congestion they cause stays there.
 */
final class DownPaths {
    /** The part of a link that slow adapters fill before they take the next. */
    private static final double SLOW_SHARE = 0.5;

    private static final double ROUNDING = 1e-12;

    private final Tree tree;
    private final UpDownNextHops ways;
    private final RoleTraffic traffic;
    private final int rotation;
    private final double[] onLink;
    private final double[] slowOnLink;
    private final double[][] groupOnLink;
    private final double[][] groupOnSwitch;

    /** Weight that is led to the paths, by switches that hosts' traffic passes and by idle ones. */
    private final double[] led;

    private final double[] ledIdly;
    private final boolean[] hasHosts;

    /** @param rotation where ties start, so that the further LIDs of a port take other paths */
    DownPaths(Tree tree, RoleTraffic traffic, List<Destination> destinations, int rotation) {
        this.tree = tree;
        this.traffic = traffic;
        this.rotation = rotation;
        ways = new UpDownNextHops(tree);
        onLink = new double[tree.linkCount()];
        slowOnLink = new double[tree.linkCount()];
        led = new double[tree.linkCount()];
        ledIdly = new double[tree.linkCount()];
        groupOnLink = new double[traffic.groupCount()][tree.linkCount()];
        groupOnSwitch = new double[traffic.groupCount()][tree.size()];
        hasHosts = new boolean[tree.size()];
        destinations.forEach(destination -> hasHosts[tree.home(destination)] |= traffic.gbps(destination) > 0);
    }

    /** Each switch's link towards the destination; absent at its home, and where no way leads up and then down. */
    int[] route(Destination destination) {
        ways.aimAt(tree.home(destination));
        int[] path = climb(destination);
        boolean[] joins = new boolean[tree.size()];
        joins[tree.home(destination)] = true;
        for (int place = 1; place < ways.reached(); place++) {
            int at = ways.inOrder(place);
            for (int choice = 0; choice < ways.choiceCount(at) && !joins[at]; choice++) {
                int link = ways.choice(at, choice);
                joins[at] = link == path[at] || (tree.rises(link) && joins[tree.to(link)]);
            }
        }
        int[] next = new int[tree.size()];
        Arrays.fill(next, Topology.ABSENT);
        boolean[] busy = hasHosts.clone();
        double gbps = traffic.gbps(destination);
        for (int place = ways.reached() - 1; place > 0; place--) {
            int at = ways.inOrder(place);
            boolean onPath = joins[at] && !tree.rises(ways.choice(at, 0));
            double[] load = busy[at] ? led : ledIdly;
            next[at] = onPath ? path[at] : leastLoaded(at, joins, load, gbps);
            load[next[at]] += gbps;
            busy[tree.to(next[at])] |= busy[at];
        }
        return next;
    }

    private int leastLoaded(int at, boolean[] joins, double[] load, double gbps) {
        int best = Topology.ABSENT;
        double least = Double.POSITIVE_INFINITY;
        for (int choice = 0; choice < ways.choiceCount(at); choice++) {
            int link = ways.choice(at, choice);
            if (!joins[at] || joins[tree.to(link)]) {
                double fill = (load[link] + gbps) / traffic.capacityGbps(link);
                if (fill < least) {
                    least = fill;
                    best = link;
                }
            }
        }
        return best;
    }

    /** The link down from each switch of the destination's path. */
    private int[] climb(Destination destination) {
        int[] path = new int[tree.size()];
        Arrays.fill(path, Topology.ABSENT);
        double gbps = traffic.gbps(destination);
        int group = traffic.group(destination);
        boolean slow = traffic.isSlow(destination);
        for (int at = tree.home(destination); tree.up(at).length > 0; ) {
            int link = slow ? firstWithRoom(tree.up(at), gbps) : Topology.ABSENT;
            if (link == Topology.ABSENT) {
                link = emptiest(tree.up(at), group, gbps);
            }
            at = tree.from(link);
            path[at] = link;
            onLink[link] += gbps;
            slowOnLink[link] += slow ? gbps : 0;
            groupOnLink[group][link] += gbps;
            groupOnSwitch[group][at] += gbps;
        }
        return path;
    }

    private int firstWithRoom(int[] up, double gbps) {
        int best = Topology.ABSENT;
        for (int rising : up) {
            int link = tree.reverse(rising);
            if (slowOnLink[link] + gbps <= SLOW_SHARE * traffic.capacityGbps(link)
                    && (best == Topology.ABSENT || tree.from(link) < tree.from(best))) {
                best = link;
            }
        }
        return best;
    }

    private int emptiest(int[] up, int group, double gbps) {
        int best = tree.reverse(up[rotation % up.length]);
        for (int step = 1; step < up.length; step++) {
            int link = tree.reverse(up[(rotation + step) % up.length]);
            double more = fill(onLink, link, gbps) - fill(onLink, best, gbps);
            if (Math.abs(more) < ROUNDING) {
                more = fill(groupOnLink[group], link, gbps) - fill(groupOnLink[group], best, gbps);
            }
            if (Math.abs(more) < ROUNDING) {
                more = groupOnSwitch[group][tree.from(link)] - groupOnSwitch[group][tree.from(best)];
            }
            if (more < -ROUNDING) {
                best = link;
            }
        }
        return best;
    }

    private double fill(double[] load, int link, double gbps) {
        return (load[link] + gbps) / traffic.capacityGbps(link);
    }
}
