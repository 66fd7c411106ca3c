package weir.analytics.congestion;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Window;
import weir.analytics.jobs.PlacedJob;
import weir.fabric.topology.Topology;

/** Finds the roots of a window's congestion trees: along flows where those are known, and along turns elsewhere. */
public final class Congestion {
    /** A link that held traffic back for less of the time is not worth naming. */
    private static final double MIN_SHARE = 0.02;

    private final Window window;
    private final Topology topology;
    private final Blame blame;
    private final Causes causes;
    private final Map<Integer, List<String>> jobsOfLink = new HashMap<>();
    private final int[] rootsOfVictim;

    private Congestion(Window window, PossibleTurns turns, List<PlacedJob> jobs) {
        this.window = window;
        topology = window.topology();
        blame = new Blame(window);
        causes = new Causes(window.mean(), turns.levels());
        rootsOfVictim = new int[topology.linkCount()];
        jobs.forEach(job -> job.links()
                .filter(link -> stallsIn(link, job.frames()))
                .forEach(link -> jobsOfLink
                        .computeIfAbsent(link, key -> new ArrayList<>())
                        .add(job.job().id())));
    }

    private boolean stallsIn(int link, BitSet frames) {
        for (int frame = frames.nextSetBit(0); frame >= 0; frame = frames.nextSetBit(frame + 1)) {
            if (window.stall(link, frame) >= Blame.STALLED) {
                return true;
            }
        }
        return false;
    }

    /** The roots, those that cost the most bandwidth first. */
    public static List<Root> roots(Window window, PossibleTurns turns, DemandEstimate demand, List<PlacedJob> jobs) {
        Congestion congestion = new Congestion(window, turns, jobs);
        new FlowTracer(window, turns.routes(), demand, congestion.blame)
                .trace(jobs.stream().map(job -> job.job().id()).collect(Collectors.toSet()));
        new TurnTracer(window, turns, congestion.blame).trace();
        return congestion.roots(turns.routes().adapts());
    }

    /** The share of the window in which a root held one of its victims back. */
    public static double heldShare(Window window, Root root, int victim, BitSet frames) {
        double time = window.average(frame -> frames.get(frame) ? 1 : 0);
        return window.average(frame -> frames.get(frame) ? Blame.heldShare(window, root.link(), victim, frame) : 0)
                / time;
    }

    private List<Root> roots(boolean adaptive) {
        Map<Integer, List<Integer>> groups = new TreeMap<>();
        Map<Integer, Integer> leaderOf = new HashMap<>();
        blame.accused().filter(link -> share(link) >= MIN_SHARE).forEach(link -> {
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
        groups.values().forEach(links -> victims(links).forEach(victim -> rootsOfVictim[victim]++));
        return groups.values().stream()
                .map(this::root)
                .sorted(Comparator.comparingDouble(Root::lostGbps).reversed())
                .toList();
    }

    private Root root(List<Integer> links) {
        List<Integer> victims = victims(links);
        List<Root.Flow> flows =
                links.stream().flatMap(link -> against(link).flows.stream()).toList();
        double share = links.stream().mapToDouble(this::share).max().orElseThrow();
        List<String> jobs = Stream.concat(
                        links.stream()
                                .flatMap(link -> against(link).jobs.stream())
                                .filter(job -> !job.isEmpty()),
                        victims.stream().flatMap(victim -> jobsOfLink.getOrDefault(victim, List.of()).stream()))
                .distinct()
                .sorted()
                .toList();
        int first = links.get(0);
        return new Root(
                links,
                causes.of(first, share, victims),
                against(first).confidence,
                share,
                lostGbps(victims),
                victims,
                largest(flows),
                jobs);
    }

    private List<Integer> victims(List<Integer> links) {
        return links.stream()
                .flatMap(link -> against(link).victims.stream())
                .distinct()
                .filter(victim -> !links.contains(victim))
                .sorted()
                .toList();
    }

    /** Counted at the adapters, or where none of them is read at the worst link, and split among a victim's roots. */
    private double lostGbps(List<Integer> victims) {
        ToDoubleFunction<Integer> lost =
                victim -> window.average(frame -> window.stall(victim, frame) * window.rateGbps(victim, frame))
                        / rootsOfVictim[victim];
        double atAdapters = victims.stream()
                .filter(victim -> !topology.isSwitch(topology.source(victim)))
                .mapToDouble(lost)
                .sum();
        return atAdapters > 0
                ? atAdapters
                : victims.stream().mapToDouble(lost).max().orElse(0);
    }

    private static List<Root.Flow> largest(List<Root.Flow> flows) {
        Map<List<Integer>, Root.Flow> byEnds = new LinkedHashMap<>();
        flows.forEach(flow -> byEnds.merge(
                List.of(flow.source(), flow.destination()),
                flow,
                (a, b) -> new Root.Flow(a.source(), a.destination(), a.gbps() + b.gbps(), a.job())));
        return byEnds.values().stream()
                .sorted(Comparator.comparingDouble(Root.Flow::gbps).reversed())
                .limit(Blame.FLOWS_KEPT)
                .toList();
    }

    private double share(int link) {
        double[] held = against(link).held;
        return window.average(frame -> held[frame]);
    }

    private Blame.Case against(int link) {
        return Objects.requireNonNull(blame.against(link));
    }
}
