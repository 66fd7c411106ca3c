package weir.monitor.advice;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.Provenance;

class AdviceStandingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OFFERED   | false |            |            | ready                  | true
            OFFERED   | false |            | It is old. | stale                  | false
            OFFERED   | true  |            |            | approved, not in force | true
            OFFERED   | true  | REFUSED    |            | refused by a guard     | false
            APPLIED   | true  |            |            | in force               | true
            APPLIED   | true  | WORSE      |            | still in force         | true
            REPLACED  | true  | WORSE      |            | taken back by Weir     | false
            REPLACED  | true  | SUPERSEDED |            | no longer in force     | false
            NO_CHANGE | false |            |            | change nothing         | false
            """)
    void anApprovalIsNotYetTablesInForceAndItsEndIsNotYetTheirEnd(
            Advice.State state,
            boolean approved,
            Approval.@Nullable Ending ending,
            @Nullable String staleReason,
            String words,
            boolean current) {
        Approval approval = new Approval(
                null, 0, null, Approval.Phase.KEPT, ending == null ? null : new Approval.End(0, ending, ""));
        Advice.Request request =
                new Advice.Request(0, Provenance.MEASURED, "", "", null, new Measurement(0, 0, 0, Map.of()), null);
        AdviceStanding standing = new AdviceStanding(
                1, new Advice(state, request, null, null, null, approved ? approval : null), staleReason, null);

        assertThat(standing.words()).isEqualTo(words);
        assertThat(standing.isCurrent()).isEqualTo(current);
    }
}
