package weir.analytics.verdicts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.analytics.congestion.Confidence;
import weir.analytics.congestion.Congestion;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.analytics.frame.Window;
import weir.analytics.jobs.PlacedJob;
import weir.fabric.topology.Topology;

/** Judges each job by the stall of its own adapters, the roots that caused it, and the adapters that stand out. */
public final class Verdicts {
    /** A root that held a job back for less than this part of the time that its worst one did is not named. */
    private static final double MINOR = 0.1;

    /** Thousands of an array's tasks may share a link, and each would list all the others. */
    private static final int MOST_COLLISIONS = 100;

    private final Window window;
    private final boolean isEthernet;
    private final PrecedingHour earlier;
    private final Map<String, List<Root>> rootsOfJob = new HashMap<>();
    private final Map<Integer, List<Root>> rootsOfVictim = new HashMap<>();
    private final Map<String, PlacedJob> jobs = new LinkedHashMap<>();

    private Verdicts(
            List<PlacedJob> placed, Window window, List<Root> roots, boolean isEthernet, PrecedingHour earlier) {
        this.window = window;
        this.isEthernet = isEthernet;
        this.earlier = earlier;
        placed.forEach(job -> jobs.put(job.job().id(), job.inWholeFrames(window)));
        roots.forEach(root -> (root.kind() == RootKind.SLOW_HOST
                        ? Stream.concat(root.links().stream(), root.victims().stream())
                        : root.victims().stream())
                .forEach(victim -> rootsOfVictim
                        .computeIfAbsent(victim, key -> new ArrayList<>())
                        .add(root)));
        roots.forEach(root -> root.jobs()
                .forEach(job -> rootsOfJob
                        .computeIfAbsent(job, key -> new ArrayList<>())
                        .add(root)));
    }

    /** The jobs that are held back most come first. */
    public static List<Verdict> of(
            List<PlacedJob> jobs, Window window, List<Root> roots, boolean isEthernet, PrecedingHour earlier) {
        Verdicts verdicts = new Verdicts(jobs, window, roots, isEthernet, earlier);
        return verdicts.jobs.values().stream()
                .map(verdicts::judge)
                .sorted(Comparator.comparingDouble(verdict ->
                        verdict.stretch().isKnown() ? -verdict.stretch().factor() : 0))
                .toList();
    }

    private Verdict judge(PlacedJob job) {
        Shares utilization = window.mean().utilization();
        if (!isTrueOfMostHosts(job, utilization::isKnown)) {
            return Verdict.tooLittleData(job.job(), Double.NaN);
        }
        double sentGbps = job.links()
                .mapToDouble(link -> job.average(window, frame -> window.gbps(link, frame)))
                .sum();
        String id = job.job().id();
        List<Root> met = rootsOfJob.getOrDefault(id, List.of());
        ToDoubleFunction<Root> throttledAt = root -> root.throttled().getOrDefault(id, 1.0);
        Stretch stretch = Stretch.of(
                job, window, met.stream().mapToDouble(throttledAt).max().orElse(1));
        List<Outlier> outliers = Outlier.of(job, window, earlier.meanWhileRunning(job.job()));
        if (!stretch.isSlowed()) {
            Verdict.Cause cause = outliers.isEmpty() ? Verdict.Cause.NO_SIGN : Verdict.Cause.HOST;
            return couldShowASign(job)
                    ? new Verdict(job.job(), cause, sentGbps, stretch, List.of(), List.of(), outliers)
                    : Verdict.tooLittleData(job.job(), sentGbps);
        }

        IdentityHashMap<Root, Double> heldAt = new IdentityHashMap<>();
        IdentityHashMap<Root, BitSet> heldIn = new IdentityHashMap<>();
        met.stream().filter(root -> root.throttled().containsKey(id)).forEach(root -> {
            heldAt.put(root, stretch.communicatingShare() * throttledAt.applyAsDouble(root) / stretch.factor());
            heldIn.put(root, (BitSet) job.frames().clone());
        });
        // A slow host's own link waits for it.
        job.links()
                .flatMap(link -> IntStream.of(link, window.topology().reverse(link)))
                .forEach(link -> {
                    for (Root root : rootsOfVictim.getOrDefault(link, List.of())) {
                        BitSet frames = Congestion.heldFrames(window, root.links(), link);
                        frames.and(job.frames());
                        if (!frames.isEmpty()) {
                            heldAt.merge(root, Congestion.heldShare(window, root, link, job.frames()), Math::max);
                            heldIn.computeIfAbsent(root, first -> new BitSet()).or(frames);
                        }
                    }
                });
        double worst = heldAt.values().stream().max(Double::compare).orElse(0.0);
        // Without flows to follow, each adapter's stall leads only to its likeliest root.
        met.stream().filter(root -> root.confidence() != Confidence.HIGH).forEach(root -> {
            heldAt.merge(root, MINOR * worst, Math::max);
            heldIn.putIfAbsent(root, job.frames());
        });
        List<Root> roots = heldAt.entrySet().stream()
                .filter(held -> held.getValue() >= MINOR * worst)
                .sorted(Map.Entry.<Root, Double>comparingByValue()
                        .reversed()
                        .thenComparing(held -> held.getKey().link()))
                .map(Map.Entry::getKey)
                .toList();
        List<String> collidesWith = roots.stream()
                .flatMap(root -> root.jobs().stream()
                        .filter(other -> meets(job, Objects.requireNonNull(heldIn.get(root)), other)))
                .distinct()
                .limit(MOST_COLLISIONS)
                .toList();
        Verdict.Cause cause =
                !roots.isEmpty() && roots.get(0).kind().liesWithAHost() ? Verdict.Cause.HOST : Verdict.Cause.FABRIC;
        return new Verdict(
                job.job(),
                cause,
                sentGbps,
                stretch,
                roots,
                roots.stream().map(heldAt::get).toList(),
                collidesWith,
                outliers,
                List.of());
    }

    /**
     * Congestion shows as waiting, or under congestion control as marks and notifications. On Ethernet the load of the
     * switches' links may stand in for those. A job that was told to slow down is not well, though no root was found.
     */
    private boolean couldShowASign(PlacedJob job) {
        Frame mean = window.mean();
        Topology topology = window.topology();
        Map<Integer, Boolean> isRead = new HashMap<>();
        IntPredicate hasReadSwitch = link -> isRead.computeIfAbsent(
                topology.target(link),
                leaf -> topology.links(leaf).filter(topology::isTrunk).allMatch(mean.utilization()::isKnown));
        return job.links()
                        .noneMatch(link ->
                                mean.marks().wasNotified(link) && !mean.marked().isKnown(topology.reverse(link)))
                && isTrueOfMostHosts(
                        job,
                        link -> isEthernet
                                ? mean.notified().isKnown(link) || hasReadSwitch.test(link)
                                : mean.stall().isKnown(link));
    }

    private static boolean isTrueOfMostHosts(PlacedJob job, IntPredicate ofAnAdapter) {
        return 2
                        * job.hosts().stream()
                                .filter(links -> Arrays.stream(links).anyMatch(ofAnAdapter))
                                .count()
                > job.job().hosts().size();
    }

    /** Whether another job ran while this one was held back. A frame may be long enough for two in turn. */
    private boolean meets(PlacedJob job, BitSet held, String otherId) {
        PlacedJob other = jobs.get(otherId);
        return other != null
                && !otherId.equals(job.job().id())
                && other.frames().intersects(held)
                && other.job().mayOverlap(job.job());
    }
}
