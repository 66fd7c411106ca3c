package weir.advisor.check;

import static weir.fabric.routing.SinkTree.UNKNOWN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import weir.advisor.Progress;
import weir.fabric.routing.Destination;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.SinkTree;
import weir.fabric.routing.TableWalk;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Follows one set of tables from every switch to every LID. A route that fails counts as unreachable and adds no
 * waits, so that the two faults are told apart.
 */
final class Survey {
    private static final int EXAMPLES = 10;

    private final Topology topology;
    private final SwitchGraph graph;
    private final HostPairs pairs;
    private final TableWalk walk;
    private final ChannelDependencies hostWaits;
    private final ChannelDependencies allWaits;
    private final List<String> examples = new ArrayList<>();
    private final List<String> unchecked = new ArrayList<>();
    private long unreachable;
    private long looping;
    private long unreachableAnywhere;

    Survey(Topology topology, ForwardingTables tables) {
        this.topology = topology;
        graph = topology.switches();
        pairs = new HostPairs(topology);
        walk = new TableWalk(topology, tables);
        hostWaits = new ChannelDependencies(topology);
        allWaits = new ChannelDependencies(topology);
    }

    Safety safety() {
        pairs.destinations().forEach(this::visit);
        countSwitchlessSenders();
        boolean anyLoop = !allWaits.cycle().isEmpty();
        return new Safety(
                unreachable,
                looping,
                anyLoop ? hostWaits.cycle().stream().map(topology::portId).toList() : List.of(),
                unreachableAnywhere,
                anyLoop,
                List.copyOf(examples),
                List.copyOf(unchecked));
    }

    /** A pair is unreachable if any LID of the destination is, since the sender may use any of them. */
    private void visit(Destination to) {
        Progress.stopIfInterrupted("checking the tables");
        if (to.lids() == 0) {
            unchecked.add(topology.node(to.node()).displayName() + " (no LID)");
        }
        int[] sources = new int[graph.size()];
        BitSet cutOff = new BitSet();
        BitSet circling = new BitSet();
        for (int lid = to.lid(); lid < to.endLid(); lid++) {
            int[] steps = walk.steps(to, lid);
            int[] fates = SinkTree.fates(graph, steps);
            int sourceCount = 0;
            boolean known = true;
            for (int at = 0; at < steps.length; at++) {
                if (pairs.isInAnotherPlane(at, to)) {
                    continue;
                }
                known &= steps[at] != UNKNOWN;
                boolean sends = pairs.senders(at, to) > 0;
                if (!SinkTree.fails(fates[at])) {
                    if (sends) {
                        sources[sourceCount++] = at;
                    }
                    if (steps[at] >= 0) {
                        allWaits.add(steps[at], steps[graph.target(steps[at])]);
                    }
                    continue;
                }
                unreachableAnywhere++;
                if (sends) {
                    if (cutOff.isEmpty() && examples.size() < EXAMPLES) {
                        examples.add("From " + walk.failure(at, to, lid) + ".");
                    }
                    cutOff.set(at);
                    circling.set(at, circling.get(at) || fates[at] >= 0);
                }
            }
            SinkTree.visitTurns(graph, steps, Arrays.copyOf(sources, sourceCount), hostWaits::add);
            if (!known) {
                unchecked.add(walk.address(to, lid));
            }
        }
        unreachable += cutOff.stream().map(at -> pairs.senders(at, to)).sum();
        looping += circling.stream().map(at -> pairs.senders(at, to)).sum();
    }

    /** A host cabled straight to another reaches that one alone, whatever the tables say. */
    private void countSwitchlessSenders() {
        List<Destination> hosts =
                pairs.destinations().stream().filter(Destination::isHost).toList();
        for (Destination from : hosts) {
            if (from.at() == Topology.ABSENT) {
                unreachable += hosts.stream()
                        .filter(to -> to.lids() > 0 && !to.equals(from) && to.link() != topology.reverse(from.link()))
                        .count();
            }
        }
    }
}
