package weir.analytics.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weir.analytics.frame.Frame;
import weir.analytics.frame.PeakedFrame;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/** A topology's links by tier and direction. Finding them costs far more than summing a frame, so keep one. */
public final class Tiers {
    private final Map<LinkGroup, int[]> members;

    public Tiers(Topology topology) {
        members = LinkGroup.byTier(topology, new Levels(topology));
    }

    /** The load of each in a frame of that topology. */
    public List<GroupLoad> loads(Frame frame) {
        List<GroupLoad> loads = new ArrayList<>();
        members.forEach((group, links) -> {
            GroupLoadSums tally = new GroupLoadSums(Capacity.DEFAULT_THRESHOLD);
            tally.add(PeakedFrame.of(frame), links);
            loads.add(tally.result(group));
        });
        return loads;
    }
}
