package weir.monitor.advice;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Node;
import weir.monitor.advice.CablesAndLids.Address;

/**
 * How far the switches' tables agree with advised ones. Only entries that both have are compared, since dumps leave
 * some out and ports come and go.
 *
 * @param taken changed entries that the switches hold
 * @param refused changed entries that they send by another port
 * @param differing all entries that they send by another port
 */
record TableAgreement(long taken, long refused, long differing, long compared) {
    /** Another engine may make a few changes by chance, but not with the rest of the tables too. */
    private static final double MOST_DIFFERING = 0.05;

    static TableAgreement of(Proposal proposal, FabricState state) {
        List<Address> addresses = CablesAndLids.addresses(proposal.topology(), state.topology());
        long taken = 0;
        long refused = 0;
        long differing = 0;
        long compared = 0;
        for (Map.Entry<Guid, ForwardingTable> held : state.tables().bySwitch().entrySet()) {
            ForwardingTable advised = proposal.advice().tables().bySwitch().get(held.getKey());
            ForwardingTable previous = proposal.advice().previous().bySwitch().get(held.getKey());
            for (Address address : addresses) {
                int wanted = port(advised, address.formerLid());
                int actual = held.getValue().port(address.lid());
                if (isRoute(wanted) && isRoute(actual)) {
                    boolean changed = wanted != port(previous, address.formerLid());
                    compared++;
                    differing += actual != wanted ? 1 : 0;
                    taken += changed && actual == wanted ? 1 : 0;
                    refused += changed && actual != wanted ? 1 : 0;
                }
            }
        }
        return new TableAgreement(taken, refused, differing, compared);
    }

    /** Later advice builds on earlier, so the fabric may hold the changes of several. The closest is in force. */
    static Optional<Long> closest(Map<Long, Proposal> candidates, @Nullable Long former, FabricState state) {
        Long closest = null;
        long fewest = Long.MAX_VALUE;
        long most = 0;
        for (Map.Entry<Long, Proposal> candidate : candidates.entrySet()) {
            TableAgreement uptake = of(candidate.getValue(), state);
            boolean tie = uptake.differing() == fewest && uptake.compared() == most;
            boolean better = tie
                    ? !Objects.equals(closest, former)
                    : uptake.differing() < fewest || (uptake.differing() == fewest && uptake.compared() > most);
            if (better && uptake.isInForce(candidate.getKey().equals(former))) {
                closest = candidate.getKey();
                fewest = uptake.differing();
                most = uptake.compared();
            }
        }
        return Optional.ofNullable(closest);
    }

    /** @param already whether they were in force before: then a small edit by hand does not end that */
    boolean isInForce(boolean already) {
        return (already ? refused <= taken : taken > 0 && refused == 0) && differing <= MOST_DIFFERING * compared;
    }

    /** The switches' complete tables under this advice: the dump, and the loaded file where the dump is silent. */
    static ForwardingTables loaded(Proposal proposal, FabricState state) {
        List<Address> addresses = CablesAndLids.addresses(proposal.topology(), state.topology());
        Map<Guid, ForwardingTable> bySwitch = new HashMap<>();
        for (Node node : state.topology().nodes()) {
            if (node.isSwitch()) {
                ForwardingTable dumped = state.tables().bySwitch().get(node.guid());
                ForwardingTable advised = proposal.advice().tables().bySwitch().get(node.guid());
                ForwardingTable.Builder table = new ForwardingTable.Builder();
                for (Address address : addresses) {
                    int port = port(dumped, address.lid());
                    port = port == ForwardingTable.UNKNOWN ? port(advised, address.formerLid()) : port;
                    table.route(address.lid(), port == ForwardingTable.UNKNOWN ? ForwardingTable.NO_ROUTE : port);
                }
                bySwitch.put(node.guid(), table.build());
            }
        }
        return new ForwardingTables(bySwitch);
    }

    private static int port(@Nullable ForwardingTable table, int lid) {
        return table == null || lid == 0 ? ForwardingTable.UNKNOWN : table.port(lid);
    }

    private static boolean isRoute(int port) {
        return port != ForwardingTable.UNKNOWN && port != ForwardingTable.NO_ROUTE;
    }
}
