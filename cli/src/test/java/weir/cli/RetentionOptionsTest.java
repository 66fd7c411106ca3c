package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.cli.output.ExitStatus;

class RetentionOptionsTest {
    @ParameterizedTest
    @CsvSource({
        "--disk-budget, 20, such as 500M",
        "--disk-budget, 500M, 1G or more",
        "--kafka-budget, 1M, 64M or more",
        "--kafka-budget, 11G, half of it",
        "--keep-raw, 30, with its unit",
        "--keep-minutes, 0d, between 1h",
        "--keep-hours, 999999d, 36500d"
    })
    void anUnusableLimitIsRefusedByName(String option, String value, String cause) {
        Invocation serve = Invocation.of("serve", option, value);

        assertThat(serve.status()).isEqualTo(ExitStatus.UNUSABLE);
        assertThat(serve.err()).contains(option, cause);
    }
}
