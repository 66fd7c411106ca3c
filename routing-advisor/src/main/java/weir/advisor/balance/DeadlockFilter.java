package weir.advisor.balance;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import weir.advisor.AdviceException;
import weir.advisor.general.AcyclicDependencies;
import weir.advisor.general.WeightedLid;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.TableWalk;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Admits only entries that cannot deadlock. It holds every turn that the tables have had at any time, so what it admits
 * is also safe beside the entry that it replaces.
 */
final class DeadlockFilter {
    private final SwitchGraph switches;
    private final AcyclicDependencies turns;

    DeadlockFilter(SwitchGraph switches, ForwardingTables tables) {
        this.switches = switches;
        Topology topology = switches.topology();
        TableWalk walk = new TableWalk(topology, tables);
        List<WeightedLid> lids = WeightedLid.allOf(topology, new double[topology.linkCount()]);
        IntFunction<int[]> steps = index ->
                walk.steps(lids.get(index).destination(), lids.get(index).lid());
        // Tables that are safe even for traffic between switches stay so. OpenSM's often are not.
        turns = Stream.of(false, true)
                .flatMap(hostsOnly ->
                        AcyclicDependencies.holding(topology, WeightedLid.turns(switches, lids, hostsOnly, steps))
                                .stream())
                .findFirst()
                .orElseThrow(() -> new AdviceException("Tables with a credit loop cannot be rebalanced."));
    }

    /** The first link of this way that would close a credit loop, or {@link Topology#ABSENT} after admitting it. */
    int refusal(Loading loading, int destination, int[] way) {
        for (int hop = 0; hop < way.length; hop++) {
            int link = way[hop];
            int at = switches.source(link);
            if (hop > 0 && !admits(way[hop - 1], link)) {
                return link == loading.next(destination, at) ? way[hop - 1] : link;
            }
            if (link != loading.next(destination, at) && !admitsFeeders(loading, destination, way, link)) {
                return link;
            }
        }
        return Topology.ABSENT;
    }

    /** Other switches may send the destination to this one, and their traffic takes the new turn too. */
    private boolean admitsFeeders(Loading loading, int destination, int[] way, int link) {
        for (int back : switches.links(switches.source(link))) {
            int feeder = switches.topology().reverse(back);
            int neighbour = switches.source(feeder);
            boolean feeds = loading.next(destination, neighbour) == feeder
                    && Arrays.stream(way).noneMatch(own -> switches.source(own) == neighbour);
            if (feeds && !admits(feeder, link)) {
                return false;
            }
        }
        return true;
    }

    private boolean admits(int link, int onward) {
        return !switches.topology().isTrunk(onward) || turns.add(link, onward);
    }
}
