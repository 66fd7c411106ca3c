package weir.analytics.demand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.analytics.frame.Window;
import weir.fabric.demand.Demand;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/**
 * Tells whose traffic a link carries. A job whose flows and routes are known has what those put there. The rest is divided
 * by {@link WholeFlows} among the groups that are its {@link LinkCandidates}. Each link is worked out when first asked for.
 */
public final class Crossings {
    /** Less than this part of a link's load may be acknowledgements, or noise. */
    private static final double NEGLIGIBLE = 0.05;

    /** A single flow and the acknowledgements of others stay under this. */
    private static final double OVERLOADED = 1.08;

    /**
     * A job, or adapters outside every job that send in step.
     *
     * @param id the scheduler's, if it is {@code listed}
     * @param senders the links that leave all its adapters
     * @param sentGbps what it sent in each frame
     * @param freeShare the part of the window in which its busiest adapter sent for it
     */
    public record Source(String id, boolean listed, int[] senders, double[] sentGbps, double freeShare) {}

    /** @param part how much of what the job sent crossed the link */
    public record Crossing(Source job, double part) {}

    private final Window window;
    private final Topology topology;
    private final Forwarding routes;
    private final DemandEstimate estimate;
    private final List<Senders> groups;
    private final List<Source> sources;
    private final LinkCandidates candidates;

    /** By id, the estimate's flows of each job whose routes are known too. */
    private final Map<String, IntStream.Builder> flowsOfJob = new HashMap<>();

    private final Map<Integer, Optional<Footprint>> footprints = new HashMap<>();
    private final Map<BitSet, WholeFlows> amongGroups = new HashMap<>();
    private final Map<Integer, List<Crossing>> ofLink = new HashMap<>();
    private final Map<Integer, double[]> fastestOfGroup = new HashMap<>();
    private final double[] scratch;

    /** By group, one flow's part of all that it sends. */
    private final double[] flowParts;

    public Crossings(Window window, Hosts hosts, Levels levels, Forwarding routes, DemandEstimate estimate) {
        this.window = window;
        this.routes = routes;
        this.estimate = estimate;
        topology = window.topology();
        groups = Senders.in(window, hosts);
        sources = groups.stream().map(this::source).toList();
        flowParts = IntStream.range(0, groups.size())
                .mapToDouble(group -> groups.get(group).flowGbps(window) / sentGbps(sources.get(group)))
                .toArray();
        candidates = new LinkCandidates(window, groups, levels);
        scratch = new double[topology.linkCount()];
        for (int flow = 0; flow < estimate.wanted().size(); flow++) {
            DemandEstimate.JobTraffic job = estimate.jobOf(flow);
            // A hash spreads many small flows as expected, but a ring's few large ones by chance.
            if (job.listed()
                    && job.isTrusted()
                    && (routes.followsTables()
                            || routes.adapts()
                            || job.pattern().isSpread())) {
                flowsOfJob
                        .computeIfAbsent(job.id(), first -> IntStream.builder())
                        .add(flow);
            }
        }
    }

    private Source source(Senders group) {
        return new Source(
                group.id(),
                group.listed(),
                group.links().toArray(),
                group.activity(window),
                group.links()
                        .mapToDouble(link -> window.average(
                                frame -> group.frames().get(frame) ? window.utilization(link, frame) : 0))
                        .max()
                        .orElseThrow());
    }

    /** The jobs on a link. Their traffic adds up to its load. */
    public List<Crossing> of(int link) {
        return ofLink.computeIfAbsent(link, this::divide);
    }

    /**
     * What the link would be offered, over its rate, if the jobs that ran at one time all sent at once with nothing to
     * hold them back. Jobs that had it in turn do not add up.
     */
    public double offered(int link) {
        double rate = window.average(frame -> window.rateGbps(link, frame));
        double[] offered = new double[window.size()];
        for (Crossing crossing : of(link)) {
            double own = crossing.part * sentGbps(crossing.job) / rate / crossing.job.freeShare;
            Arrays.setAll(offered, frame -> offered[frame] + (crossing.job.sentGbps[frame] > 0 ? own : 0));
        }
        double most = Arrays.stream(offered).max().orElseThrow();
        return leadsToAPeer(link) ? Math.min(1, most) : most;
    }

