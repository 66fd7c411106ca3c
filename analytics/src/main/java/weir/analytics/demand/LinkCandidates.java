package weir.analytics.demand;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weir.analytics.frame.Window;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/**
 * Which groups can be on a link, whatever the routes. In a tree, a link that rises carries only what is sent below it,
 * and one that descends only what is received below it. A group's traffic stays among its own adapters, unless they send
 * more than they take in; then it may go to any that do the opposite.
 */
final class LinkCandidates {
    private static final double MORE = 1.05;

    private final Topology topology;
    private final Levels levels;
    private final BitSet all = new BitSet();

    /** By node, the groups that send from it or from below it, and those that may send to there. */
    private final BitSet[] from;

    private final BitSet[] to;

    LinkCandidates(Window window, List<Senders> groups, Levels levels) {
        this.levels = levels;
        topology = window.topology();
        all.set(0, groups.size());
        from = new BitSet[topology.nodeCount()];
        to = new BitSet[topology.nodeCount()];
        Arrays.setAll(from, node -> new BitSet());
        Arrays.setAll(to, node -> new BitSet());
        BitSet exporters = new BitSet();
        IntStream.range(0, groups.size())
                .forEach(group -> groups.get(group).links().forEach(link -> {
                    double sent = groups.get(group).meanGbps(window, link);
                    to[topology.source(link)].set(group);
                    if (exceeds(link, sent, 0)) {
                        from[topology.source(link)].set(group);
                    }
                    if (exceeds(link, sent, groups.get(group).meanGbps(window, topology.reverse(link)))) {
                        exporters.set(group);
                    }
                }));
        Senders.hostLinks(topology)
                .filter(link -> exceeds(
                        link,
                        window.mean().gbpsOrZero(topology.reverse(link)),
                        window.mean().gbpsOrZero(link)))
                .forEach(link -> to[topology.source(link)].or(exporters));
        IntStream.range(0, topology.linkCount())
                .filter(link -> levels.slope(link) > 0)
                .boxed()
                .sorted(Comparator.comparingInt(levels::tier))
                .forEach(link -> {
                    from[topology.target(link)].or(from[topology.source(link)]);
                    to[topology.target(link)].or(to[topology.source(link)]);
                });
    }

    private boolean exceeds(int link, double gbps, double otherGbps) {
        return gbps > MORE * otherGbps + Senders.ACTIVE * topology.gbps(link);
    }

    /** Not to be changed. */
    BitSet on(int link) {
        int slope = levels.slope(link);
        if (slope == 0) {
            return all;
        }
        return slope > 0 ? from[topology.source(link)] : to[topology.target(link)];
    }
}
