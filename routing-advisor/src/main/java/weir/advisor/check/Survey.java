package weir.advisor.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import weir.advisor.Progress;
import weir.fabric.topology.Topology;

/**
 * Follows one set of tables from every switch to every LID. A route that fails counts as unreachable and adds no
 * waits, so that the two faults are told apart.
 */
final class Survey {
    private static final int EXAMPLES = 10;

    private final Wiring wiring;
    private final Topology topology;
    private final Hops hops;
    private final ChannelDependencies hostWaits;
    private final ChannelDependencies allWaits;
    private final List<String> examples = new ArrayList<>();
    private final List<String> unchecked = new ArrayList<>();
    private final boolean[] carriesHostTraffic;
    private long unreachable;
    private long looping;
    private long unreachableAnywhere;

    Survey(Hops hops) {
        this.hops = hops;
        wiring = hops.wiring();
        topology = wiring.topology();
        hostWaits = new ChannelDependencies(topology);
        allWaits = new ChannelDependencies(topology);
        carriesHostTraffic = new boolean[wiring.switchCount()];
    }

    Safety safety() {
        wiring.destinations().forEach(this::visit);
        countSwitchlessSenders();
        return new Safety(
                unreachable,
                looping,
                hostWaits.cycle().stream().map(topology::portId).toList(),
                unreachableAnywhere,
                !allWaits.cycle().isEmpty(),
                List.copyOf(examples),
                List.copyOf(unchecked));
    }

    /** A pair is unreachable if any LID of the destination is, since the sender may use any of them. */
    private void visit(Destination to) {
        Progress.stopIfInterrupted("checking the tables");
        if (to.lids() == 0) {
            unchecked.add(wiring.nodeName(to.node()) + " (no LID)");
        }
        BitSet cutOff = new BitSet();
        BitSet circling = new BitSet();
        for (int lid = to.firstLid(); lid < to.endLid(); lid++) {
            hops.aimAt(to, lid);
            Arrays.fill(carriesHostTraffic, false);
            boolean known = true;
            for (int at = 0; at < wiring.switchCount(); at++) {
                if (wiring.isInAnotherPlane(at, to)) {
                    continue;
                }
                known &= hops.step(at) != Hops.UNKNOWN;
                boolean sends = wiring.senders(at, to) > 0;
                if (!hops.fails(at)) {
                    addWaits(at, sends);
                    continue;
                }
                unreachableAnywhere++;
                if (sends) {
                    if (cutOff.isEmpty() && examples.size() < EXAMPLES) {
                        examples.add("From " + wiring.switchName(at) + " to " + wiring.addressName(to, lid) + ": "
                                + hops.failure(at, lid) + ".");
                    }
                    cutOff.set(at);
                    circling.set(at, circling.get(at) || hops.fate(at) == Hops.LOOPING);
                }
            }
            if (!known) {
                unchecked.add(wiring.addressName(to, lid));
            }
        }
        unreachable += cutOff.stream().map(at -> wiring.senders(at, to)).sum();
        looping += circling.stream().map(at -> wiring.senders(at, to)).sum();
    }

    private void addWaits(int from, boolean fromHosts) {
        if (hops.step(from) >= 0) {
            allWaits.add(hops.step(from), hops.step(wiring.switchAtEnd(hops.step(from))));
        }
        for (int at = from; fromHosts && !carriesHostTraffic[at] && hops.step(at) >= 0; ) {
            carriesHostTraffic[at] = true;
            int link = hops.step(at);
            at = wiring.switchAtEnd(link);
            hostWaits.add(link, hops.step(at));
        }
    }

    /** A host cabled straight to another reaches that one alone, whatever the tables say. */
    private void countSwitchlessSenders() {
        List<Destination> hosts =
                wiring.destinations().stream().filter(Destination::isHost).toList();
        for (Destination from : hosts) {
            if (!topology.isSwitch(topology.source(from.link()))) {
                unreachable += hosts.stream()
                        .filter(to -> to.lids() > 0 && !to.equals(from) && to.link() != topology.reverse(from.link()))
                        .count();
            }
        }
    }
}
