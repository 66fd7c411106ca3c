package weir.analytics.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.Wording;
import weir.analytics.congestion.Confidence;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootText;
import weir.analytics.verdicts.Stretch;
import weir.analytics.verdicts.Verdict;
import weir.fabric.topology.Topology;

/**
 * Weighs each root by what is lost there. A job's whole loss counts at its worst root, so the roots' losses add up.
 * Where no job is known, the loss is the adapters' worth of bandwidth that waited.
 */
final class RootFindings {
    /** Of the time. A root that holds traffic back for less is only information. */
    private static final double NOTABLE_SHARE = 0.1;

    /** Of the fabric's GPUs. */
    private static final double LARGE_SHARE = 0.05;

    /** Large on any fabric, however small a part of it. */
    private static final double LARGE_GPUS = 256;

    private final Topology topology;
    private final double gpusPerAdapter;
    private final double largeLoss;
    private final IdentityHashMap<Root, List<Verdict>> slowedMostAt = new IdentityHashMap<>();
    private final Set<String> judged = new HashSet<>();
    private final Set<String> slowed = new HashSet<>();

    RootFindings(Topology topology, List<Verdict> verdicts) {
        this.topology = topology;
        List<Stretch> seen = verdicts.stream()
                .map(Verdict::stretch)
                .filter(job -> job.adapters() > 0)
                .toList();
        gpusPerAdapter = seen.isEmpty()
                ? 1
                : seen.stream().mapToDouble(Stretch::gpus).sum()
                        / seen.stream().mapToDouble(Stretch::adapters).sum();
        long adapters = IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isHost(topology.source(link)))
                .count();
        largeLoss = Math.min(LARGE_GPUS, Math.max(1, LARGE_SHARE * adapters * gpusPerAdapter));
        for (Verdict verdict : verdicts) {
            if (verdict.stretch().isKnown()) {
                judged.add(verdict.job().id());
            }
            if (verdict.stretch().isSlowed()) {
                slowed.add(verdict.job().id());
                verdict.roots().stream()
                        .limit(1)
                        .forEach(worst -> slowedMostAt
                                .computeIfAbsent(worst, first -> new ArrayList<>())
                                .add(verdict));
            }
        }
    }

    double largeLoss() {
        return largeLoss;
    }

    Finding of(Root root, boolean trustsGuesses) {
        List<Verdict> victims = slowedMostAt.getOrDefault(root, List.of());
        Optional<Verdict> slowest = victims.stream()
                .max(Comparator.comparingDouble(each -> each.stretch().factor()));
        boolean jobsTell = root.jobs().stream().anyMatch(judged::contains);
        Double lostGpus = jobsTell ? Double.valueOf(lostBy(victims)) : adaptersWorth(root);
        boolean harms = !jobsTell || root.jobs().stream().anyMatch(slowed::contains);
        Severity severity = lostGpus != null && lostGpus >= largeLoss
                ? Severity.CRITICAL
                : harms && root.share() >= NOTABLE_SHARE ? Severity.WARNING : Severity.INFO;
        boolean isGuess = root.throttles() && root.confidence() == Confidence.LOW;
        return new Finding(
                Wording.word(root.kind()),
                topology.portId(root.link()),
                isGuess && !trustsGuesses ? Severity.INFO : severity,
                new Finding.Figures(
                        root.share(),
                        null,
                        root.lostGbps(),
                        null,
                        null,
                        slowest.map(job -> job.stretch().factor()).orElse(null),
                        lostGpus),
                RootText.of(root, topology)
                        + slowest.map(job -> " Job " + job.job().id() + " is slowed "
                                        + Wording.times(job.stretch().factor()) + ".")
                                .orElse(""),
                root.jobs());
    }

    private static double lostBy(List<Verdict> jobs) {
        return jobs.stream()
                .mapToDouble(job -> job.stretch().lostShare() * job.stretch().gpus())
                .sum();
    }

    private @Nullable Double adaptersWorth(Root root) {
        double adapterGbps = root.victims().stream()
                .filter(victim -> topology.isHost(topology.source(victim)))
                .mapToDouble(topology::gbps)
                .max()
                .orElse(topology.gbps(root.link()));
        return adapterGbps > 0 ? gpusPerAdapter * root.lostGbps() / adapterGbps : null;
    }
}
