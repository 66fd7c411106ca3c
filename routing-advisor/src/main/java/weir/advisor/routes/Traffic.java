package weir.advisor.routes;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.advisor.AdviceException;
import weir.advisor.Progress;
import weir.advisor.Score;
import weir.analytics.Wording;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Coarsening;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.analytics.frame.Window;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.Diagnostician;
import weir.analytics.verdicts.Verdict;
import weir.fabric.Names;
import weir.fabric.Nanos;
import weir.fabric.demand.Demand;
import weir.fabric.jobs.Job;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;

/**
 * The traffic that advice is made for.
 *
 * @param background each link's load from traffic whose flows are not known, as a share of its rate
 * @param locked the links that leave the adapters of that traffic, whose entries are left alone
 * @param untold the jobs of that traffic
 * @param congested whether there is any call for advice; with counters, whether some link held traffic back
 * @param verdicts how the jobs fare now, if counters tell
 * @param notes what the operator should know of it
 */
record Traffic(
        RouteAdvice.Basis basis,
        PossibleDemands demands,
        double[] background,
        BitSet locked,
        List<String> untold,
        boolean congested,
        List<Verdict> verdicts,
        List<String> notes) {
    private static final int MAX_FRAMES = 120;
    private static final int JOBS_NAMED = 5;
    private static final double BUSY = 0.01;

    static Traffic of(RouteRequest request, Progress progress) {
        if (request.demand().size() > 0) {
            return given(request);
        }
        if (!request.frames().isEmpty()) {
            return estimated(request, progress);
        }
        double[] none = new double[request.topology().linkCount()];
        return new Traffic(
                RouteAdvice.Basis.ASSUMED_ALL_TO_ALL,
                PossibleDemands.only(Demand.NONE),
                none,
                new BitSet(),
                List.of(),
                true,
                List.of(),
                List.of());
    }

    Demand demand() {
        return demands.mean();
    }

    boolean inDoubt() {
        return demands.inDoubt();
    }

    Score score(Forwarding routes) {
        return demands.score(routes, background);
    }

    /** Routes of aggregation nodes are not balanced, so their flows are background. */
    private static Traffic given(RouteRequest request) {
        Topology topology = request.topology();
        Demand all = request.demand();
        Demand.Builder hosts = new Demand.Builder();
        Demand.Builder others = new Demand.Builder();
        for (int flow = 0; flow < all.size(); flow++) {
            boolean ofHosts = topology.isHost(topology.source(all.source(flow)))
                    && topology.isHost(topology.source(all.destination(flow)));
            (ofHosts ? hosts : others)
                    .add(
                            all.source(flow),
                            all.destination(flow),
                            all.gbps(flow),
                            all.jobs().get(all.job(flow)));
        }
        Demand aside = others.build();
        boolean routed = !request.inForce().isEmpty();
        return new Traffic(
                RouteAdvice.Basis.GIVEN_DEMAND,
                PossibleDemands.only(hosts.build()),
                routed
                        ? Score.loads(Forwarding.of(topology, request.inForce(), RoutingMode.STATIC), aside)
                        : new double[topology.linkCount()],
                new BitSet(),
                List.of(),
                true,
                List.of(),
                aside.size() == 0
                        ? List.of()
                        : List.of("The demand has " + Wording.count(aside.size(), "flow")
                                + " from or to aggregation nodes. Such traffic is not moved, and "
                                + (routed
                                        ? "counts as load on its present routes."
                                        : "is left out of the prediction.")));
    }

    private static Traffic estimated(RouteRequest request, Progress progress) {
        Topology topology = request.topology();
        List<Frame> frames = request.frames();
        Frame last = frames.get(frames.size() - 1);
        if (last.state().tables().isEmpty() || !last.topology().equals(topology)) {
            throw new AdviceException(
                    "Counters tell the demand only together with the cables and tables under which they were read.");
        }
        progress.reached("estimating the demand", 0);
        Diagnostician diagnostician = new Diagnostician(request.hostRule());
        DemandEstimate estimate = diagnostician.estimate(frames, RoutingMode.STATIC, PossibleDemands.ORDERS);
        Coarsening latest = new Coarsening(MAX_FRAMES);
        int start = frames.size();
        while (start > 0
                && frames.get(start - 1).state().tables().equals(last.state().tables())) {
            start--;
        }
        frames.subList(start, frames.size()).forEach(latest::add);
        Window window = new Window(latest.frames());
        Diagnosis diagnosis = diagnostician.diagnose(window, RoutingMode.STATIC, estimate, List.of());

        Set<String> ended = endedJobs(estimate, last);
        Demand all = estimate.wanted();
        Demand.Builder explained = new Demand.Builder();
        BitSet locked = new BitSet();
        for (int flow = 0; flow < all.size(); flow++) {
            DemandEstimate.JobTraffic job = estimate.jobOf(flow);
            if (job.isTrusted()) {
                explained.add(all.source(flow), all.destination(flow), estimate.deliveredGbps()[flow], job.id());
            } else if (!ended.contains(job.id())) {
                locked.set(all.source(flow));
            }
        }
        List<String> untold = estimate.jobs().stream()
                .filter(job -> !job.isTrusted() && !ended.contains(job.id()))
                .map(DemandEstimate.JobTraffic::id)
                .toList();
        double[] background = untold.isEmpty() && !othersAreBusy(window)
                ? new double[topology.linkCount()]
                : rest(
                        window,
                        Score.loads(
                                Forwarding.of(topology, last.state().tables(), RoutingMode.STATIC), explained.build()));
        return new Traffic(
                RouteAdvice.Basis.ESTIMATED_DEMAND,
                PossibleDemands.of(estimate, job -> job.isTrusted() && !ended.contains(job.id())),
                background,
                locked,
                untold,
                !diagnosis.roots().isEmpty(),
                diagnosis.verdicts(),
                ended.isEmpty()
                        ? List.of()
                        : List.of("Jobs that had ended by the last sweep are left out: "
                                + Names.some(ended.stream().sorted().toList(), JOBS_NAMED) + "."));
    }

    /** Whether ports that the estimate holds no flows for, such as aggregation nodes', have more than management traffic. */
    private static boolean othersAreBusy(Window window) {
        Topology topology = window.topology();
        BitSet ends = DemandEstimate.ends(topology);
        Shares utilization = window.mean().utilization();
        return IntStream.range(0, topology.linkCount())
                .filter(link -> !topology.isSwitch(topology.source(link)) && !ends.get(link))
                .anyMatch(
                        link -> Math.max(utilization.orZero(link), utilization.orZero(topology.reverse(link))) > BUSY);
    }

    private static Set<String> endedJobs(DemandEstimate estimate, Frame last) {
        Set<String> running = last.state().jobs().jobs().stream()
                .filter(job -> job.ranBetween(Nanos.toInstant(last.startNanos()), Nanos.toInstant(last.endNanos())))
                .map(Job::id)
                .collect(Collectors.toSet());
        return estimate.jobs().stream()
                .filter(job -> job.listed() && !running.contains(job.id()))
                .map(DemandEstimate.JobTraffic::id)
                .collect(Collectors.toSet());
    }

    /** What the known flows leave of each link's mean load. Bursts and throttling hide its peak, so it counts threefold. */
    private static double[] rest(Window window, double[] explained) {
        Shares utilization = window.mean().utilization();
        return IntStream.range(0, explained.length)
                .mapToDouble(link ->
                        window.topology().isTrunk(link) ? Math.max(0, utilization.orZero(link) - explained[link]) : 0)
                .map(rest -> rest < 0.05 ? 0 : Math.min(1, 3 * rest))
                .toArray();
    }
}
