package weir.analytics.congestion;

import java.util.List;
import weir.analytics.Wording;
import weir.fabric.Names;
import weir.fabric.topology.Topology;

/** Says of a root what is wrong, what it costs and what to do. */
public final class RootText {
    private static final int JOBS_NAMED = 3;

    private RootText() {}

    public static String of(Root root, Topology topology) {
        return trouble(root, topology) + " " + cost(root) + " " + remedy(root, topology);
    }

    private static String trouble(Root root, Topology topology) {
        int link = root.link();
        String where = Wording.link(topology, link)
                + (root.links().size() > 1
                        ? " and " + Wording.count(root.links().size() - 1, "link") + " beside it"
                        : "");
        String receiver = topology.node(topology.target(link)).displayName();
        return switch (root.kind()) {
            case COLLIDING_ROUTES -> "Routes collide on " + where + ", while other links there have room.";
            case TOO_LITTLE_CAPACITY ->
                "Oversubscription at " + where + ": the traffic would not fit even if it were spread evenly.";
            case SLOW_LINK ->
                "The link " + where + " is full, and at " + topology.rate(link) + " slower than those beside it.";
            case MANY_SENDERS ->
                "Incast: more is sent to " + receiver + " than its link from " + Wording.port(topology, link)
                        + " can carry.";
            case SLOW_HOST ->
                receiver + " takes in data more slowly than its link from " + Wording.port(topology, link)
                        + " delivers it.";
        };
    }

    private static String cost(Root root) {
        List<String> jobs = root.jobs();
        String named = Names.some(jobs, JOBS_NAMED);
        String effect = root.confidence() == Confidence.LOW
                ? "No counter shows it, but congestion control probably slows its senders about "
                : "Congestion control slows its senders about ";
        return (root.throttles() ? effect : "That holds traffic back about ")
                + Wording.percent(root.share()) + " of the time"
                + (root.victims().isEmpty() || root.throttles()
                        ? ""
                        : ", makes " + Wording.count(root.victims().size(), "link") + " wait")
                + (jobs.isEmpty()
                        ? ""
                        : (root.throttles() ? ". It involves " : ", and involves ")
                                + (jobs.size() == 1 ? "job " : "jobs ")
                                + named)
                + ".";
    }

    private static String remedy(Root root, Topology topology) {
        return switch (root.kind()) {
            case COLLIDING_ROUTES -> "Rebalance the routes.";
            case TOO_LITTLE_CAPACITY ->
                "Repair or add inter-switch links there, or place jobs so that less has to cross.";
            case SLOW_LINK ->
                "Reseat or replace the cable"
                        + (topology.isTrunk(root.link()) ? ", or take it out so that routes avoid it." : ".");
            case MANY_SENDERS -> "Routing cannot help: spread the traffic over more receivers.";
            case SLOW_HOST -> "Check that host's PCIe link and memory bandwidth, or drain it.";
        };
    }
}
