package weir.advisor.remedies;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.analytics.Wording;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/**
 * What a node keeps of its cables that do not lead down. In a direct network those are all its cables to switches.
 *
 * @param gbps NaN if a cable's rate is unknown, like {@code fullGbps}
 */
public record Uplinks(Node node, int cables, int fullCables, double gbps, double fullGbps) {
    /**
     * The node that keeps the smallest share, among those that lose something. An adapter that keeps nothing is cut
     * off, and is not told here.
     *
     * @param levels of a topology with the same nodes as {@code full}
     * @param nodes the indices in {@code full} of those to look at
     */
    static Optional<Uplinks> least(Topology full, Topology reduced, Levels levels, IntStream nodes) {
        return nodes.mapToObj(node -> of(full, reduced, levels, node))
                .filter(kept -> kept.share() < 1 && (kept.node().isSwitch() || kept.cables() > 0))
                .min(Comparator.comparingDouble(Uplinks::share));
    }

    private static Uplinks of(Topology full, Topology reduced, Levels levels, int node) {
        int[] outward = full.links(node)
                .filter(link -> full.isSwitch(full.target(link)) && full.target(link) != node)
                .toArray();
        // A small switch that hangs on a fuller one stands above it, yet those cables are its hosts' only way out.
        boolean hangs = Arrays.stream(outward).map(full::target).distinct().count() == 1;
        int[] all = Arrays.stream(outward)
                .filter(link -> hangs || levels.of(full.target(link)) >= levels.of(node))
                .toArray();
        int[] kept = Arrays.stream(all)
                .map(link -> reduced.link(full.portId(link)))
                .filter(link -> link != Topology.ABSENT)
                .toArray();
        return new Uplinks(
                full.node(node),
                kept.length,
                all.length,
                Arrays.stream(kept).mapToDouble(reduced::gbps).sum(),
                Arrays.stream(all).mapToDouble(full::gbps).sum());
    }

    /** By rate, or by the number of cables where a rate is unknown. */
    public double share() {
        if (fullCables == 0) {
            return 1;
        }
        return Double.isNaN(fullGbps + gbps) ? (double) cables / fullCables : gbps / fullGbps;
    }

    public String sentence() {
        String rates =
                Double.isNaN(fullGbps + gbps) ? "" : ", " + Math.round(gbps) + " of " + Math.round(fullGbps) + " Gb/s";
        return node.displayName() + " keeps " + cables + " of " + Wording.count(fullCables, "uplink") + rates + " ("
                + Wording.percent(share()) + ").";
    }
}
