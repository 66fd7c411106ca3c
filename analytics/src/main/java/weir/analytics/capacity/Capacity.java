package weir.analytics.capacity;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import weir.analytics.frame.Frame;
import weir.analytics.frame.PeakedFrame;
import weir.fabric.Nanos;
import weir.fabric.jobs.HostRule;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/**
 * Sums consecutive frames into the load of each tier and rail. A frame takes time linear in its links, and each group
 * keeps one histogram however long the period. A link counts for the groups that it was in at the time, so cables may
 * come, go and move.
 */
public final class Capacity {
    /** The utilization from which a link counts as saturated, unless the operator says otherwise. */
    public static final double DEFAULT_THRESHOLD = 0.9;

    /**
     * A period's load.
     *
     * @param resolutionSeconds the mean length of a frame; a shorter burst is averaged away
     * @param groups the tiers, then each rail as a whole followed by its tiers
     */
    public record Report(
            long startNanos, long endNanos, double resolutionSeconds, double threshold, List<GroupLoad> groups) {}

    private final double threshold;
    private final LinkRails rails;
    private final Map<LinkGroup, GroupLoadSums> tallies = new TreeMap<>(LinkGroup.ORDER);
    private Topology topology = Topology.EMPTY;
    private Map<LinkGroup, int[]> members = Map.of();
    private long startNanos;
    private long endNanos;
    private long frames;

    /** @throws IllegalArgumentException unless the threshold is above 0 and at most 1 */
    public Capacity(HostRule hostRule, double threshold) {
        if (!(threshold > 0 && threshold <= 1)) {
            throw new IllegalArgumentException(
                    "threshold must be a share above 0 and at most 1, such as 0.9, not " + threshold);
        }
        this.threshold = threshold;
        rails = new LinkRails(hostRule);
    }

    public void add(Frame frame) {
        add(PeakedFrame.of(frame));
    }

    /** Of a rollup, the peak is that of the frames within it. All else goes by its means. */
    public void add(PeakedFrame peaked) {
        Frame frame = peaked.mean();
        if (!topology.equals(frame.topology())) {
            Levels levels = new Levels(frame.topology());
            members = LinkGroup.byTierAndRail(frame.topology(), levels, rails.ofLinks(frame.topology(), levels));
        }
        topology = frame.topology();
        if (frames++ == 0) {
            startNanos = frame.startNanos();
        }
        endNanos = frame.endNanos();
        members.forEach((group, links) -> tallies.computeIfAbsent(group, first -> new GroupLoadSums(threshold))
                .add(peaked, links));
    }

    /** None until a frame has been added. */
    public Optional<Report> report() {
        if (frames == 0) {
            return Optional.empty();
        }
        List<GroupLoad> groups = tallies.entrySet().stream()
                .map(entry -> entry.getValue().result(entry.getKey()))
                .toList();
        return Optional.of(
                new Report(startNanos, endNanos, Nanos.toSeconds(endNanos - startNanos) / frames, threshold, groups));
    }
}
