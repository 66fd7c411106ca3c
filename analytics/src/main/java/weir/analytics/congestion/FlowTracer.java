package weir.analytics.congestion;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.analytics.demand.Crossings;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Window;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.Route;
import weir.fabric.topology.Topology;

/**
 * Traces stall along estimated flows. Back-pressure reaches an adapter only through links that wait themselves, so
 * its root is among the links that its flows reach that way: the one that was most saturated while it waited, and any
 * that were as full. The cost is linear in the hops of all flows, times the frames.
 */
final class FlowTracer {
    /** Links this close to the fullest are full too. */
    private static final double AS_FULL = 0.99;

    /** Within one frame, two links this close are level. */
    private static final double LEVEL = 0.999;

    private static final int FRAMES_TO_TELL_APART = 5;
    private static final int FEW_FLOWS = 8;
    private static final double CLEAR_STALL = 0.02;

    private final Window window;
    private final Topology topology;
    private final Forwarding routes;
    private final DemandEstimate estimate;
    private final Demand flows;
    private final Supplier<Crossings> crossings;
    private final RootEvidence blame;
    private final int[] reachedBy;

    private final int[] scoredFor;
    private final double[] saturation;
    private int walk;

    FlowTracer(
            Window window,
            Forwarding routes,
            DemandEstimate estimate,
            Supplier<Crossings> crossings,
            RootEvidence blame) {
        this.crossings = crossings;
        this.window = window;
        this.topology = window.topology();
        this.routes = routes;
        this.estimate = estimate;
        this.flows = estimate.wanted();
        this.blame = blame;
        reachedBy = new int[topology.nodeCount()];

        scoredFor = new int[topology.linkCount()];
        saturation = new double[topology.linkCount()];
        Arrays.fill(scoredFor, Topology.ABSENT);
    }

    /** @param running the ids of the window's jobs; the estimate may hold others that have ended since */
    void trace(Set<String> running) {
        List<Boolean> usable = estimate.jobs().stream()
                .map(job -> job.isTrusted() && (!job.listed() || running.contains(job.id())))
                .toList();
        int[] trusted = IntStream.range(0, flows.size())
                .filter(flow -> usable.get(flows.job(flow)))
                .toArray();
        int[] held = Arrays.stream(trusted)
                .filter(flow -> waits(flows.source(flow), RootEvidence.STALLED))
                .toArray();
        Map<Integer, List<Integer>> bySource = Arrays.stream(held)
                .boxed()
                .collect(Collectors.groupingBy(flows::source, TreeMap::new, Collectors.toList()));
        bySource.forEach(this::findRoots);
        bySource.forEach(this::findNearerRoots);
        // A root that waits in its turn has another further on, which the fuller one hid from the adapters.
        Map<Integer, List<Integer>> throughWaitingRoots = new TreeMap<>();
        for (int flow : held) {
            Arrays.stream(route(flow).links())
                    .filter(link ->
                            blame.against(link) != null && topology.isTrunk(link) && waits(link, RootEvidence.STALLED))
                    .forEach(link -> throughWaitingRoots
                            .computeIfAbsent(link, key -> new ArrayList<>())
                            .add(flow));
        }
        throughWaitingRoots.forEach(this::findRoots);
        Arrays.stream(trusted).forEach(this::addToTrees);
    }

    private void findRoots(int victim, List<Integer> own) {
        BitSet reached = new BitSet();
        own.forEach(flow -> follow(flow, victim, link -> waits(link, RootEvidence.PASSES_STALL), reached::set));
        double least = RootEvidence.leastToHold(window, victim);
        // If none was saturated for long enough, these flows are not the cause.
        int fullestLink = reached.stream()
                .filter(link -> saturation(link, victim) >= least && canHold(link))
                .reduce((a, b) -> saturation(b, victim) > saturation(a, victim) ? b : a)
                .orElse(Topology.ABSENT);
        if (fullestLink == Topology.ABSENT) {
            return;
        }
        double fullest = saturation(fullestLink, victim);
        IntPredicate isFull = link -> saturation(link, victim) >= AS_FULL * fullest
                && !isAlwaysBelow(link, fullestLink, victim)
                && canHold(link);
        own.forEach(flow -> follow(
                flow, victim, link -> waits(link, RootEvidence.PASSES_STALL) || isFull.test(link), reached::set));
        reached.stream().filter(isFull).forEach(root -> blame.accuse(root, victim, Confidence.HIGH));
    }

    /** A link that gets no more than one adapter sends is never full, however long it is busy. */
    private boolean canHold(int link) {
        return (topology.isTrunk(link) ? routes.followsTables() : waits(link, RootEvidence.STALLED))
                || crossings.get().canBeOverloaded(link);
    }

