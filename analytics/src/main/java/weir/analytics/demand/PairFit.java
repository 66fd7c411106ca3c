package weir.analytics.demand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.Route;
import weir.fabric.topology.Topology;

/**
 * Finds the flows behind a group's footprints, by expectation–maximisation (Vardi's network tomography).
 *
 * <p>The unknowns are what each switch sends to each receiver, since switches do not route by sender. A pair whose
 * route leaves the footprint in any period is ruled out at once. Pairs that the evidence cannot tell apart share
 * their traffic evenly.
 */
final class PairFit {
    private static final int ROUNDS = 1000;
    private static final int SHARING_ROUNDS = 60;
    private static final long MAX_PAIRS = 500_000;
    private static final double NEGLIGIBLE = 0.05;

    /** A group's footprint in one period, and that period's routes. */
    record Sighting(Footprint footprint, Forwarding routes) {}

    /**
     * What the hosts on some switches send to one host.
     *
     * @param rows the observations that the pair adds to, each with its share in {@code shares}
     */
    private record Pair(List<int[]> sources, int[] receiver, int[] rows, double[] shares) {}

    private final Topology topology;
    private final IntToDoubleFunction partOfSource;
    private final List<Sighting> sightings;
    private final List<Double> observations = new ArrayList<>();
    private final List<Pair> pairs = new ArrayList<>();

    /** @param partOfSource each sending link's part of the group's traffic */
    private PairFit(IntToDoubleFunction partOfSource, List<Sighting> sightings) {
        this.topology = sightings.get(0).routes().topology();
        this.partOfSource = partOfSource;
        this.sightings = sightings;
        sightings.forEach(
                sighting -> Arrays.stream(sighting.footprint().parts()).forEach(observations::add));
    }

    /** Any adapter may send to any that receives. No flows if the group is too large to fit pair by pair. */
    static Flows byAdapter(Senders group, IntToDoubleFunction partOfSource, List<Sighting> sightings) {
        Topology topology = sightings.get(0).routes().topology();
        List<int[]> receivers = Arrays.stream(sightings.get(0).footprint().links())
                .filter(link -> !topology.isTrunk(link))
                .mapToObj(link -> new int[] {topology.reverse(link)})
                .toList();
        return new PairFit(partOfSource, sightings)
                .fit(group.links().mapToObj(link -> new int[] {link}).toList(), receivers);
    }

    /** Each host sends to the same hosts on every rail, so the rails are that many views of one pattern. */
    static Flows byHost(Senders group, IntToDoubleFunction partOfSource, List<Sighting> sightings) {
        int rails = group.hosts().get(0).length;
        return rails > 1 && group.hosts().stream().allMatch(links -> links.length == rails)
                ? new PairFit(partOfSource, sightings).fit(group.hosts(), group.hosts())
                : new Flows();
    }

