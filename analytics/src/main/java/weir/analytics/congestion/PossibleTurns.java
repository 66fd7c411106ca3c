package weir.analytics.congestion;

import java.util.BitSet;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/**
 * Which links traffic can take after which. With static tables those are the turns of some route; otherwise any turn
 * but back, or down a tree and up again. A switch's turns are worked out when first needed, so keep an instance.
 */
public final class PossibleTurns {
    private final Forwarding routes;
    private final Topology topology;
    private final Levels levels;
    private final int[] destinations;
    private final @Nullable BitSet[] portsAfter;

    public PossibleTurns(Forwarding routes) {
        this.routes = routes;
        topology = routes.topology();
        levels = new Levels(topology);
        destinations = IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isHost(topology.source(link)))
                .toArray();
        portsAfter = new BitSet[topology.linkCount()];
    }

    public Forwarding routes() {
        return routes;
    }

    public Levels levels() {
        return levels;
    }

    IntStream after(int link) {
        IntStream onward = topology.links(topology.target(link)).filter(next -> next != topology.reverse(link));
        if (!(routes instanceof TableForwarding tables) || !topology.isTrunk(link)) {
            return onward.filter(next -> !topology.isTrunk(link) || levels.slope(link) >= 0 || levels.slope(next) <= 0);
        }
        BitSet ports = portsAfter[link] != null ? portsAfter[link] : readTurns(tables, link);
        return onward.filter(next -> ports.get(topology.portNumber(next)));
    }

    private BitSet readTurns(TableForwarding tables, int wanted) {
        int node = topology.source(wanted);
        topology.links(node).forEach(link -> portsAfter[link] = new BitSet());
        for (int destination : destinations) {
            int link = tables.next(node, destination);
            int next = link != Topology.ABSENT && topology.isTrunk(link)
                    ? tables.next(topology.target(link), destination)
                    : Topology.ABSENT;
            if (next != Topology.ABSENT) {
                Objects.requireNonNull(portsAfter[link]).set(topology.portNumber(next));
            }
        }
        return Objects.requireNonNull(portsAfter[wanted]);
    }
}
