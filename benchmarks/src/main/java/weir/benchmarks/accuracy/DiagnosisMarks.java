package weir.benchmarks.accuracy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Frame;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.Report;
import weir.analytics.verdicts.Verdict;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;

/** What {@code weir analyze} says of one recording, beside the truth. */
public record DiagnosisMarks(List<OfJob> jobs, List<OfRoot> roots) {
    static final double TOLERANCE = 0.2;

    private static final double SLOWED = 1.3;
    private static final double NOT_SLOWED = 1.1;

    /** Congestion control wastes capacity in a way that counters cannot show. */
    private static final double LEAST_UNDER_CONTROL = 0.5;

    /**
     * @param stretch NaN if Weir gives none
     * @param baseline the mean over its adapters of (utilization + stall) / utilization
     * @param rightVerdict null if the truth lies between slowed and not slowed
     * @param needsCulprit whether it is slowed at an overloaded link of its own path, and not only by waiting that spreads
     */
    public record OfJob(
            String id,
            double truth,
            double stretch,
            double baseline,
            boolean controlled,
            Verdict.Cause verdict,
            Verdict.@Nullable Cause rightVerdict,
            boolean needsCulprit,
            boolean namesCulprit) {
        public boolean isNear(double estimate) {
            return estimate >= truth * (controlled ? LEAST_UNDER_CONTROL : 1 - TOLERANCE)
                    && estimate <= truth * (1 + TOLERANCE);
        }

        public List<String> misses() {
            List<String> misses = new ArrayList<>();
            if (!isNear(stretch)) {
                misses.add("stretch");
            }
            if (rightVerdict != null && verdict != rightVerdict) {
                misses.add("verdict is not " + rightVerdict);
            }
            if (needsCulprit && !namesCulprit) {
                misses.add("culprit");
            }
            return misses;
        }

        @Override
        public String toString() {
            return String.format(
                            Locale.ROOT,
                            "job %s: true %.2f, Weir %.2f, baseline %.2f, %s",
                            id,
                            truth,
                            stretch,
                            baseline,
                            verdict)
                    + (misses().isEmpty() ? "" : ", MISS " + misses());
        }
    }

    /** One link of a root. */
    public record OfRoot(String link, boolean overloaded, String details) {}

    public static DiagnosisMarks of(CaseFolder folder, boolean withTables) throws IOException {
        KnownTruth truth = folder.truth();
        Report report = folder.recording(withTables).report();
        Diagnosis diagnosis = report.diagnosis();
        Topology topology = diagnosis.topology();
        Hosts hosts = new Hosts(topology, report.settings().hostRule());
        List<OfJob> jobs = new ArrayList<>();
        truth.jobs().forEach((id, known) -> {
            Optional<Verdict> verdict = diagnosis.verdicts().stream()
                    .filter(each -> each.job().id().equals(id))
                    .findFirst();
            jobs.add(new OfJob(
                    id,
                    known.stretch(),
                    verdict.map(given -> given.stretch().factor()).orElse(Double.NaN),
                    verdict.map(given -> baseline(given, hosts, diagnosis.mean()))
                            .orElse(Double.NaN),
                    folder.hasCongestionControl(),
                    verdict.map(Verdict::cause).orElse(Verdict.Cause.TOO_LITTLE_DATA),
                    rightVerdict(known, truth, topology),
                    known.stretch() >= SLOWED && !known.culprits().isEmpty(),
                    verdict.stream()
                            .flatMap(given -> given.roots().stream())
                            .anyMatch(root -> known.culprits().contains(KnownTruth.name(topology, root.link())))));
        });
        List<OfRoot> roots = diagnosis.roots().stream()
                .flatMap(root -> root.links().stream()
                        .map(link -> KnownTruth.name(topology, link))
                        .map(link -> new OfRoot(
                                link,
                                truth.overloaded().contains(link),
                                String.format(
                                        Locale.ROOT,
                                        "%s, %s confidence, share %.2f",
                                        root.kind(),
                                        root.confidence(),
                                        root.share()))))
                .toList();
        return new DiagnosisMarks(jobs, roots);
    }

    /**
     * A host is the cause if a link to an adapter is overloaded: on the job's slowest flows, or failing that anywhere.
     * The flows of an incast may meet on a trunk too, but no other route would help them.
     */
    private static Verdict.@Nullable Cause rightVerdict(KnownTruth.OfJob job, KnownTruth truth, Topology topology) {
        if (job.stretch() < SLOWED) {
            return job.stretch() < NOT_SLOWED ? Verdict.Cause.NO_SIGN : null;
        }
        List<String> causes = job.culprits().isEmpty() ? truth.overloaded() : job.culprits();
        boolean atHost = IntStream.range(0, topology.linkCount())
                .filter(link -> !topology.isTrunk(link))
                .anyMatch(link -> causes.contains(KnownTruth.name(topology, link)));
        return atHost ? Verdict.Cause.HOST : Verdict.Cause.FABRIC;
    }

    private static double baseline(Verdict verdict, Hosts hosts, Frame mean) {
        return verdict.job().hosts().stream()
                .flatMap(host -> hosts.uplinks(host).stream())
                .filter(link -> mean.utilization().orZero(link) > 0.01)
                .mapToDouble(link ->
                        1 + mean.stall().orZero(link) / mean.utilization().get(link))
                .average()
                .orElse(Double.NaN);
    }
}
