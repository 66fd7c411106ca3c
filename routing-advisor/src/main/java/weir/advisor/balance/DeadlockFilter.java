package weir.advisor.balance;

import java.util.Arrays;
import java.util.stream.IntStream;
import weir.advisor.general.Dependencies;
import weir.fabric.Lid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;

/**
 * Admits only entries that cannot deadlock. It holds every turn that the tables have had at any time, so what it admits
 * is also safe beside the entry that it replaces.
 */
final class DeadlockFilter {
    private final Switches switches;
    private final Dependencies turns;

    DeadlockFilter(Switches switches, ForwardingTables tables) {
        this.switches = switches;
        // Tables that are safe even for traffic between switches stay so. OpenSM's often are not.
        Dependencies all = new Dependencies(switches.topology());
        if (record(all, tables, false)) {
            turns = all;
        } else {
            turns = new Dependencies(switches.topology());
            record(turns, tables, true);
        }
    }

    private boolean record(Dependencies into, ForwardingTables tables, boolean hostsOnly) {
        Topology topology = switches.topology();
        ForwardingTable none = new ForwardingTable.Builder().build();
        ForwardingTable[] own = IntStream.range(0, switches.count())
                .mapToObj(
                        at -> tables.of(topology.node(switches.node(at)).guid()).orElse(none))
                .toArray(ForwardingTable[]::new);
        int[] starts = IntStream.range(0, switches.count())
                .filter(at -> !hostsOnly
                        || topology.links(switches.node(at)).anyMatch(link -> topology.isHost(topology.target(link))))
                .toArray();
        int lidLimit =
                Arrays.stream(own).mapToInt(ForwardingTable::lidLimit).max().orElse(0);
        int[] walkedFor = new int[switches.count()];
        boolean acyclic = true;
        for (int lid = 1; lid < lidLimit && (acyclic || hostsOnly); lid++) {
            if (topology.owner(new Lid(lid))
                    .filter(port -> !hostsOnly || topology.isHost(topology.indexOf(port.guid())))
                    .isEmpty()) {
                continue;
            }
            for (int start : starts) {
                for (int at = start; walkedFor[at] != lid; ) {
                    walkedFor[at] = lid;
                    int link = topology.link(switches.node(at), own[at].port(lid));
                    if (link != Topology.ABSENT && topology.isTrunk(link)) {
                        at = switches.after(link);
                        int onward = topology.link(switches.node(at), own[at].port(lid));
                        acyclic &= onward == Topology.ABSENT || !topology.isTrunk(onward) || into.add(link, onward);
                    }
                }
            }
        }
        return acyclic;
    }

    /** The first link of this way that would close a credit loop, or {@link Topology#ABSENT} after admitting it. */
    int refusal(Loading loading, int destination, int[] way) {
        for (int hop = 0; hop < way.length; hop++) {
            int link = way[hop];
            int at = switches.before(link);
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
        for (int back : switches.trunks(switches.before(link))) {
            int feeder = switches.topology().reverse(back);
            int neighbour = switches.before(feeder);
            boolean feeds = loading.next(destination, neighbour) == feeder
                    && Arrays.stream(way).noneMatch(own -> switches.before(own) == neighbour);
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
