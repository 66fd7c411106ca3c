package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import weir.cli.operation.AccessOptions;
import weir.cli.output.Terminal;
import weir.server.access.AccessSettings;

class AccessOptionsTest {
    private final StringWriter err = new StringWriter();

    private CommandSpec parse(Map<String, String> environment, String flags) {
        CommandLine weir = Main.commandLine(environment).setErr(new PrintWriter(err));
        return weir.parseArgs(("serve " + flags).strip().split(" ", -1))
                .subcommand()
                .commandSpec();
    }

    private AccessSettings settings(String flags) {
        CommandSpec serve = parse(Map.of(), flags);
        return ((AccessOptions) serve.mixins().get("access").userObject()).settings(8080, Terminal.of(serve));
    }

    @ParameterizedTest
    @CsvSource({
        "'', false, false",
        "--listen ::1, false, false",
        "--listen 0.0.0.0, true, true",
        "--listen ::, true, true",
        "--public-url http://weir.invalid, true, true",
        "--public-url https://weir.invalid, true, false",
        "--oidc-issuer https://id.invalid --oidc-client-id weir, true, true"
    })
    void beyondLoopbackALoginIsRequiredAndTlsAdvised(String flags, boolean login, boolean warned) {
        assertThat(settings(flags).requiresLogin()).isEqualTo(login);
        assertThat(err.toString().contains("without TLS")).isEqualTo(warned);
    }

    @Test
    void thePublicUrlIsSpeltAsBrowsersSpellIt() {
        assertThat(settings("--public-url HTTPS://Ops.invalid:443/Weir").publicUrl())
                .hasToString("https://ops.invalid/Weir/");
    }

    @ParameterizedTest
    @CsvSource({
        "serve --listen 127.0.0.1:80, with no port",
        "serve --public-url weir.invalid, must look like",
        "serve --public-url https://a:hush@weir.invalid, no user",
        "serve --tls-key key.pem, go together",
        "serve --oidc-client-id weir, go together",
        "serve --oidc-issuer http://id.invalid --oidc-client-id weir, must use https",
        "token list --database jdbc:postgresql://a:hush@db.invalid/weir, WEIR_DATABASE_PASSWORD",
        "token list --database jdbc:postgresql://db.invalid/weir?ssl=true&password=hush, WEIR_DATABASE_PASSWORD",
        "token list, There is no database in"
    })
    void aMistakeIsNamedAndNoSecretRepeated(String command, String cause, @TempDir Path folder) {
        Invocation refused = Invocation.with(Map.of("WEIR_DATA", folder.toString()), (Object[]) command.split(" ", -1));
        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).contains(cause).doesNotContain("hush");
    }

    @Test
    void aSecretAmongTheArgumentsGetsAWarning() {
        parse(Map.of("WEIR_SLACK", "https://chat.invalid/hush"), "--webhook https://hooks.invalid/open");
        assertThat(err.toString()).isEmpty();
        parse(Map.of(), "--slack https://chat.invalid/hush --webhook=https://hooks.invalid/?key=hush");
        assertThat(err.toString()).contains("WEIR_SLACK", "WEIR_WEBHOOK").doesNotContain("hush");
    }
}
