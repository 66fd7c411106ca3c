package weir.analytics.verdicts;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import weir.analytics.Series;
import weir.analytics.Wording;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Window;
import weir.analytics.jobs.PlacedJob;
import weir.fabric.topology.Topology;

/**
 * An adapter that moves far less data than it should.
 *
 * @param link the link that leaves it
 * @param gbps what it sends and receives together
 * @param usualGbps the same for what it is compared with
 */
public record Outlier(int link, Against against, double gbps, double usualGbps) {
    private static final double FAR_BELOW = 0.6;
    private static final double MIN_LOAD = 0.02;
    private static final int MIN_PEERS = 3;

    /** What it stands out from. */
    public enum Against {
        OTHER_HOSTS,
        OTHER_RAILS,
        OWN_PAST
    }

    /** @param earlier the mean of the time before, while the job ran, on the same topology */
    static List<Outlier> of(PlacedJob job, Window window, Optional<Frame> earlier) {
        Topology topology = window.topology();
        IntToDoubleFunction now = link -> bothWaysGbps(window, link, job.frames());
        Map<Integer, Outlier> found = new LinkedHashMap<>();
        int rails = job.hosts().stream().mapToInt(links -> links.length).max().orElse(0);
        double[] byRail = new double[rails];
        for (int rail = 0; rail < rails; rail++) {
            int[] links = onRail(job, rail);
            byRail[rail] = median(Arrays.stream(links).mapToDouble(now));
            for (int i = 0; links.length >= MIN_PEERS && i < links.length; i++) {
                note(
                        found,
                        topology,
                        new Outlier(links[i], Against.OTHER_HOSTS, now.applyAsDouble(links[i]), byRail[rail]));
            }
        }
        // A rail that no host uses is a choice, as with an adapter for storage.
        job.hosts().stream().filter(links -> links.length >= MIN_PEERS).forEach(links -> {
            double usual = median(Arrays.stream(links).mapToDouble(now));
            IntStream.range(0, links.length)
                    .filter(rail ->
                            byRail[rail] >= MIN_LOAD * topology.gbps(links[rail]) && byRail[rail] >= 0.1 * usual)
                    .forEach(rail -> note(
                            found,
                            topology,
                            new Outlier(links[rail], Against.OTHER_RAILS, now.applyAsDouble(links[rail]), usual)));
        });
        earlier.ifPresent(past -> {
            IntToDoubleFunction then = link -> past.gbpsOrZero(link) + past.gbpsOrZero(topology.reverse(link));
            // When the whole job has slowed down or paused, no adapter stands out.
            double trend = Math.min(
                    1, median(job.links().mapToDouble(link -> now.applyAsDouble(link) / then.applyAsDouble(link))));
            job.links()
                    .forEach(link -> note(
                            found,
                            topology,
                            new Outlier(
                                    link,
                                    Against.OWN_PAST,
                                    now.applyAsDouble(link),
                                    trend * then.applyAsDouble(link))));
        });
        return List.copyOf(found.values());
    }

    private static double bothWaysGbps(Window window, int link, BitSet frames) {
        if (!window.mean().utilization().isKnown(link)) {
            return Double.NaN;
        }
        int reverse = window.topology().reverse(link);
        DoubleSummaryStatistics gbps = new DoubleSummaryStatistics();
        for (int frame = frames.nextSetBit(0); frame >= 0; frame = frames.nextSetBit(frame + 1)) {
            gbps.accept(window.gbps(link, frame) + window.gbps(reverse, frame));
        }
        return gbps.getAverage();
    }

    private static int[] onRail(PlacedJob job, int rail) {
        return job.hosts().stream()
                .filter(links -> rail < links.length)
                .mapToInt(links -> links[rail])
                .toArray();
    }

    private static double median(DoubleStream values) {
        double[] known = values.filter(Double::isFinite).toArray();
        // Of two middle values the lower, so that one busy host of a pair does not make the other stand out.
        return known.length == 0 ? Double.NaN : Series.quantile(known, 0.499);
    }

    private static void note(Map<Integer, Outlier> found, Topology topology, Outlier candidate) {
        if (candidate.usualGbps >= MIN_LOAD * topology.gbps(candidate.link)
                && candidate.gbps < FAR_BELOW * candidate.usualGbps) {
            found.putIfAbsent(candidate.link, candidate);
        }
    }

    String clause(Topology topology) {
        String other = switch (against) {
            case OTHER_HOSTS -> "the job's other hosts move on that rail";
            case OTHER_RAILS -> "its host moves on other rails";
            case OWN_PAST -> "it moved in the last hour";
        };
        return topology.node(topology.source(link)).displayName() + " moves only " + Wording.percent(gbps / usualGbps)
                + " of what " + other;
    }
}
