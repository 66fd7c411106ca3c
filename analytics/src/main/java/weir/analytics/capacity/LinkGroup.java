package weir.analytics.capacity;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/**
 * The links that one row of a capacity report is about. Null stands for all.
 *
 * @param rail counts a host's adapters from 0, in the order of their names
 * @param tier the level of a cable's lower end: 0 for a host's cable, 1 for one from a leaf to a spine
 */
public record LinkGroup(
        @Nullable Integer rail,
        @Nullable Integer tier,
        @Nullable Direction direction) {
    static final Comparator<LinkGroup> ORDER = Comparator.<LinkGroup>comparingInt(
                    group -> group.rail == null ? -1 : group.rail)
            .thenComparingInt(group -> group.tier == null ? -1 : group.tier)
            .thenComparingInt(group -> group.direction == null ? -1 : group.direction.ordinal());

    /** Away from the hosts, towards them, or within a level. */
    public enum Direction {
        UP,
        DOWN,
        ACROSS
    }

    /** The links of each tier and direction. The cable of an aggregation node lies inside a switch, and is in none. */
    static Map<LinkGroup, int[]> byTier(Topology topology, Levels levels) {
        return collect(
                IntStream.range(0, topology.linkCount())
                        .filter(link ->
                                isReal(topology, topology.source(link)) && isReal(topology, topology.target(link))),
                link -> new LinkGroup(null, levels.tier(link), direction(levels.slope(link))));
    }

    /** Those groups, then each rail as a whole, and each rail's part of each of them. */
    static Map<LinkGroup, int[]> byTierAndRail(Topology topology, Levels levels, int[] railOfLink) {
        Map<LinkGroup, int[]> tiers = byTier(topology, levels);
        Map<LinkGroup, int[]> all = new TreeMap<>(ORDER);
        all.putAll(tiers);
        IntPredicate onARail = link -> railOfLink[link] != LinkRails.NONE;
        all.putAll(collect(
                tiers.values().stream().flatMapToInt(Arrays::stream).filter(onARail),
                link -> new LinkGroup(railOfLink[link], null, null)));
        tiers.forEach((group, links) -> all.putAll(collect(
                Arrays.stream(links).filter(onARail),
                link -> new LinkGroup(railOfLink[link], group.tier, group.direction))));
        return all;
    }

    private static Map<LinkGroup, int[]> collect(IntStream links, IntFunction<LinkGroup> groupOf) {
        Map<LinkGroup, IntStream.Builder> found = new HashMap<>();
        links.forEach(link -> found.computeIfAbsent(groupOf.apply(link), group -> IntStream.builder())
                .add(link));
        Map<LinkGroup, int[]> groups = new TreeMap<>(ORDER);
        found.forEach((group, members) -> groups.put(group, members.build().toArray()));
        return groups;
    }

    private static boolean isReal(Topology topology, int node) {
        return topology.isSwitch(node) || topology.isHost(node);
    }

    private static Direction direction(int slope) {
        return slope > 0 ? Direction.UP : slope < 0 ? Direction.DOWN : Direction.ACROSS;
    }
}
