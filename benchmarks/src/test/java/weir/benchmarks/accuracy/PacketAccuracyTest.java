package weir.benchmarks.accuracy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings of another simulator. They are not in this repository, so {@code weir.packets} names their folder. */
@EnabledIfSystemProperty(named = "weir.packets", matches = ".+")
class PacketAccuracyTest {
    private static List<CaseFolder> recordings() throws IOException {
        return CaseFolder.in(Path.of(System.getProperty("weir.packets")));
    }

    @ParameterizedTest(name = "with tables: {0}")
    @ValueSource(booleans = {true, false})
    void theDiagnosisMeetsItsTargets(boolean withTables) throws IOException {
        Targets.assertDiagnosis(recordings(), withTables);
    }

    @Test
    void theAdviceMeetsItsTargets() throws IOException {
        Targets.assertAdvice(recordings());
    }
}
