package weir.fabric.jobs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/**
 * The hosts of a topology and their adapters. A scheduler's name for a host matches in any letter case, and with or
 * without a domain as long as that leaves no doubt.
 */
public final class Hosts {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    private final Topology topology;
    private final Map<String, List<Integer>> adapters = new TreeMap<>();
    private final Map<String, Set<String>> byShortName = new HashMap<>();
    private final @Nullable String[] hostOfNode;

    public Hosts(Topology topology, HostRule rule) {
        this.topology = topology;
        hostOfNode = new String[topology.nodeCount()];
        List<Integer> inRailOrder = IntStream.range(0, topology.nodeCount())
                .filter(node -> topology.node(node).kind() == NodeKind.ADAPTER)
                .mapToObj(node -> Map.entry(naturalOrder(topology.node(node).name()), node))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
        for (int node : inRailOrder) {
            rule.hostOf(topology.node(node)).ifPresent(host -> add(host, node));
        }
    }

    /** A key under which {@code mlx5_2} sorts before {@code mlx5_10}. */
    public static String naturalOrder(String name) {
        return NUMBER.matcher(name)
                .replaceAll(number -> "0".repeat(18 - number.group().length()) + number.group());
    }

    private void add(String host, int node) {
        String key = host.toLowerCase(Locale.ROOT);
        hostOfNode[node] = host;
        adapters.computeIfAbsent(key, name -> new ArrayList<>()).add(node);
        byShortName.computeIfAbsent(withoutDomain(key), name -> new HashSet<>()).add(key);
    }

    public int count() {
        return adapters.size();
    }

    /** Every host, as its first adapter spells it. */
    public List<String> names() {
        return adapters.values().stream()
                .map(nodes -> Objects.requireNonNull(hostOfNode[nodes.get(0)]))
                .toList();
    }

    /** The host's adapters as node indices, in the order of their names, which is that of their rails. */
    public List<Integer> adaptersOf(String host) {
        String key = host.toLowerCase(Locale.ROOT);
        if (!adapters.containsKey(key)) {
            String shortName = withoutDomain(key);
            Set<String> candidates = byShortName.getOrDefault(shortName, Set.of());
            boolean oneSideLacksItsDomain =
                    candidates.size() == 1 && (shortName.equals(key) || candidates.contains(shortName));
            if (!oneSideLacksItsDomain) {
                return List.of();
            }
            key = candidates.iterator().next();
        }
        return Collections.unmodifiableList(adapters.getOrDefault(key, List.of()));
    }

    /** The links that leave the host's adapters, in the order of their rails. It must have one. */
    public List<Integer> uplinks(String host) {
        List<Integer> links = adaptersOf(host).stream()
                .flatMap(node -> topology.links(node).boxed())
                .toList();
        if (links.isEmpty()) {
            throw new IllegalArgumentException("no cabled host is named '" + host + "'");
        }
        return links;
    }

    /** The hosts whose names start so, such as {@code gpu}, in the order of their names. */
    public List<String> named(String prefix) {
        return names().stream().filter(name -> name.startsWith(prefix)).toList();
    }

    public Optional<String> hostOf(int node) {
        return Optional.ofNullable(hostOfNode[node]);
    }

    /** The hosts of these jobs that match no adapter. */
    public List<String> unmatched(JobList jobs) {
        return jobs.jobs().stream()
                .flatMap(job -> job.hosts().stream())
                .distinct()
                .filter(host -> adaptersOf(host).isEmpty())
                .toList();
    }

    /** What all the names that may mean one host have in common. */
    public static String shortName(String host) {
        return withoutDomain(host.toLowerCase(Locale.ROOT));
    }

    private static String withoutDomain(String host) {
        int dot = host.indexOf('.');
        return dot > 0 ? host.substring(0, dot) : host;
    }
}
