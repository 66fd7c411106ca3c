package weir.analytics.hosts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.analytics.Wording;
import weir.analytics.cables.CableRecord;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Gap;
import weir.analytics.health.Fault;
import weir.analytics.report.Diagnosis;
import weir.fabric.Guid;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.JobList;
import weir.fabric.topology.Topology;

/**
 * The hosts of one fabric that should take no job, at a moment or over a period. A trouble that would take out too
 * much of the cluster is withheld: its cause is then more likely the collector, the subnet manager or a setting, and
 * draining would do more harm than it spares. Hosts go by their {@link #key}. Immutable.
 */
public final class DrainList {
    /** The most hosts that one leaf has. A small cluster may lose so many, if they are no more than a third. */
    private static final int ONE_LEAF = 72;

    private final Frame mean;
    private final Hosts hosts;
    private final Map<String, List<HostTrouble>> drained = new LinkedHashMap<>();
    private final Map<String, List<HostTrouble>> withheld = new LinkedHashMap<>();
    private final Map<String, List<String>> lostByShortName = new HashMap<>();
    private final List<String> notes;

    /** @param hosts of the diagnosis's topology, by that rule */
    public DrainList(
            Diagnosis diagnosis,
            List<Fault> faults,
            List<CableRecord> cables,
            Departures departures,
            Hosts hosts,
            HostRule rule) {
        this.hosts = hosts;
        mean = diagnosis.mean();
        HostTroubles troubles = new HostTroubles(diagnosis, faults, cables, rule);
        notes = new ArrayList<>(troubles.nameless());
        Set<String> explained =
                troubles.found().stream().map(DrainList::key).collect(Collectors.toCollection(HashSet::new));
        List<HostTrouble> found = new ArrayList<>(troubles.found());
        for (HostTrouble trouble : departures.troubles()) {
            if (present(key(trouble)).isEmpty() && explained.add(key(trouble))) {
                found.add(trouble);
            }
        }
        Map<HostTrouble.Kind, Set<String>> byKind = found.stream()
                .collect(Collectors.groupingBy(
                        HostTrouble::kind, TreeMap::new, Collectors.mapping(DrainList::key, Collectors.toSet())));
        List<String> lost = byKind.values().stream()
                .flatMap(Set::stream)
                .distinct()
                .filter(host -> !present(host).equals(Optional.of(host)))
                .toList();
        lost.forEach(host -> lostByShortName
                .computeIfAbsent(Hosts.shortName(host), name -> new ArrayList<>())
                .add(host));
        Set<String> admitted = admit(byKind, hosts.count() + lost.size());
        for (HostTrouble trouble : found) {
            (admitted.contains(key(trouble)) ? drained : withheld)
                    .computeIfAbsent(key(trouble), host -> new ArrayList<>())
                    .add(trouble);
        }
    }

    /** Takes whole kinds of trouble, the rarest first, so that one bad cable still counts beside a false alarm. */
    private Set<String> admit(Map<HostTrouble.Kind, Set<String>> byKind, int all) {
        int most = Math.max(1, Math.max(all / 10, Math.min(ONE_LEAF, all / 3)));
        Set<String> admitted = new HashSet<>();
        for (var kind : byKind.entrySet().stream()
                .sorted(Comparator.comparingInt(each -> each.getValue().size()))
                .toList()) {
            long more = kind.getValue().stream()
                    .filter(host -> !admitted.contains(host))
                    .count();
            if (admitted.size() + more <= most) {
                admitted.addAll(kind.getValue());
            } else {
                notes.add(Wording.count(more, "host") + " of " + all + " would be drained since each "
                        + kind.getKey().clause() + ", but Weir drains at most " + most
                        + " in all. Check the collector and the subnet manager, then drain by hand.");
            }
        }
        return admitted;
    }

    static String key(HostTrouble trouble) {
        return trouble.host().toLowerCase(Locale.ROOT);
    }

    /** The key of the host that a scheduler or a person means, even if it has left the topology. */
    public Optional<String> find(String name) {
        String asked = name.toLowerCase(Locale.ROOT);
        if (drained.containsKey(asked) || withheld.containsKey(asked)) {
            return Optional.of(asked);
        }
        return present(asked).or(() -> {
            String shortName = Hosts.shortName(asked);
            List<String> lost = lostByShortName.getOrDefault(shortName, List.of());
            return lost.size() == 1 && (shortName.equals(asked) || lost.contains(shortName))
                    ? Optional.of(lost.get(0))
                    : Optional.empty();
        });
    }

    /** The troubles of each host to drain, the most telling first. */
    public Map<String, List<HostTrouble>> drained() {
        return drained;
    }

    /** The same for those that have trouble, and are too many to drain. */
    public Map<String, List<HostTrouble>> withheld() {
        return withheld;
    }

    /** What was seen, and drains no host. */
    public List<String> notes() {
        return notes;
    }

    /** By key, the names under which the scheduler gives the states of hosts. */
    public Map<String, String> schedulersNames(JobList jobs) {
        Map<String, String> names = new HashMap<>();
        jobs.hostStates().keySet().forEach(name -> find(name).ifPresent(key -> names.put(key, name)));
        return names;
    }

    /** As the fabric spells it. */
    public String name(String key) {
        return troubles(key).stream()
                .map(HostTrouble::host)
                .findFirst()
                .or(() -> adapters(key).findFirst().flatMap(hosts::hostOf))
                .orElse(key);
    }

    public List<HostTrouble> troubles(String key) {
        return drained.getOrDefault(key, withheld.getOrDefault(key, List.of()));
    }

    public Optional<Guid> firstAdapter(String key) {
        return adapters(key).findFirst().map(node -> mean.topology().node(node).guid());
    }

    /** Whether each of the host's cables was read at one end at least, so that a lack of faults means something. */
    public boolean isRead(String key) {
        Topology topology = mean.topology();
        int[] links = adapters(key).flatMapToInt(topology::links).toArray();
        for (int link : links) {
            if (isMissed(link) && isMissed(topology.reverse(link))) {
                return false;
            }
        }
        return links.length > 0;
    }

    private boolean isMissed(int link) {
        return mean.utilization().gap(link).equals(Optional.of(Gap.MISSED));
    }

    private Stream<Integer> adapters(String key) {
        return hosts.adaptersOf(key).stream();
    }

    private Optional<String> present(String name) {
        return adapters(name).findFirst().flatMap(hosts::hostOf).map(host -> host.toLowerCase(Locale.ROOT));
    }
}
