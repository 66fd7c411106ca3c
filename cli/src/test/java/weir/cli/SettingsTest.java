package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import weir.cli.output.ExitStatus;
import weir.cli.settings.Secret;
import weir.fabric.FabricId;

class SettingsTest {
    private final Path folder;
    private final Path file;

    SettingsTest(@TempDir Path folder) {
        this.folder = folder;
        file = folder.resolve("weir.conf");
    }

    @Test
    void aFlagBeatsAVariableWhichBeatsASectionWhichBeatsTheTop() throws IOException {
        write("port = 1", "interval = 5s", "fabric = hall-a", "[serve]", "port = 2", "fabric =", "demo = yes");
        CommandSpec serve = parse(Map.of(), "serve");
        assertThat(value(serve, "--port")).isEqualTo(2);
        assertThat(value(serve, "--interval")).isEqualTo(Duration.ofSeconds(5));
        assertThat(value(serve, "--fabric")).isNull();
        assertThat(value(serve, "--demo")).isEqualTo(true);
        assertThat(value(parse(Map.of("WEIR_PORT", "3"), "serve"), "--port")).isEqualTo(3);
        assertThat(value(parse(Map.of("WEIR_PORT", "3"), "serve", "--port=4"), "--port"))
                .isEqualTo(4);
        assertThat(value(parse(Map.of(), "collect"), "--fabric")).isEqualTo(new FabricId("hall-a"));
    }

    @Test
    void anOptionRepeatsAndPathsStartAtTheFile() throws IOException {
        write("webhook = http://a/#x # ours", "webhook = 'http://b/${y} #z'", "topology = a b.txt", "topology = /c");
        CommandSpec serve = parse(Map.of(), "serve");
        assertThat(value(serve, "--webhook")).isEqualTo(List.of("http://a/#x", "http://b/${y} #z"));
        assertThat(value(serve, "--topology")).isEqualTo(List.of(folder.resolve("a b.txt"), Path.of("/c")));
        assertThat(value(parse(Map.of(), "serve", "--webhook", "http://c"), "--webhook"))
                .isEqualTo(List.of("http://c"));
    }

