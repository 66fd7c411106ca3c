package weir.advisor.routes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import weir.advisor.remedies.GuidFiles;
import weir.fabric.TestFabric;
import weir.fabric.demand.Roles;

/** StepsIT runs the steps against the real OpenSM. */
class StepsTest {
    @Test
    void aPathStaysOneWordInACommand() {
        assertThat(startOf("Ann's tables $1.lfts")).isEqualTo("weir guard --tables 'Ann'\\''s tables $1.lfts'");
        assertThat(startOf("-r")).isEqualTo("weir guard --tables ./-r");
    }

    private static String startOf(String path) {
        return Steps.of(path, GuidFiles.of(TestFabric.tree(1, 2, 1).topology(), Roles.NONE), "roots", "compute")
                .apply()
                .stream()
                .map(step -> String.valueOf(step.command()))
                .filter(command -> command.startsWith("weir guard"))
                .findFirst()
                .orElseThrow();
    }
}
