package weir.analytics.congestion;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.demand.Crossings;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Window;
import weir.analytics.jobs.PlacedJob;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;

/** Finds the roots of a window's congestion trees: along flows where those are known, along turns elsewhere, and by marks where nothing waits. */
public final class Congestion {
    private final Window window;
    private final Topology topology;
    private final RootEvidence blame;
    private final RootClassifier causes;
    private final Map<String, BitSet> framesOfJob = new HashMap<>();
    private final Map<Integer, List<PlacedJob>> jobsOfLink = new HashMap<>();

    private Congestion(Window window, PossibleTurns turns, List<PlacedJob> jobs) {
        this.window = window;
        topology = window.topology();
        blame = new RootEvidence(window);
        causes = new RootClassifier(window.mean(), turns.levels());
        jobs.stream().map(job -> job.inWholeFrames(window)).forEach(job -> {
            framesOfJob.put(job.job().id(), job.frames());
            job.links()
                    .forEach(link -> jobsOfLink
                            .computeIfAbsent(link, key -> new ArrayList<>())
                            .add(job));
        });
    }

    /** The roots, those that cost the most bandwidth first. */
    public static List<Root> roots(
            Window window, PossibleTurns turns, DemandEstimate demand, List<PlacedJob> jobs, Hosts hosts) {
        Congestion congestion = new Congestion(window, turns, jobs);
        // Where flows explain all stall, nobody asks for this.
        AtomicReference<@Nullable Crossings> made = new AtomicReference<>();
        Supplier<Crossings> crossings = () -> Objects.requireNonNull(made.updateAndGet(
                known -> known != null ? known : new Crossings(window, hosts, turns.levels(), turns.routes(), demand)));
        new FlowTracer(window, turns.routes(), demand, crossings, congestion.blame)
                .trace(congestion.framesOfJob.keySet());
        new TurnTracer(window, turns, crossings, congestion.blame).trace();
        new Throttling(window, turns.routes(), crossings, congestion.blame).trace(demand);
        return congestion.roots(turns.routes().adapts());
    }

    /** The share of the window in which a root held one of its victims back. */
    public static double heldShare(Window window, Root root, int victim, BitSet frames) {
        double time = window.average(frame -> frames.get(frame) ? 1 : 0);
        return window.average(
                        frame -> frames.get(frame) ? RootEvidence.heldShare(window, root.link(), victim, frame) : 0)
                / time;
    }

    /** The frames in which a link waited, and one of a root's links was busy enough to be the cause. */
    public static BitSet heldFrames(Window window, List<Integer> rootLinks, int victim) {
        BitSet held = new BitSet();
        for (int frame = 0; frame < window.size(); frame++) {
            double stall = window.stall(victim, frame);
            for (int i = 0; stall >= RootEvidence.STALLED && !held.get(frame) && i < rootLinks.size(); i++) {
                held.set(frame, window.busy(rootLinks.get(i), frame) >= RootEvidence.SATURATED_PER_STALL * stall);
            }
        }
        return held;
    }

    private List<Root> roots(boolean adaptive) {
        Map<Integer, List<Integer>> groups = new TreeMap<>();
        Map<Integer, Integer> leaderOf = new HashMap<>();
        blame.accused().filter(link -> share(link) >= RootEvidence.MIN_SHARE).forEach(link -> {
            int leader = adaptive && topology.isTrunk(link)
                    ? causes.beside(link)
                            .filter(leaderOf::containsKey)
                            .map(other -> leaderOf.getOrDefault(other, link))
                            .findFirst()
                            .orElse(link)
                    : link;
            leaderOf.put(link, leader);
            groups.computeIfAbsent(leader, key -> new ArrayList<>()).add(link);
        });
        List<LostBandwidth.Tree> trees = groups.values().stream()
                .map(links -> new LostBandwidth.Tree(
                        links,
                        victims(links),
                        frame -> links.stream()
                                .mapToDouble(link -> against(link).held[frame])
                                .max()
                                .orElseThrow(),
                        links.stream()
                                .flatMap(link -> against(link).throttled.stream())
                                .toList()))
                .toList();
        double[] lostGbps = LostBandwidth.of(window, trees);
        return IntStream.range(0, trees.size())
                .mapToObj(tree -> root(trees.get(tree), lostGbps[tree]))
                .sorted(Comparator.comparingDouble(Root::lostGbps).reversed())
                .toList();
    }

    private Root root(LostBandwidth.Tree tree, double lostGbps) {
        List<Integer> links = tree.links();
        List<Integer> victims = tree.victims();
        BitSet congested = new BitSet();
        Set<String> jobs = new TreeSet<>();
        Map<String, Double> throttled = new TreeMap<>();
        for (RootEvidence.Throttled job : tree.throttled()) {
            IntStream.range(0, window.size())
                    .filter(frame -> tree.held().applyAsDouble(frame) > 0)
                    .forEach(congested::set);
            throttled.merge(job.job(), job.stretch(), Math::max);
            if (job.listed()) {
                jobs.add(job.job());
            }
        }
        links.stream()
                .flatMap(link -> against(link).victims.stream())
                .distinct()
                .forEach(victim -> {
                    BitSet held = heldFrames(window, links, victim);
                    congested.or(held);
                    jobsOfLink
                            .getOrDefault(
                                    topology.isSwitch(topology.source(victim)) ? topology.reverse(victim) : victim,
                                    List.of())
                            .stream()
                            .filter(job -> job.frames().intersects(held))
                            .forEach(job -> jobs.add(job.job().id()));
                });
        // A job that crossed it only at other times has no part in it.
        Predicate<String> wasThere =
                job -> framesOfJob.getOrDefault(job, congested).intersects(congested);
        links.stream()
                .flatMap(link -> against(link).jobs.stream())
                .filter(job -> !job.isEmpty() && wasThere.test(job))
                .forEach(jobs::add);
        List<Root.Flow> flows = links.stream()
                .flatMap(link -> against(link).flows.stream())
                .filter(flow -> wasThere.test(flow.job()))
                .toList();
        double share = links.stream().mapToDouble(this::share).max().orElseThrow();
        int first = links.get(0);
        return new Root(
                links,
                causes.of(
                        first,
                        share,
                        victims,
                        throttled.values().stream().max(Double::compare).orElse(1.0)),
                against(first).confidence,
                share,
                lostGbps,
                victims,
                largest(flows),
                List.copyOf(jobs),
                throttled);
    }

    private List<Integer> victims(List<Integer> links) {
        return links.stream()
                .flatMap(link -> against(link).victims.stream())
                .distinct()
                .filter(victim -> !links.contains(victim))
                .sorted()
                .toList();
    }

    private static List<Root.Flow> largest(List<Root.Flow> flows) {
        Map<List<Integer>, Root.Flow> byEnds = new LinkedHashMap<>();
        flows.forEach(flow -> byEnds.merge(
                List.of(flow.source(), flow.destination()),
                flow,
                (a, b) -> new Root.Flow(a.source(), a.destination(), a.gbps() + b.gbps(), a.job())));
        return byEnds.values().stream()
                .sorted(Comparator.comparingDouble(Root.Flow::gbps).reversed())
                .limit(RootEvidence.FLOWS_KEPT)
                .toList();
    }

    private double share(int link) {
        double[] held = against(link).held;
        return window.average(frame -> held[frame]);
    }

    private RootEvidence.Case against(int link) {
        return Objects.requireNonNull(blame.against(link));
    }
}