    private Flows fit(List<int[]> senders, List<int[]> receivers) {
        Map<List<Integer>, List<int[]>> bySwitches = senders.stream()
                .filter(links -> partOf(links) > 0)
                .collect(Collectors.groupingBy(
                        links -> Arrays.stream(links).mapToObj(topology::target).toList(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        if ((long) receivers.size() * bySwitches.size() > MAX_PAIRS) {
            return new Flows();
        }
        for (List<int[]> neighbours : bySwitches.values()) {
            observations.add(neighbours.stream().mapToDouble(this::partOf).sum());
            for (int[] receiver : receivers) {
                List<int[]> sources = neighbours.stream()
                        .filter(links -> links[0] != receiver[0])
                        .toList();
                if (!sources.isEmpty()) {
                    pair(sources, receiver, observations.size() - 1).ifPresent(pairs::add);
                }
            }
        }
        return toFlows(
                maximise(observations.stream().mapToDouble(Double::doubleValue).toArray()));
    }

    private Optional<Pair> pair(List<int[]> sources, int[] receiver, int sentRow) {
        IntStream.Builder rows = IntStream.builder().add(sentRow);
        DoubleStream.Builder shares = DoubleStream.builder().add(1);
        int firstRow = 0;
        for (Sighting sighting : sightings) {
            for (int rail = 0; rail < receiver.length; rail++) {
                Route route = sighting.routes().between(topology.target(sources.get(0)[rail]), receiver[rail]);
                for (int hop = 0; hop < route.links().length; hop++) {
                    int row = Arrays.binarySearch(sighting.footprint().links(), route.links()[hop]);
                    if (row >= 0) {
                        rows.add(firstRow + row);
                        shares.add(route.shares()[hop] / receiver.length);
                    } else if (route.shares()[hop] > 0.5) {
                        return Optional.empty();
                    }
                }
            }
            firstRow += sighting.footprint().links().length;
        }
        return Optional.of(new Pair(
                sources, receiver, rows.build().toArray(), shares.build().toArray()));
    }

    private double[] maximise(double[] observed) {
        double[] parts = new double[pairs.size()];
        Arrays.fill(parts, 1.0 / Math.max(1, parts.length));
        double[] expected = new double[observed.length];
        for (int round = 0; round < ROUNDS; round++) {
            Arrays.fill(expected, Double.MIN_NORMAL);
            for (int p = 0; p < parts.length; p++) {
                Pair pair = pairs.get(p);
                for (int i = 0; i < pair.rows.length; i++) {
                    expected[pair.rows[i]] += parts[p] * pair.shares[i];
                }
            }
            for (int p = 0; p < parts.length; p++) {
                Pair pair = pairs.get(p);
                double ratio = 0;
                double weight = 0;
                for (int i = 0; i < pair.rows.length; i++) {
                    ratio += pair.shares[i] * observed[pair.rows[i]] / expected[pair.rows[i]];
                    weight += pair.shares[i];
                }
                parts[p] *= ratio / weight;
            }
        }
        return parts;
    }

    private Flows toFlows(double[] parts) {
        Map<Integer, Double> largest = new HashMap<>();
        IntStream.range(0, parts.length).forEach(p -> largest.merge(pairs.get(p).receiver[0], parts[p], Math::max));
        int[] kept = IntStream.range(0, parts.length)
                .filter(p -> parts[p] >= NEGLIGIBLE * largest.getOrDefault(pairs.get(p).receiver[0], 0.0))
                .toArray();
        double[] weight = senderWeights(parts, kept);
        Flows flows = new Flows();
        for (int p : kept) {
            Pair pair = pairs.get(p);
            double total = pair.sources.stream()
                    .mapToDouble(source -> weight[source[0]])
                    .sum();
            for (int[] source : pair.sources) {
                for (int rail = 0; rail < source.length; rail++) {
                    flows.add(
                            source[rail],
                            pair.receiver[rail],
                            parts[p]
                                    * weight[source[0]]
                                    / total
                                    * partOfSource.applyAsDouble(source[rail])
                                    / partOf(source));
                }
            }
        }
        return flows;
    }

    /** Weights by which neighbours share their pairs so that each sends what it did, by iterative proportional fitting. */
    private double[] senderWeights(double[] parts, int[] kept) {
        Map<Integer, Double> sent = new HashMap<>();
        Arrays.stream(kept)
                .forEach(p ->
                        pairs.get(p).sources.forEach(source -> sent.computeIfAbsent(source[0], key -> partOf(source))));
        double[] weight = new double[topology.linkCount()];
        double[] given = new double[weight.length];
        sent.forEach((source, part) -> weight[source] = part);
        for (int round = 0; round < SHARING_ROUNDS; round++) {
            for (int p : kept) {
                double total = pairs.get(p).sources.stream()
                        .mapToDouble(source -> weight[source[0]])
                        .sum();
                pairs.get(p).sources.forEach(source -> given[source[0]] += parts[p] * weight[source[0]] / total);
            }
            sent.forEach((source, part) -> {
                weight[source] *= Math.max(0.1, Math.min(10, part / given[source]));
                given[source] = 0;
            });
        }
        return weight;
    }

    private double partOf(int[] links) {
        return Arrays.stream(links).mapToDouble(partOfSource).sum();
    }
}
