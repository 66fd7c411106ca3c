package weir.fabric.routing;

import java.util.Arrays;
import weir.fabric.topology.Topology;

/** Each switch sends a flow by the one port that its table has for the destination's base LID. */
public final class TableForwarding extends Forwarding {
    private final NextHops nextHops;

    public TableForwarding(Topology topology, ForwardingTables tables) {
        super(topology);
        nextHops = new NextHops(topology, tables);
    }

    /** The link by which the switch's table sends traffic for that port, or {@link Topology#ABSENT}. */
    public int next(int atSwitch, int destination) {
        int port = nextHops.staticPort(atSwitch, destination);
        if (port != ForwardingTable.UNKNOWN) {
            return topology.link(atSwitch, port);
        }
        // Dumps leave entries out, and a guess at those is better than losing the flow.
        int[] choices = nextHops.nearer(atSwitch, destination);
        return choices.length == 0 ? Topology.ABSENT : choices[0];
    }

    /** Whether the switch's table says where that port's traffic goes, so that {@link #next} is no guess. */
    public boolean hasEntry(int atSwitch, int destination) {
        return nextHops.staticPort(atSwitch, destination) != ForwardingTable.UNKNOWN;
    }

    @Override
    Route toLane(int fromSwitch, int destination) {
        int[] links = new int[8];
        int length = 0;
        Route.Outcome outcome = Route.Outcome.DROPPED;
        for (int at = fromSwitch; topology.isSwitch(at); at = topology.target(links[length - 1])) {
            int link = next(at, destination);
            if (link == Topology.ABSENT) {
                break;
            }
            if (contains(links, length, link)) {
                outcome = Route.Outcome.LOOPING;
                break;
            }
            links = length < links.length ? links : Arrays.copyOf(links, 2 * length);
            links[length++] = link;
            outcome = link == topology.reverse(destination) ? Route.Outcome.DELIVERED : outcome;
        }
        float[] shares = new float[length];
        Arrays.fill(shares, 1);
        return new Route(outcome, Arrays.copyOf(links, length), shares);
    }

    private static boolean contains(int[] links, int length, int link) {
        for (int i = 0; i < length; i++) {
            if (links[i] == link) {
                return true;
            }
        }
        return false;
    }
}
