package weir.analytics.demand;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.analytics.Series;
import weir.analytics.frame.Window;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.topology.Topology;

/** What one period's counters say of each group of senders. */
final class Observed {
    private static final int MIN_FRAMES = 8;
    private static final double ALIKE = 0.98;

    private final Forwarding routes;
    private final Window window;
    private final List<Senders> groups;
    private final double[] sentGbps;
    private final Map<Integer, Footprint> separated = new HashMap<>();

    Observed(Evidence evidence, Hosts hosts) {
        routes = evidence.routes();
        window = evidence.window();
        groups = Senders.in(window, hosts);
        List<double[]> activities =
                groups.stream().map(group -> group.activity(window)).toList();
        sentGbps = activities.stream()
                .mapToDouble(activity -> window.average(frame -> activity[frame]))
                .toArray();
        List<double[]> shapes = activities.stream().map(Series::shape).toList();
        int[] distinct = IntStream.range(0, groups.size())
                .filter(group -> window.size() >= MIN_FRAMES && isDistinct(shapes, group))
                .toArray();
        if (distinct.length > 0) {
            separate(new Regression(activities), distinct);
        }
    }

    private static boolean isDistinct(List<double[]> shapes, int group) {
        double[] own = shapes.get(group);
        return Series.dot(own, own) > 0
                && IntStream.range(0, shapes.size())
                        .noneMatch(other -> other != group && Series.dot(own, shapes.get(other)) > ALIKE);
    }

    private void separate(Regression regression, int[] distinct) {
        Topology topology = window.topology();
        List<IntStream.Builder> links =
                Stream.generate(IntStream::builder).limit(distinct.length).toList();
        List<DoubleStream.Builder> parts =
                Stream.generate(DoubleStream::builder).limit(distinct.length).toList();
        IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isSwitch(topology.source(link))
                        && window.mean().gbpsOrZero(link) > 0)
                .forEach(link -> {
                    double[] split = regression.split(IntStream.range(0, window.size())
                            .mapToDouble(frame -> window.gbps(link, frame))
                            .toArray());
                    for (int i = 0; i < distinct.length; i++) {
                        if (split[distinct[i]] * sentGbps[distinct[i]]
                                > Senders.ACTIVE * window.mean().gbpsOrZero(link)) {
                            links.get(i).add(link);
                            parts.get(i).add(split[distinct[i]]);
                        }
                    }
                });
        for (int i = 0; i < distinct.length; i++) {
            separated.put(
                    distinct[i],
                    new Footprint(
                            links.get(i).build().toArray(), parts.get(i).build().toArray()));
        }
    }

    Forwarding routes() {
        return routes;
    }

    Window window() {
        return window;
    }

    List<Senders> groups() {
        return groups;
    }

    double sentGbps(int group) {
        return sentGbps[group];
    }

    /** The group's own traffic on each link, if its timing tells it from the others. */
    Optional<Footprint> separated(int group) {
        return Optional.ofNullable(separated.get(group));
    }

    /**
     * The index of a group of any period, or -1. One of another period is known by its adapters, which several jobs may
     * have held in turn.
     */
    int indexOf(Senders like) {
        int own = groups.indexOf(like);
        return own >= 0
                ? own
                : IntStream.range(0, groups.size())
                        .filter(group -> groups.get(group).hasSameAdapters(like))
                        .findFirst()
                        .orElse(-1);
    }

    double flowGbps(int group) {
        return groups.get(group).flowGbps(window);
    }

    /** What each link that leaves a switch carried. */
    double[] loadGbps() {
        Topology topology = window.topology();
        return IntStream.range(0, topology.linkCount())
                .mapToDouble(link ->
                        topology.isSwitch(topology.source(link)) ? window.mean().gbpsOrZero(link) : 0)
                .toArray();
    }
}
