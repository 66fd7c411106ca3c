package weir.analytics.demand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import weir.analytics.Series;
import weir.analytics.frame.Window;
import weir.analytics.jobs.PlacedJob;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;

/**
 * Adapters that send together: a job, or adapters outside every job whose traffic rises and falls in step.
 *
 * @param hosts the links that leave each host's adapters, by rail
 * @param frames when the adapters are this group's
 */
record Senders(String id, boolean listed, List<int[]> hosts, BitSet frames) {
    /** Below this utilization an adapter is idle. */
    static final double ACTIVE = 0.002;

    private static final double IN_STEP = 0.98;
    private static final int MAX_UNLISTED = 200;

    /** The groups that sent anything. Where two jobs share an adapter at one time, it counts for the first. */
    static List<Senders> in(Window window, Hosts hosts) {
        List<Senders> groups = new ArrayList<>();
        Map<Integer, BitSet> taken = new HashMap<>();
        for (PlacedJob job : PlacedJob.in(window, hosts)) {
            List<int[]> own = job.hosts().stream()
                    .map(links -> Arrays.stream(links)
                            .filter(link ->
                                    !taken.getOrDefault(link, new BitSet()).intersects(job.frames()))
                            .toArray())
                    .filter(links -> links.length > 0)
                    .toList();
            Senders group = new Senders(job.job().id(), true, own, job.frames());
            group.links()
                    .forEach(link ->
                            taken.computeIfAbsent(link, key -> new BitSet()).or(job.frames()));
            if (group.links()
                    .anyMatch(link -> group.meanGbps(window, link)
                            > ACTIVE * window.topology().gbps(link))) {
                groups.add(group);
            }
        }
        groups.addAll(unlisted(window, hosts, taken.keySet()));
        return groups;
    }

    private static List<Senders> unlisted(Window window, Hosts hosts, Set<Integer> taken) {
        Topology topology = window.topology();
        List<Integer> active = hostLinks(topology)
                .filter(link ->
                        !taken.contains(link) && window.mean().utilization().orZero(link) > ACTIVE)
                .mapToObj(link -> Map.entry(
                        Hosts.naturalOrder(topology.node(topology.source(link)).name()), link))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
        List<double[]> shapes = new ArrayList<>();
        Map<Integer, Map<String, List<Integer>>> byShapeAndHost = new TreeMap<>();
        for (int link : active) {
            double[] shape = Series.shape(IntStream.range(0, window.size())
                    .mapToDouble(frame -> window.utilization(link, frame))
                    .toArray());
            int like = IntStream.range(0, shapes.size())
                    .filter(known -> Series.dot(shapes.get(known), shape) > IN_STEP)
                    .findFirst()
                    .orElse(-1);
            if (like < 0 && Series.dot(shape, shape) > 0 && shapes.size() < MAX_UNLISTED) {
                like = shapes.size();
                shapes.add(shape);
            }
            String host = hosts.hostOf(topology.source(link))
                    .orElseGet(() -> topology.portId(link).toString());
            byShapeAndHost
                    .computeIfAbsent(like, key -> new LinkedHashMap<>())
                    .computeIfAbsent(host, key -> new ArrayList<>())
                    .add(link);
        }
        BitSet always = new BitSet();
        always.set(0, window.size());
        return byShapeAndHost.values().stream()
                .map(byHost -> new Senders(
                        "unlisted from " + byHost.keySet().iterator().next(),
                        false,
                        byHost.values().stream()
                                .map(links -> links.stream()
                                        .mapToInt(Integer::intValue)
                                        .toArray())
                                .toList(),
                        always))
                .toList();
    }

    /** The links from a host into a switch. */
    static IntStream hostLinks(Topology topology) {
        return IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isHost(topology.source(link)) && topology.isSwitch(topology.target(link)));
    }

    IntStream links() {
        return hosts.stream().flatMapToInt(Arrays::stream);
    }

    /** The mean over the whole window of what a link carried in this group's frames. */
    double meanGbps(Window window, int link) {
        return window.average(frame -> frames.get(frame) ? window.gbps(link, frame) : 0);
    }

    /** What one of its adapters sent: the mean by traffic, so that idle ones do not count. */
    double flowGbps(Window window) {
        return links().mapToDouble(link -> Math.pow(meanGbps(window, link), 2)).sum()
                / links().mapToDouble(link -> meanGbps(window, link)).sum();
    }

    /** What the group sent in each frame. */
    double[] activity(Window window) {
        return IntStream.range(0, window.size())
                .mapToDouble(frame -> frames.get(frame)
                        ? links().mapToDouble(link -> window.gbps(link, frame)).sum()
                        : 0)
                .toArray();
    }

    boolean hasSameAdapters(Senders other) {
        return hosts.size() == other.hosts.size()
                && hosts.get(0)[0] == other.hosts.get(0)[0]
                && Arrays.equals(links().toArray(), other.links().toArray());
    }
}
