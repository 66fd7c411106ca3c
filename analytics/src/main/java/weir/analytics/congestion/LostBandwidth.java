package weir.analytics.congestion;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;
import weir.analytics.frame.Window;
import weir.fabric.topology.Topology;

/**
 * Shares out what waiting cost, so that no traffic counts twice. A blocked flow stalls every link behind the root, so
 * trees that touch have one loss between them: that of their adapters or, where those are not read, of their worst
 * link. The cost is linear in the victims of all trees, times the frames.
 */
final class LostBandwidth {
    /** @param held the share of each frame in which the root held anything back */
    record Tree(
            List<Integer> links,
            List<Integer> victims,
            IntToDoubleFunction held,
            List<RootEvidence.Throttled> throttled) {}

    private LostBandwidth() {}

    /** In Gb/s, for each tree. */
    static double[] of(Window window, List<Tree> trees) {
        Topology topology = window.topology();
        UnionFind<Integer> touching = new UnionFind<>(
                new HashSet<>(IntStream.range(0, trees.size()).boxed().toList()));
        Map<Integer, Integer> firstTreeOf = new HashMap<>();
        Map<Integer, List<Integer>> treesOfAdapter = new HashMap<>();
        double[] worstLink = new double[trees.size()];
        for (int tree = 0; tree < trees.size(); tree++) {
            for (int link : Stream.concat(trees.get(tree).links.stream(), trees.get(tree).victims.stream())
                    .toList()) {
                firstTreeOf.putIfAbsent(link, tree);
                touching.union(tree, firstTreeOf.getOrDefault(link, tree));
            }
            for (int victim : trees.get(tree).victims) {
                worstLink[tree] = Math.max(worstLink[tree], window.average(frame -> lostGbps(window, victim, frame)));
                if (!topology.isSwitch(topology.source(victim))) {
                    treesOfAdapter
                            .computeIfAbsent(victim, first -> new ArrayList<>())
                            .add(tree);
                }
            }
        }
        double[] atAdapters = new double[trees.size()];
        treesOfAdapter.forEach((adapter, own) -> {
            for (int frame = 0; frame < window.size(); frame++) {
                int now = frame;
                // The least weight splits a frame evenly if no root shows in it.
                double[] weights = own.stream()
                        .mapToDouble(tree -> trees.get(tree).held.applyAsDouble(now) + 1e-9)
                        .toArray();
                double perWeight = window.weight(frame)
                        * lostGbps(window, adapter, frame)
                        / Arrays.stream(weights).sum();
                IntStream.range(0, weights.length).forEach(i -> atAdapters[own.get(i)] += perWeight * weights[i]);
            }
        });

        boolean everyAdapterRead = IntStream.range(0, topology.linkCount())
                .allMatch(link -> topology.isSwitch(topology.source(link))
                        || window.mean().stall().isKnown(link));
        IntToDoubleFunction claim = tree -> atAdapters[tree] > 0 ? atAdapters[tree] : worstLink[tree];
        double[] lost = new double[trees.size()];
        for (List<Integer> group : IntStream.range(0, trees.size())
                .boxed()
                .collect(Collectors.groupingBy(touching::find))
                .values()) {
            double adapters =
                    group.stream().mapToDouble(tree -> atAdapters[tree]).sum();
            double whole = adapters > 0 || everyAdapterRead
                    ? adapters
                    : group.stream().mapToDouble(tree -> worstLink[tree]).max().orElseThrow();
            double claims = group.stream().mapToDouble(claim::applyAsDouble).sum();
            group.forEach(tree -> lost[tree] = claims > 0 ? whole * claim.applyAsDouble(tree) / claims : 0);
        }
        addThrottling(trees, lost);
        return lost;
    }

    /** A throttled job loses what its worst root costs it. Its roots share that by how much of it each slows. */
    private static void addThrottling(List<Tree> trees, double[] lost) {
        ToDoubleFunction<RootEvidence.Throttled> claim = job -> job.part() * (job.stretch() - 1);
        Map<String, Double> worst = new HashMap<>();
        Map<String, Double> claims = new HashMap<>();
        trees.stream().flatMap(tree -> tree.throttled.stream()).forEach(job -> {
            worst.merge(job.job(), job.sentGbps() * (job.stretch() - 1), Math::max);
            claims.merge(job.job(), claim.applyAsDouble(job), Double::sum);
        });
        for (int tree = 0; tree < lost.length; tree++) {
            for (RootEvidence.Throttled job : trees.get(tree).throttled) {
                lost[tree] += worst.getOrDefault(job.job(), 0.0)
                        * claim.applyAsDouble(job)
                        / claims.getOrDefault(job.job(), 1.0);
            }
        }
    }

    private static double lostGbps(Window window, int link, int frame) {
        return window.stall(link, frame) * window.rateGbps(link, frame);
    }
}
