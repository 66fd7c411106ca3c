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
import java.util.function.IntToDoubleFunction;
import weir.analytics.congestion.Congestion;
import weir.analytics.congestion.Root;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Window;
import weir.analytics.jobs.PlacedJob;

/** Judges each job by the stall of its own adapters, the roots that caused it, and the adapters that stand out. */
public final class Verdicts {
    /** Held back for less of its time than this, a job is not slowed to speak of. */
    static final double HELD = 0.03;

    /** Thousands of an array's tasks may share a link, and each would list all the others. */
    private static final int MOST_COLLISIONS = 100;

    private final Window window;
    private final PrecedingHour earlier;
    private final Map<Integer, List<Root>> rootsOfVictim = new HashMap<>();
    private final Map<String, PlacedJob> jobs = new LinkedHashMap<>();

    private Verdicts(List<PlacedJob> placed, Window window, List<Root> roots, PrecedingHour earlier) {
        this.window = window;
        this.earlier = earlier;
        placed.forEach(job -> jobs.put(job.job().id(), job.inWholeFrames(window)));
        roots.forEach(root -> root.victims()
                .forEach(victim -> rootsOfVictim
                        .computeIfAbsent(victim, key -> new ArrayList<>())
                        .add(root)));
    }

    /** The jobs that are held back most come first. */
    public static List<Verdict> of(List<PlacedJob> jobs, Window window, List<Root> roots, PrecedingHour earlier) {
        Verdicts verdicts = new Verdicts(jobs, window, roots, earlier);
        return verdicts.jobs.values().stream()
                .map(verdicts::judge)
                .sorted(Comparator.comparingDouble(verdict ->
                        verdict.stretch().isKnown() ? -verdict.stretch().factor() : 0))
                .toList();
    }

    private Verdict judge(PlacedJob job) {
        Frame mean = window.mean();
        long hostsRead = job.hosts().stream()
                .filter(links -> Arrays.stream(links)
                        .anyMatch(link ->
                                mean.utilization().isKnown(link) && mean.stall().isKnown(link)))
                .count();
        if (2 * hostsRead <= job.job().hosts().size()) {
            return new Verdict(
                    job.job(),
                    Verdict.Cause.TOO_LITTLE_DATA,
                    Double.NaN,
                    Stretch.UNKNOWN,
                    List.of(),
                    List.of(),
                    List.of());
        }
        double sentGbps = job.links()
                .mapToDouble(link -> whileRunning(job, frame -> window.gbps(link, frame)))
                .sum();
        IdentityHashMap<Root, Double> heldAt = new IdentityHashMap<>();
        IdentityHashMap<Root, BitSet> heldIn = new IdentityHashMap<>();
        job.links().forEach(link -> {
            for (Root root : rootsOfVictim.getOrDefault(link, List.of())) {
                BitSet frames = Congestion.heldFrames(window, root.links(), link);
                frames.and(job.frames());
                if (!frames.isEmpty()) {
                    heldAt.merge(root, Congestion.heldShare(window, root, link, job.frames()), Math::max);
                    heldIn.computeIfAbsent(root, first -> new BitSet()).or(frames);
                }
            }
        });
        List<Root> roots = heldAt.entrySet().stream()
                .filter(held -> held.getValue() >= HELD)
                .sorted(Map.Entry.<Root, Double>comparingByValue()
                        .reversed()
                        .thenComparing(held -> held.getKey().link()))
                .map(Map.Entry::getKey)
                .toList();
        // A collective waits for its slowest flow, so the adapter that waits longest speaks for the job.
        double free = whileRunning(
                job,
                frame -> job.links()
                        .mapToDouble(link -> window.utilization(link, frame))
                        .max()
                        .orElse(0));
        double taken = whileRunning(
                job,
                frame -> job.links()
                        .mapToDouble(link -> window.busy(link, frame))
                        .max()
                        .orElse(0));
        Stretch stretch = new Stretch(
                free > 0 ? taken / free : 1,
                taken,
                (int) job.links().count(),
                job.frames().stream()
                        .mapToDouble(frame -> window.frames().get(frame).seconds())
                        .sum());
        List<String> collidesWith = roots.stream()
                .flatMap(root ->
                        root.jobs().stream().filter(id -> meets(job, Objects.requireNonNull(heldIn.get(root)), id)))
                .distinct()
                .limit(MOST_COLLISIONS)
                .toList();
        List<Outlier> outliers = Outlier.of(job, window, earlier.meanWhileRunning(job.job()));

        Verdict.Cause cause = outliers.isEmpty() ? Verdict.Cause.NO_SIGN : Verdict.Cause.HOST;
        if (stretch.isSlowed()) {
            cause = !roots.isEmpty() && roots.get(0).kind().liesWithAHost() ? Verdict.Cause.HOST : Verdict.Cause.FABRIC;
        }
        return new Verdict(job.job(), cause, sentGbps, stretch, roots, collidesWith, outliers);
    }

    /** Whether another job ran while this one was held back. A frame may be long enough for two in turn. */
    private boolean meets(PlacedJob job, BitSet held, String otherId) {
        PlacedJob other = jobs.get(otherId);
        return other != null
                && !otherId.equals(job.job().id())
                && other.frames().intersects(held)
                && other.job().mayOverlap(job.job());
    }

    private double whileRunning(PlacedJob job, IntToDoubleFunction ofFrame) {
        return window.average(frame -> job.frames().get(frame) ? ofFrame.applyAsDouble(frame) : 0)
                / window.average(frame -> job.frames().get(frame) ? 1 : 0);
    }
}
