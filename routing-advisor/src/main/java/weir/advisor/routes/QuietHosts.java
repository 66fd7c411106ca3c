package weir.advisor.routes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import weir.advisor.LinkLoads;
import weir.advisor.Progress;
import weir.advisor.balance.Bundles;
import weir.advisor.balance.Objective;
import weir.advisor.balance.Rebalancer;
import weir.advisor.fresh.FreshTables;
import weir.analytics.frame.Frame;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.Topology;

/**
 * Lets the roles speak where the counters are silent. A host that received nothing, such as storage between two
 * checkpoints, is expected to receive what its role says. Only the routes to such hosts move, so the measured traffic
 * keeps its paths even where its flows were estimated wrongly.
 */
final class QuietHosts {
    /** Below this utilization a port has only management traffic. */
    private static final double QUIET = 0.01;

    /** The least overload, in links' rates, whose removal is worth touching a fabric for. */
    private static final double WORTHWHILE = 0.5;

    /** @param note what the roles did, for the operator */
    record Relief(ForwardingTables tables, List<RouteAdvice.Change> changes, String note) {}

    private QuietHosts() {}

    static Relief relieve(RouteRequest request, ForwardingTables tables, int maxChanges, Progress progress) {
        Topology topology = request.topology();
        double[] weights = FreshTables.weights(topology, request.roles());
        BitSet busy = busy(topology, request.frames());
        if (IntStream.range(0, weights.length).noneMatch(link -> weights[link] > 0 && !busy.get(link))) {
            return new Relief(tables, List.of(), "The roles add nothing to the counters, since no host was idle.");
        }
        Bundles expected = Bundles.allToAll(topology, weights);
        double[] before = Rebalancer.loads(expected, tables);
        List<Rebalancer.Entry> entries = overload(before) < WORTHWHILE || maxChanges == 0
                ? List.of()
                : new Rebalancer(expected, tables, new double[weights.length], busy, maxChanges, progress)
                        .run(List.of(Objective.FIT));
        ForwardingTables relieved = Changes.applied(topology, tables, entries);
        double[] after = Rebalancer.loads(expected, relieved);
        if (overload(before) - overload(after) < WORTHWHILE) {
            return new Relief(
                    tables,
                    List.of(),
                    "For the traffic that the roles expect, no better routes to idle hosts were found.");
        }
        return new Relief(
                relieved,
                Changes.explained(new TableForwarding(topology, tables), before, entries).stream()
                        .map(change -> new RouteAdvice.Change(
                                change.guid(),
                                change.lid(),
                                change.fromPort(),
                                change.toPort(),
                                "For the traffic that the roles expect, " + change.reason()))
                        .toList(),
                "Changing " + entries.size() + (entries.size() == 1 ? " entry" : " entries")
                        + " for idle hosts suits the traffic that the roles expect, and takes the links that it would overload from "
                        + LinkLoads.overloaded(before) + " to " + LinkLoads.overloaded(after) + ".");
    }

    private static double overload(double[] loads) {
        return Arrays.stream(loads)
                .map(load -> Math.max(0, load - LinkLoads.OVERLOADED))
                .sum();
    }

    /** The links that leave ports which received traffic in some frame, or were never measured. */
    private static BitSet busy(Topology topology, List<Frame> frames) {
        BitSet busy = new BitSet();
        BitSet unmeasured = new BitSet();
        unmeasured.set(0, topology.linkCount());
        for (Frame frame : frames) {
            if (!frame.topology().equals(topology)) {
                continue;
            }
            for (int link = 0; link < topology.linkCount(); link++) {
                if (topology.isHost(topology.target(link))
                        && frame.utilization().isKnown(link)) {
                    unmeasured.clear(topology.reverse(link));
                    if (frame.utilization().get(link) > QUIET) {
                        busy.set(topology.reverse(link));
                    }
                }
            }
        }
        busy.or(unmeasured);
        return busy;
    }
}
