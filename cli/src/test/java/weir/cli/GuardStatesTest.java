package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import weir.guard.GuardStatus;
import weir.monitor.advice.GuardReport;

/** The guard and the server share no code, only these words. */
class GuardStatesTest {
    @Test
    void theServerKnowsEveryStateThatAGuardReports() {
        assertThat(Arrays.stream(GuardReport.State.values()).map(Enum::name))
                .containsAll(Arrays.stream(GuardStatus.State.values())
                        .map(Enum::name)
                        .toList());
    }
}
