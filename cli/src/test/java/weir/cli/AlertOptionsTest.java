package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.cli.output.ExitStatus;

class AlertOptionsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1/T0K3N",
                "ftp://127.0.0.1/T0K3N",
                "http://127.0.0.1/T0K3N|",
                "http://127.0.0.1:99999/T0K3N"
            })
    void anUnusableUrlIsRefusedWithoutBeingShown(String url) {
        for (Invocation serve : List.of(
                Invocation.of("serve", "--slack", url),
                Invocation.with(Map.of("WEIR_SLACK", "http://127.0.0.1/fine " + url), "serve"))) {
            assertThat(serve.status()).isEqualTo(ExitStatus.UNUSABLE);
            assertThat(serve.err()).contains("A URL of --slack is unusable").doesNotContain("T0K3N");
        }
    }
}
