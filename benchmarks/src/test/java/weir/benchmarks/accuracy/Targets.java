package weir.benchmarks.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import weir.benchmarks.accuracy.DiagnosisMarks.OfRoot;

/** The targets under "accuracy" in docs/benchmarks.md. */
final class Targets {
    private Targets() {}

    static void assertDiagnosis(Collection<CaseFolder> folders, boolean withTables) throws IOException {
        List<String> misses = new ArrayList<>();
        List<OfRoot> roots = new ArrayList<>();
        for (CaseFolder folder : folders) {
            if (folder.hasTables() || !withTables) {
                DiagnosisMarks marks = DiagnosisMarks.of(folder, withTables);
                marks.jobs().stream()
                        .filter(job -> !job.misses().isEmpty())
                        .forEach(job -> misses.add(folder.name() + " " + job));
                roots.addAll(marks.roots());
            }
        }
        assertThat(misses).isEmpty();
        assertNineInTen(roots, OfRoot::overloaded);
    }

    static void assertAdvice(Collection<CaseFolder> folders) throws IOException {
        List<AdviceMark> jobs = new ArrayList<>();
        for (CaseFolder folder : folders) {
            if (folder.needsAdvice()) {
                jobs.addAll(AdviceMark.of(folder));
            }
        }
        assertThat(jobs).allMatch(AdviceMark::keepsPromise);
        assertNineInTen(jobs, AdviceMark::isFree);
    }

    private static <T> void assertNineInTen(List<T> all, Predicate<T> right) {
        assertThat(all).isNotEmpty().filteredOn(right.negate()).hasSizeLessThanOrEqualTo(all.size() / 10);
    }
}
