package weir.benchmarks.accuracy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.benchmarks.accuracy.SimulatedCase.Tree;
import weir.benchmarks.accuracy.SimulatedCase.Trouble;

/** A few of the benchmark's simulated cases. */
class FlitAccuracyTest {
    private static final Map<Trouble, CaseFolder> RECORDED = new EnumMap<>(Trouble.class);

    @BeforeAll
    static void record(@TempDir Path folder) throws IOException {
        for (SimulatedCase each : List.of(
                new SimulatedCase(Tree.TWO_LEVEL, Trouble.SHUFFLED, 1),
                new SimulatedCase(Tree.THREE_LEVEL, Trouble.INCAST, 1),
                new SimulatedCase(Tree.THREE_LEVEL, Trouble.SLOW_HOST, 1),
                new SimulatedCase(Tree.TWO_LEVEL, Trouble.ADAPTIVE_CLEAN, 1))) {
            RECORDED.put(each.trouble(), each.recordIn(folder));
        }
    }

    private static KnownTruth truth(Trouble trouble) throws IOException {
        return Objects.requireNonNull(RECORDED.get(trouble)).truth();
    }

    @Test
    void threeWritersToOneHostTakeThreeTimesAsLong() throws IOException {
        assertThat(truth(Trouble.INCAST).of("101").stretch()).isCloseTo(3, withinPercentage(2));
    }

    @Test
    void aSlowAdapterIsTheOneCulprit() throws IOException {
        KnownTruth truth = truth(Trouble.SLOW_HOST);

        assertThat(truth.overloaded()).singleElement().asString().startsWith("leaf");
        assertThat(truth.jobs().values())
                .filteredOn(job -> !job.culprits().isEmpty())
                .singleElement()
                .satisfies(job -> assertThat(job.stretch()).isBetween(1 / 0.6, 1 / 0.3));
    }

    @Test
    void spreadPacketsDoNotSlowASoundFabric() throws IOException {
        KnownTruth truth = truth(Trouble.ADAPTIVE_CLEAN);

        assertThat(truth.overloaded()).isEmpty();
        assertThat(truth.jobs().values()).hasSize(3).allMatch(job -> job.stretch() < 1.05);
    }

    @ParameterizedTest(name = "with tables: {0}")
    @ValueSource(booleans = {true, false})
    void theDiagnosisMeetsItsTargets(boolean withTables) throws IOException {
        Targets.assertDiagnosis(RECORDED.values(), withTables);
    }

    @Test
    void theAdviceMeetsItsTargets() throws IOException {
        Targets.assertAdvice(RECORDED.values());
    }
}
