package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
            assertThat(serve.err()).contains(" of --slack is unusable").doesNotContain("T0K3N");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "severity=high | severity must be one of warning, critical, not 'high'",
                "sevrity=critical | a label must be one of severity, kind,",
                "severity>=warning | LABEL=VALUE or LABEL!=VALUE",
                "severity = critical | without spaces",
                "kind=flapping,flaping | not 'flaping'",
                "host= | host lacks a value",
                "host=gpu-[1-4] | no brackets",
                "fabric=a fabric=b | give fabric once",
                "127.0.0.1/T0K3N?a=b | must be another URL"
            })
    void aFilterThatCouldNotWorkIsRefusedAtTheStart(String filter, String reason) {
        String receivers = "http://127.0.0.1/T0K3N severity=critical http://127.0.0.1/T0K3N/b " + filter;
        for (Invocation serve : List.of(
                Invocation.of("serve", "--webhook", receivers),
                Invocation.with(Map.of("WEIR_WEBHOOK", receivers), "serve"))) {
            assertThat(serve.status()).isEqualTo(ExitStatus.UNUSABLE);
            assertThat(serve.err())
                    .contains("A filter of --webhook is unusable", reason)
                    .doesNotContain("T0K3N");
        }
    }
}
