package weir.analytics.demand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import weir.fabric.topology.Topology;

/**
 * Finds the order of several {@link Ring rings} at once, by simulated annealing. They share links, so each is
 * constrained by what the others leave. Loads often allow several orders: each {@link #anneal} then ends in one at
 * random, and {@link #wander} goes on to its equals.
 *
 * <p>The work is bounded, and the same input gives the same orders.
 */
final class RingSearch {
    /** Of all rings together. The largest are left out to keep to it. */
    private static final long MAX_ROUTES = 1_000_000;

    private static final long WORK = 4_000_000;
    private static final int MIN_STIRS = 40;
    private static final int MAX_STIRS = 2000;
    private static final int MAX_PERIODS = 4;

    /** In fewer frames, the one in which the tables changed would weigh too much. */
    private static final int MIN_FRAMES = 4;

    /** The first temperature, for each of a ring's views, and the last, at which a wrong flow is all but impossible. */
    private static final double HOT = 0.7;

    private static final double COLD = 0.1;

    private final SortedMap<Integer, Ring> rings = new TreeMap<>();
    private final SplittableRandom random = new SplittableRandom(1);

    /**
     * @param members those of each group of the latest period whose order is sought
     * @param others the flows of its other groups
     */
    RingSearch(List<Observed> latestFirst, Map<Integer, List<int[]>> members, Map<Integer, Guess> others) {
        Observed latest = latestFirst.get(0);
        Topology topology = latest.window().topology();
        SortedMap<Integer, List<Ring.Seen>> seen = new TreeMap<>();
        long routes = 0;
        Map<Integer, Long> routeCounts = new TreeMap<>();
        members.forEach((group, its) -> routeCounts.put(group, Ring.routeCount(its, topology)));
        for (Map.Entry<Integer, Long> count : routeCounts.entrySet().stream()
                .sorted(Comparator.comparingLong(Map.Entry::getValue))
                .toList()) {
            routes += count.getValue();
            if (routes <= MAX_ROUTES) {
                seen.put(count.getKey(), new ArrayList<>());
            }
        }
        latestFirst.stream()
                .filter(period -> period.equals(latest) || period.window().size() >= MIN_FRAMES)
                .limit(MAX_PERIODS)
                .forEach(period -> {
                    int[] inLatest =
                            period.groups().stream().mapToInt(latest::indexOf).toArray();
                    Optional<double[]> whole = unexplained(period, inLatest, seen.keySet(), others);
                    double[] unexplained = whole.orElseGet(period::loadGbps);
                    seen.forEach((group, periods) -> {
                        int then = period.indexOf(latest.groups().get(group));
                        if (then >= 0) {
                            periods.add(new Ring.Seen(period, then, unexplained, whole.isPresent()));
                        }
                    });
                });
        seen.forEach((group, periods) -> rings.put(group, new Ring(members.getOrDefault(group, List.of()), periods)));
    }

    /** What the other groups leave of a period's loads. Empty if one that has ended since left no trace of its own. */
    private static Optional<double[]> unexplained(
            Observed period, int[] inLatest, Set<Integer> sought, Map<Integer, Guess> others) {
        double[] gbps = period.loadGbps();
        for (int group = 0; group < inLatest.length; group++) {
            int now = inLatest[group];
            if (sought.contains(now) && Arrays.stream(inLatest, 0, group).noneMatch(earlier -> earlier == now)) {
                continue;
            }
            Optional<Footprint> footprint = others.containsKey(now)
                    ? Optional.of(others.get(now).flows().footprint(period.routes()))
                    : period.separated(group);
            if (footprint.isPresent()) {
                footprint.get().addTo(gbps, -period.sentGbps(group));
            } else if (now < 0 || sought.contains(now)) {
                return Optional.empty();
            }
        }
        return Optional.of(gbps);
    }

    /**
     * Who may be matched with whom, or nothing if the group is no ring: in one, each adapter takes in what it sends.
     *
     * @param byHost whether a host sends to the same host on every rail, which makes each rail a view of one order
     */
    static List<int[]> members(Observed period, int index, boolean byHost) {
        Senders group = period.groups().get(index);
        Topology topology = period.window().topology();
        double least = 0.1 * period.flowGbps(index);
        List<int[]> hosts = group.hosts().stream()
                .map(links -> Arrays.stream(links)
                        .filter(link -> group.meanGbps(period.window(), link) > least)
                        .toArray())
                .filter(links -> links.length > 0)
                .toList();
        int[] senders = hosts.stream().flatMapToInt(Arrays::stream).toArray();
        if (hosts.size() < 2
                || Arrays.stream(senders)
                        .anyMatch(link -> group.meanGbps(period.window(), topology.reverse(link))
                                < 0.7 * group.meanGbps(period.window(), link))) {
            return List.of();
        }
        return byHost && hosts.stream().allMatch(links -> links.length == hosts.get(0).length)
                ? hosts
                : IntStream.of(senders).mapToObj(link -> new int[] {link}).toList();
    }

    /** By group. */
    SortedMap<Integer, Ring> rings() {
        return rings;
    }

    void anneal() {
        long work = rings.values().stream().mapToLong(Ring::work).sum();
        long stirs = Math.max(MIN_STIRS, Math.min(MAX_STIRS, WORK / Math.max(1, work)));
        for (int stir = 0; stir <= stirs; stir++) {
            double heat = Math.max(0, 1 - 1.1 * stir / stirs);
            rings.values().forEach(ring -> ring.stir(COLD * Math.pow(HOT * ring.weight() / COLD, heat), random));
        }
    }

    void wander() {
        for (int stir = 0; stir < MIN_STIRS / 10; stir++) {
            rings.values().forEach(ring -> ring.stir(COLD, random));
        }
    }
}
