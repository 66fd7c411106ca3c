package weir.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.benchmarks.accuracy.AdviceMark;
import weir.benchmarks.accuracy.CaseFolder;
import weir.benchmarks.accuracy.DiagnosisMarks;
import weir.benchmarks.accuracy.DiagnosisMarks.OfJob;
import weir.benchmarks.accuracy.DiagnosisMarks.OfRoot;
import weir.benchmarks.accuracy.SimulatedCase;

/** Stretch, verdicts, roots and route advice against the truth. docs/benchmarks.md has the method and the properties. */
final class AccuracyBenchmark implements Benchmark {
    private final Predicate<String> chosen =
            Pattern.compile(System.getProperty("weir.only", "")).asPredicate();
    private final boolean verbose = Boolean.getBoolean("weir.verbose");
    private final Map<List<String>, List<DiagnosisMarks>> diagnoses = new LinkedHashMap<>();
    private final Map<String, List<AdviceMark>> advice = new LinkedHashMap<>();

    @Override
    public String name() {
        return "accuracy";
    }

    @Override
    public void run(Path scratch, Figures figures) throws IOException {
        Path kept = Path.of(System.getProperty("weir.simulated", scratch.toString()));
        List<SimulatedCase> cases = Pattern.compile(",")
                .splitAsStream(System.getProperty("weir.seeds", "1,2"))
                .filter(seed -> !seed.isEmpty())
                .flatMap(seed -> SimulatedCase.all(Integer.parseInt(seed)).stream())
                .filter(each -> chosen.test(each.name()))
                .toList();
        for (SimulatedCase each : cases) {
            CaseFolder earlier = new CaseFolder(kept.resolve(each.name()));
            mark(
                    each.tree() == SimulatedCase.Tree.THREE_LEVEL ? "Flits, three levels" : "Flits, two levels",
                    earlier.isWhole() ? earlier : each.recordIn(kept));
        }
        Path packets = Path.of(System.getProperty("weir.packets", "../shared/packets"));
        if (Files.isDirectory(packets)) {
            for (CaseFolder folder : CaseFolder.in(packets)) {
                if (chosen.test(folder.name())) {
                    mark("Packets", folder);
                }
            }
        } else {
            System.err.println("No packet-level recordings are scored, since " + packets + " is no folder.");
        }

        figures.table(
                List.of(
                        "Recordings",
                        "Routing",
                        "Stretch near the truth",
                        "Worst error",
                        "Baseline near the truth",
                        "Its worst error",
                        "Right verdicts",
                        "Culprit named",
                        "Roots that are real"),
                diagnoses.entrySet().stream()
                        .map(group -> diagnosisRow(group.getKey(), group.getValue()))
                        .toList());
        figures.table(
                List.of(
                        "Recordings",
                        "Jobs free before",
                        "After one round",
                        "Prediction holds",
                        "True flows over predicted, worst",
                        "Mean stretch before",
                        "Rerun",
                        "Rerun over predicted, worst"),
                advice.entrySet().stream()
                        .map(group -> adviceRow(group.getKey(), group.getValue()))
                        .toList());
    }

    private void mark(String source, CaseFolder folder) throws IOException {
        if (folder.hasTables()) {
            markDiagnosis(source, "Static, with tables", folder, true);
        }
        String routing = switch (folder.mode()) {
            case ADAPTIVE -> "Adaptive";
            case ECMP -> "ECMP";
            case STATIC, UNKNOWN -> "Static, no tables";
        };
        markDiagnosis(source, routing + (folder.hasCongestionControl() ? ", congestion control" : ""), folder, false);
        if (folder.needsAdvice()) {
            List<AdviceMark> marks = AdviceMark.of(folder);
            advice.computeIfAbsent(source, key -> new ArrayList<>()).addAll(marks);
            marks.forEach(mark -> tell(folder, "advice", mark.toString()));
        }
    }

    private void markDiagnosis(String source, String routing, CaseFolder folder, boolean withTables)
            throws IOException {
        DiagnosisMarks marks = DiagnosisMarks.of(folder, withTables);
        diagnoses
                .computeIfAbsent(List.of(source, routing), key -> new ArrayList<>())
                .add(marks);
        String given = withTables ? "tables" : "no-tables";
        marks.jobs().forEach(job -> tell(folder, given, job.toString()));
        marks.roots().stream()
                .filter(root -> !root.overloaded())
                .forEach(root -> tell(folder, given, "FALSE root " + root.link() + ": " + root.details()));
    }

    private void tell(CaseFolder folder, String given, String line) {
        if (verbose) {
            System.out.println(folder.name() + " " + given + " " + line);
        }
    }

    private static List<String> diagnosisRow(List<String> group, List<DiagnosisMarks> marks) {
        List<OfJob> jobs = marks.stream().flatMap(each -> each.jobs().stream()).toList();
        return List.of(
                group.get(0),
                group.get(1),
                share(jobs.stream(), job -> job.isNear(job.stretch())),
                worstError(jobs, OfJob::stretch),
                share(jobs.stream(), job -> job.isNear(job.baseline())),
                worstError(jobs, OfJob::baseline),
                share(
                        jobs.stream().filter(job -> job.rightVerdict() != null),
                        job -> job.verdict() == job.rightVerdict()),
                share(jobs.stream().filter(OfJob::needsCulprit), OfJob::namesCulprit),
                share(marks.stream().flatMap(each -> each.roots().stream()), OfRoot::overloaded));
    }

    private static List<String> adviceRow(String source, List<AdviceMark> jobs) {
        return List.of(
                source,
                share(jobs.stream(), AdviceMark::wasFree),
                share(jobs.stream(), AdviceMark::isFree),
                share(jobs.stream(), AdviceMark::keepsPromise),
                worstRatio(jobs, AdviceMark::ofTrueFlows),
                ratio(jobs.stream().mapToDouble(AdviceMark::before).average().orElseThrow()),
                ratio(jobs.stream().mapToDouble(AdviceMark::rerun).average().orElseThrow()),
                worstRatio(jobs, AdviceMark::rerun));
    }

    private static <T> String share(Stream<T> all, Predicate<T> right) {
        List<T> list = all.toList();
        long count = list.stream().filter(right).count();
        return list.isEmpty() ? "-" : count + " of " + list.size() + " (" + 100 * count / list.size() + "%)";
    }

    /** An unknown figure is worse than any other. */
    private static String worstError(List<OfJob> jobs, ToDoubleFunction<OfJob> estimate) {
        double worst = jobs.stream()
                .map(job -> estimate.applyAsDouble(job) / job.truth() - 1)
                .max(Comparator.comparingDouble(Math::abs))
                .orElseThrow();
        return Double.isNaN(worst) ? "unknown" : String.format(Locale.ROOT, "%+.0f%%", 100 * worst);
    }

    private static String worstRatio(List<AdviceMark> jobs, ToDoubleFunction<AdviceMark> real) {
        return ratio(jobs.stream()
                .mapToDouble(job -> real.applyAsDouble(job) / job.predicted())
                .filter(ratio -> !Double.isNaN(ratio))
                .max()
                .orElse(Double.NaN));
    }

    private static String ratio(double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%.2f", value);
    }
}