    /** Noise puts either of two full links ahead. One that is behind whenever the victim waits had room to spare. */
    private boolean isAlwaysBelow(int link, int fullest, int victim) {
        int frames = 0;
        for (int frame = 0; frame < window.size(); frame++) {
            if (window.stall(victim, frame) >= RootEvidence.STALLED) {
                if (RootEvidence.fullness(window, link, frame)
                        >= LEVEL * RootEvidence.fullness(window, fullest, frame)) {
                    return false;
                }
                frames++;
            }
        }
        return frames >= FRAMES_TO_TELL_APART;
    }

    /** In a frame in which an adapter waited while stall from no known root reached it, a nearer link was full. */
    private void findNearerRoots(int source, List<Integer> own) {
        if (own.size() > FEW_FLOWS) {
            return;
        }
        Map<Integer, Integer> framesAsRoot = new TreeMap<>();
        List<Integer> reached = new ArrayList<>();
        IntStream.range(0, window.size())
                .filter(frame -> window.stall(source, frame) >= CLEAR_STALL)
                .forEach(frame -> {
                    reached.clear();
                    own.forEach(flow -> follow(
                            flow,
                            source,
                            link -> window.stall(link, frame) >= RootEvidence.PASSES_STALL,
                            reached::add));
                    if (reached.stream().allMatch(link -> blame.against(link) == null)) {
                        double fullest = reached.stream()
                                .mapToDouble(link -> window.utilization(link, frame))
                                .max()
                                .orElse(0);
                        double least = RootEvidence.leastToHold(window, source, frame);
                        IntPredicate isFull = link ->
                                window.utilization(link, frame) >= Math.max(least, AS_FULL * fullest) && canHold(link);
                        own.forEach(flow -> follow(
                                flow,
                                source,
                                link -> window.stall(link, frame) >= RootEvidence.PASSES_STALL || isFull.test(link),
                                reached::add));
                        reached.stream()
                                .distinct()
                                .filter(isFull::test)
                                .forEach(link -> framesAsRoot.merge(link, 1, Integer::sum));
                    }
                });
        // Ports are read at slightly different times, so one frame alone proves nothing.
        framesAsRoot.forEach((root, frames) -> {
            if (frames >= 2) {
                blame.accuse(root, source, Confidence.HIGH);
            }
        });
    }

    /** Visits the flow's links after the given one, as far as those before them let it pass. */
    private void follow(int flow, int after, IntPredicate passes, IntConsumer visit) {
        reachedBy[topology.target(after)] = ++walk;
        for (int link : route(flow).links()) {
            if (reachedBy[topology.source(link)] == walk) {
                visit.accept(link);
                if (passes.test(link)) {
                    reachedBy[topology.target(link)] = walk;
                }
            }
        }
    }

    private void addToTrees(int flow) {
        Route route = route(flow);
        int source = flows.source(flow);
        for (int hop = 0; hop < route.links().length; hop++) {
            RootEvidence.Case root = blame.against(route.links()[hop]);
            if (root == null) {
                continue;
            }
            root.meet(Root.Flow.of(estimate, flow, route.shares()[hop]));
            // A sender's flows to one root come by much the same way, so the first few show most feeders.
            if (waits(source, RootEvidence.STALLED)
                    && (root.isAmongFirstFlowsOf(source) || waitsUnexplained(route, hop))) {
                addFeeders(root, route, hop, source);
            }
        }
    }

    /** Whether a single path has a waiting link before this hop that is in no tree yet. */
    private boolean waitsUnexplained(Route route, int beforeHop) {
        for (int hop = 0; routes.followsTables() && hop < beforeHop; hop++) {
            if (waits(route.links()[hop], RootEvidence.STALLED) && !blame.isExplained(route.links()[hop])) {
                return true;
            }
        }
        return false;
    }

    /** Walks back from the root, through links that wait or are full themselves. */
    private void addFeeders(RootEvidence.Case root, Route route, int rootHop, int source) {
        reachedBy[topology.source(route.links()[rootHop])] = ++walk;
        for (int hop = rootHop - 1; hop >= -1; hop--) {
            int link = hop < 0 ? source : route.links()[hop];
            boolean waited = waits(link, RootEvidence.PASSES_STALL);
            if (reachedBy[topology.target(link)] == walk && (waited || blame.against(link) != null)) {
                reachedBy[topology.source(link)] = walk;
                if (waited) {
                    blame.addVictim(root, link);
                }
            }
        }
    }

    private Route route(int flow) {
        return routes.between(topology.target(flows.source(flow)), flows.destination(flow));
    }

    private double saturation(int link, int source) {
        if (scoredFor[link] != source) {
            scoredFor[link] = source;
            saturation[link] = RootEvidence.saturation(window, link, source);
        }
        return saturation[link];
    }

    private boolean waits(int link, double atLeast) {
        return window.mean().stall().orZero(link) >= atLeast;
    }
}