    /** The most that any one adapter sent in a frame, of all the groups that can be on the link. */
    public double fastestSenderGbps(int link, int frame) {
        return candidates.on(link).stream()
                .mapToDouble(group -> fastestOfGroup.computeIfAbsent(group, this::fastest)[frame])
                .max()
                .orElse(0);
    }

    private double[] fastest(int group) {
        return IntStream.range(0, window.size())
                .mapToDouble(frame -> Arrays.stream(sources.get(group).senders)
                        .mapToDouble(sender -> window.gbps(sender, frame))
                        .max()
                        .orElse(0))
                .toArray();
    }

    /** Whether the link's jobs can fill it. One whose jobs cannot be told is given the benefit of the doubt. */
    public boolean canBeOverloaded(int link) {
        return !leadsToAPeer(link) && (of(link).isEmpty() || offered(link) >= OVERLOADED);
    }

    /**
     * Whether it leads to an adapter that never takes in more than it sends, as in a ring or an all-to-all. That is one
     * sender's worth, whatever a stale job list or estimate makes of it.
     */
    private boolean leadsToAPeer(int link) {
        int back = topology.reverse(link);
        return topology.isHost(topology.target(link))
                && window.mean().utilization().isKnown(back)
                && window.average(frame -> Math.max(
                                0, window.utilization(link, frame) - OVERLOADED * window.utilization(back, frame)))
                        < Senders.ACTIVE;
    }

    private List<Crossing> divide(int link) {
        double[] gbps = new double[window.size()];
        Arrays.setAll(gbps, frame -> window.gbps(link, frame));
        double carried = window.average(frame -> gbps[frame]);
        if (carried == 0) {
            return List.of();
        }
        double[] parts = new double[groups.size()];
        BitSet unknown = new BitSet();
        BitSet possible = candidates.on(link);
        possible.stream().forEach(group -> {
            Optional<Footprint> known = footprints.computeIfAbsent(group, this::footprint);
            unknown.set(group, known.isEmpty());
            parts[group] = known.map(footprint -> footprint.on(link)).orElse(0.0);
            Arrays.setAll(gbps, frame -> gbps[frame] - parts[group] * sources.get(group).sentGbps[frame]);
        });
        if (!unknown.isEmpty() && window.average(frame -> gbps[frame]) > NEGLIGIBLE * carried) {
            int[] among = unknown.stream().toArray();
            double[] flows =
                    amongGroups.computeIfAbsent(unknown, this::wholeFlows).split(gbps);
            IntStream.range(0, among.length).forEach(i -> parts[among[i]] = flows[i] * flowParts[among[i]]);
        }
        double explained = possible.stream()
                .mapToDouble(group -> parts[group] * sentGbps(sources.get(group)))
                .sum();
        List<Crossing> crossings = new ArrayList<>();
        possible.stream()
                .filter(group -> parts[group] > 0)
                .forEach(group -> crossings.add(new Crossing(sources.get(group), parts[group] * carried / explained)));
        return crossings;
    }

    private WholeFlows wholeFlows(BitSet among) {
        return new WholeFlows(among.stream()
                .mapToObj(group -> Arrays.stream(sources.get(group).sentGbps)
                        .map(gbps -> gbps * flowParts[group])
                        .toArray())
                .toList());
    }

    private Optional<Footprint> footprint(int group) {
        IntStream.Builder known = flowsOfJob.remove(groups.get(group).id());
        if (known == null) {
            return Optional.empty();
        }
        Demand flows = estimate.wanted();
        Arrays.fill(scratch, 0);
        known.build()
                .forEach(flow -> routes.carry(
                        topology.target(flows.source(flow)),
                        flows.destination(flow),
                        estimate.deliveredGbps()[flow] / estimate.jobOf(flow).gbps(),
                        scratch));
        groups.get(group)
                .links()
                .forEach(link ->
                        scratch[link] = groups.get(group).meanGbps(window, link) / sentGbps(sources.get(group)));
        return Optional.of(Footprint.of(scratch));
    }

    private double sentGbps(Source job) {
        return window.average(frame -> job.sentGbps[frame]);
    }
}
