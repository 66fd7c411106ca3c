package weir.analytics.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.analytics.frame.LinkMapping;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/**
 * Every cable known: those of the latest topology, and those that have vanished from it while both their ports stay
 * free. A cable that is not active counts as gone. Together they form one topology, so a cable that is gone keeps its names, its counters and its like.
 */
final class KnownCables {
    /** After this long, a cable is taken to have been removed on purpose. */
    static final long MEMORY_NANOS = Duration.ofDays(7).toNanos();

    private static final long PRESENT = Long.MAX_VALUE;

    private Topology latest = Topology.EMPTY;
    private Topology known = Topology.EMPTY;
    private final Map<PortId, LinkState> inactive = new HashMap<>();
    private long[] goneSince = new long[0];
    private int[] gone = new int[0];

    /** Takes a sweep's topology, and tells how links were renumbered if anything changed. An empty one is unknown. */
    Optional<LinkMapping> update(Topology reported, long clock) {
        Topology next = reported.nodeCount() == 0 ? latest : reported;
        boolean same = next.equals(latest);
        latest = next;
        if (same && Arrays.stream(gone).noneMatch(link -> isForgotten(link, clock))) {
            return Optional.empty();
        }
        inactive.clear();
        for (Cable cable : latest.inactiveCables()) {
            inactive.put(cable.a(), cable.state());
            inactive.put(cable.b(), cable.state());
        }
        Topology before = known;
        known = withVanished(clock);
        LinkMapping mapping = new LinkMapping(before, known);
        goneSince = mapping.carry(goneSince, new long[mapping.size()]);
        for (int link = 0; link < goneSince.length; link++) {
            boolean present = latest.link(known.portId(link)) != Topology.ABSENT;
            goneSince[link] = present ? PRESENT : Math.min(goneSince[link], clock);
        }
        gone = IntStream.range(0, goneSince.length).filter(this::isGone).toArray();
        return Optional.of(mapping);
    }

    private boolean isForgotten(int link, long clock) {
        return isGone(link) && !isCabled(link) && clock - goneSince[link] > MEMORY_NANOS;
    }

    private Topology withVanished(long clock) {
        List<Cable> cables = new ArrayList<>(latest.cables());
        latest.inactiveCables().forEach(cable -> cables.add(cable.in(LinkState.ACTIVE)));
        Set<Node> absentNodes = new HashSet<>();
        BitSet replaced = new BitSet();
        for (int link = 0; link < known.linkCount(); link++) {
            if (latest.link(known.portId(link)) != Topology.ABSENT && isAbsent(known.target(link))) {
                int newPeer = latest.target(latest.link(known.portId(link)));
                if (known.indexOf(latest.node(newPeer).guid()) == Topology.ABSENT) {
                    replaced.set(known.target(link));
                }
            }
        }
        for (int link = 0; link < known.linkCount(); link++) {
            int far = known.reverse(link);
            if (link < far
                    && !isCabled(link)
                    && !isCabled(far)
                    && !isForgotten(link, clock)
                    && !replaced.get(known.source(link))
                    && !replaced.get(known.target(link))) {
                cables.add(known.cable(link));
                IntStream.of(known.source(link), known.target(link))
                        .filter(this::isAbsent)
                        .forEach(node -> absentNodes.add(known.node(node)));
            }
        }
        return cables.size() == latest.cables().size()
                ? latest
                : new Topology(
                        Stream.concat(latest.nodes().stream(), absentNodes.stream())
                                .toList(),
                        cables);
    }

    private boolean isCabled(int link) {
        return latest.link(known.portId(link)) != Topology.ABSENT || inactive.containsKey(known.portId(link));
    }

    private boolean isAbsent(int node) {
        return latest.indexOf(known.node(node).guid()) == Topology.ABSENT;
    }

    Topology known() {
        return known;
    }

    /** Both directions of every vanished cable. */
    IntStream gone() {
        return Arrays.stream(gone);
    }

    boolean isGone(int link) {
        return goneSince[link] != PRESENT;
    }

    LinkState state(int link) {
        return isGone(link) ? inactive.getOrDefault(known.portId(link), LinkState.DOWN) : LinkState.ACTIVE;
    }

    boolean isDown(int link) {
        return state(link) == LinkState.DOWN;
    }

    long goneNanos(int link, long clock) {
        return isGone(link) ? clock - goneSince[link] : 0;
    }
}
