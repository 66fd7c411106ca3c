package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Nothing here can be started without systemd, Docker or Kubernetes, so this holds it to the commands as they are. */
class DeployFilesTest {
    private static final String SETTINGS = "/etc/weir/weir.conf";

    @ParameterizedTest
    @ValueSource(strings = {"server", "collector", "writer", "guard"})
    void aUnitParsesWithTheShippedSettingsAndTheirExamples(String role, @TempDir Path folder) throws IOException {
        String unit = DeployFiles.read("systemd/weir-" + role + ".service");
        String command = DeployFiles.matches("(?m)^ExecStart=weir (.*)", unit).get(0);
        assertThat(command).contains(SETTINGS);

        String shipped = DeployFiles.read("package/weir.conf");
        for (String settings : List.of(shipped, shipped.replaceAll("(?m)^#(?=[a-z])", ""))) {
            Path file = Files.writeString(folder.resolve("weir.conf"), settings);
            parse(Stream.of(command.split(" "))
                    .map(word -> word.replace(SETTINGS, file.toString()))
                    .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "compose.yaml",
                "helm/weir/templates/server.yaml",
                "helm/weir/templates/writer.yaml",
                "helm/weir/templates/collectors.yaml"
            })
    void aContainersCommandParses(String file) throws IOException {
        List<String> lists = DeployFiles.matches(
                "(?m)^ +(?:command|args):\\n((?: +(?:- |\\{\\{- (?:if|range|end)).*\\n)+)", DeployFiles.read(file));
        assertThat(lists).isNotEmpty();
        for (String list : lists) {
            List<String> words = DeployFiles.matches("(?m)^ +- \"?([^{\\s].*?)\"?$", list);
            List<String> literal = new ArrayList<>();
            for (String word : words) {
                if (word.contains("{{")) {
                    assertThat(options(words.get(0))).contains(word.substring(0, word.indexOf('=')));
                } else {
                    literal.add(word);
                }
            }
            parse(literal);
        }
    }

    @Test
    void composesKafkaKeepsNoMoreThanTheEmbeddedOne() throws IOException {
        List<String> bounds = DeployFiles.matches(
                "(?m)^(log\\.(?:retention|segment|roll)\\.(?:hours|bytes)=\\d+)$",
                DeployFiles.read("../ingest/src/main/resources/weir/ingest/embedded-kafka.properties"));
        assertThat(bounds)
                .hasSize(4)
                .allSatisfy(bound -> assertThat(DeployFiles.read("compose.yaml"))
                        .contains("KAFKA_"
                                + bound.toUpperCase(Locale.ROOT)
                                        .replace('.', '_')
                                        .replace("=", ": ") + "\n"));
    }

    @Test
    void theChartsFirstTokenAndExampleParse() throws IOException {
        String token = DeployFiles.matches("-- weir (.*)", DeployFiles.read("helm/weir/templates/NOTES.txt"))
                .get(0);
        parse(List.of(token.split(" ")));

        String example = DeployFiles.read("helm/example-values.yaml");
        int collectors = example.indexOf("\ncollectors:");
        Map.of("serve", example.substring(0, collectors), "collect", example.substring(collectors))
                .forEach((command, part) ->
                        parse(Stream.concat(Stream.of(command), DeployFiles.matches("- (--.*)", part).stream())
                                .toList()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"compose.yaml", "helm/weir/templates/_helpers.tpl"})
    void variablesNameOptions(String file) throws IOException {
        assertThat(DeployFiles.matches("WEIR_([A-Z_]+)", DeployFiles.read(file)))
                .filteredOn(name -> !name.startsWith("DATABASE_PASSWORD"))
                .map(name -> "--" + name.toLowerCase(Locale.ROOT).replace('_', '-'))
                .isNotEmpty()
                .isSubsetOf(options("serve"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Dockerfile", "compose.yaml", "helm/weir/Chart.yaml"})
    void theVersionIsTheProjects(String file) throws IOException {
        String version = DeployFiles.matches("<version>(.*)<", DeployFiles.read("../pom.xml"))
                .get(0);
        assertThat(DeployFiles.matches("(?:weir:|VERSION=|[vV]ersion: )(\\d\\S+)", DeployFiles.read(file)))
                .containsOnly(version);
    }

    private static void parse(List<String> words) {
        CommandLine.ParseResult parsed = Main.commandLine(Map.of()).parseArgs(words.toArray(String[]::new));
        assertThat(parsed.subcommand().commandSpec().name()).isEqualTo(words.get(0));
    }

    private static Set<String> options(String command) {
        return Main.commandLine(Map.of())
                .getSubcommands()
                .get(command)
                .getCommandSpec()
                .optionsMap()
                .keySet();
    }
}