    @Test
    void theSitesSettingsLeaveOtherCommandsAlone() throws IOException {
        write("fabric = a", "url = http://w", "[serve]", "data = /d", "[advise routes]", "out = /o", "topology = /t");
        CommandSpec replay = parse(Map.of(), "replay", "trace");
        assertThat(value(replay, "--fabric")).isNull();
        assertThat(value(replay, "--url")).isEqualTo("http://w");
        assertThat(value(parse(Map.of(), "doctor"), "--data")).isEqualTo(Path.of("/d"));
        assertThat(value(parse(Map.of(), "collect"), "--out")).isNull();
        assertThat(value(parse(Map.of(), "advise", "routes"), "--out")).isEqualTo(Path.of("/o"));
        assertThat(Invocation.with(Map.of("WEIR_JSON", "1"), "inspect", file).err())
                .contains("note: --json comes from WEIR_JSON.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void theFileReadsAsEditorsSaveIt(String charset) throws IOException {
        Files.writeString(
                file, "\uFEFF[ Serve ]\r\n; ours\r\n\tWait_Bytes\u00A0=\t“32” \r\n--port=9", Charset.forName(charset));
        CommandSpec serve = parse(Map.of(), "serve");
        assertThat(value(serve, "--wait-bytes")).isEqualTo(32);
        assertThat(value(serve, "--port")).isEqualTo(9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            intervall = 5s          | :2: 'intervall' is not a setting. Did you mean 'interval'?
            WEIR_PORT = 1           | :2: 'weir-port' is not a setting. Did you mean 'port'?
            [colect]                | :2: [colect] is not a command. Did you mean [collect]?
            sweeps = 3              | :2: 'sweeps' is not a setting of the whole site. Put it under [collect].
            databse-password = hush | Did you mean 'database-password'?
            database-password hush  | :2: expected 'name = value'
            hushhushhush==          | :2: this line names no setting
            fabric = b              | :2: fabric takes one value
            demo = perhaps          | :2: demo is either true or false
            """)
    void aMistakeInTheFileIsNamedWithItsLine(String line, String message) throws IOException {
        write("fabric = a", line);
        assertThat(refusal(Map.of(), "serve", "--config", file))
                .contains(message)
                .doesNotContain("hush");
    }

    @Test
    void aMisspeltVariableFlagOrCommandGetsASuggestion() {
        assertThat(refusal(Map.of("WEIR_PROT", "1"), "serve")).contains("Did you mean WEIR_PORT?");
        assertThat(refusal(Map.of("WEIR_DATABASE_PASS", "hush"), "serve"))
                .contains("Did you mean WEIR_DATABASE_")
                .doesNotContain("hush");
        assertThat(refusal(Map.of(), "check", "--topolgy", "t")).contains("Did you mean --topology?");
        assertThat(refusal(Map.of(), "advise", "rotues")).contains("Did you mean routes?");
        assertThat(refusal(Map.of(), "serve", "--database-password=hush"))
                .contains("WEIR_DATABASE_PASSWORD")
                .doesNotContain("hush");
        assertThat(Invocation.with(Map.of("WEIR_PROT", "1"), "serve", "--help").status())
                .isZero();
    }

    @Test
    void theVariablesOfKubernetesAndTheLauncherPassUnremarked() throws IOException {
        write();
        Map<String, String> pod = Map.of(
                "WEIR_PORT", "tcp://10.0.0.1:80",
                "WEIR_PORT_80_TCP_ADDR", "10.0.0.1",
                "WEIR_SERVICE_HOST", "10.0.0.1",
                "WEIR_KAFKA_SERVICE_PORT_CLIENT", "9092",
                "WEIR_KAFKA_PORT", "tcp://10.0.0.2:9092",
                "WEIR_JAVA_OPTIONS", "-Xmx1g");
        assertThat(value(parse(pod, "serve"), "--port")).isEqualTo(8080);
        assertThat(Invocation.with(pod, "completion").err()).isEmpty();
        assertThat(Invocation.with(Map.of("WEIR_OUR_OWN_THING", "1"), "completion")
                        .err())
                .contains("warning: WEIR_OUR_OWN_THING");
    }

    @Test
    void aBadValueSaysWhereItCameFrom() throws IOException {
        assertThat(refusal(Map.of("WEIR_PORT", "eighty"), "serve")).contains("--port comes from WEIR_PORT.");
        write("source = demo", "interval = 9h");
        assertThat(refusal(Map.of(), "--config", file, "serve"))
                .contains("--interval must lie between", "--interval comes from " + file + ":2.");
        write("roles = absent.csv");
        assertThat(refusal(Map.of(), "serve", "--config=" + file)).contains("--roles comes from " + file + ":1.");
        assertThat(refusal(Map.of("WEIR_CONFIG", "absent.conf"), "serve"))
                .contains("WEIR_CONFIG: there is no file absent.conf");
    }

    @Test
    void aSecretComesFromAVariableTheSettingsOrAFileOfItsOwn() throws IOException {
        write("database-password = a#$1=", "token-file = token");
        Files.writeString(folder.resolve("token"), "t\r\n");
        assertThat(Secret.DATABASE_PASSWORD.read(parse(Map.of(), "serve"))).contains("a#$1=");
        assertThat(Secret.TOKEN.read(parse(Map.of(), "replay", "trace"))).contains("t");
        assertThat(Secret.TOKEN.read(parse(Map.of("WEIR_TOKEN", "v"), "replay", "trace")))
                .contains("v");
        assertThat(Secret.UFM_TOKEN.read(parse(Map.of(), "serve"))).isEmpty();
        write("management-key = hush");
        assertThat(refusal(Map.of(), "serve", "--source=mad", "--config", file))
                .contains("must be a decimal number")
                .doesNotContain("hush");
    }

    @ParameterizedTest
    @CsvSource({
        "database-password = hush, rw-r--r--, true",
        "slack = https://chat.example.org/hush, rw-r--r--, true",
        "database-password = hush, rw-r-----, false",
        "database-password-file = hush, rw-r--r--, false"
    })
    void aSecretInAFileThatAllCanReadGetsAWarning(String line, String mode, boolean warned) throws IOException {
        write(line);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
        String said = Invocation.with(Map.of("WEIR_CONFIG", file.toString()), "completion")
                .err();
        assertThat(said.contains("can read the secret in " + file + ":1"))
                .as(said)
                .isEqualTo(warned);
        assertThat(said).doesNotContain("hush");
    }

    private void write(String... lines) throws IOException {
        Files.write(file, List.of(lines));
    }

    private CommandSpec parse(Map<String, String> variables, String... arguments) {
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("WEIR_CONFIG", file.toString());
        List<CommandLine> commands =
                Main.commandLine(environment).parseArgs(arguments).asCommandLineList();
        return commands.get(commands.size() - 1).getCommandSpec();
    }

    private static @Nullable Object value(CommandSpec command, String option) {
        return Objects.requireNonNull(command.findOption(option)).getValue();
    }

    private static String refusal(Map<String, String> environment, Object... arguments) {
        Invocation refused = Invocation.with(environment, arguments);
        assertThat(refused.status()).as(refused.err()).isEqualTo(ExitStatus.UNUSABLE);
        return refused.err();
    }
}
