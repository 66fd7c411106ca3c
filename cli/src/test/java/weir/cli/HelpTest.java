package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
    /** An example ends where the shell takes over. */
    private static final Pattern EXAMPLE = Pattern.compile("(?m)^  (?:\\w+=\\S+ )*(weir [^>|#\\n]*)");

    private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");

    static Stream<String> commands() {
        return tree(Main.commandLine(Map.of()))
                .map(command -> command.getCommandSpec().qualifiedName());
    }

    private static Stream<CommandLine> tree(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(HelpTest::tree));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyHelpHasExamplesOfItsOwnThatParse(String command, @TempDir Path folder) throws IOException {
        Path settings = Files.createFile(folder.resolve("weir.conf"));
        String help = Invocation.of((Object[]) arguments(command + " --help")).out();
        assertThat(help).contains("\nExample");
        List<String> examples = EXAMPLE.matcher(
                        help.substring(help.indexOf("\nExample")).replace("\\\n", " "))
                .results()
                .map(example -> example.group(1).replaceAll("--config \\S+", "--config " + settings))
                .toList();
        assertThat(examples).anyMatch(example -> example.startsWith(command));
        for (String example : examples) {
            assertThat(Main.commandLine(Map.of()).parseArgs(arguments(example)).hasSubcommand())
                    .as(example)
                    .isTrue();
        }
    }

    @Test
    void bashCompletesCommandsOptionsAndValues(@TempDir Path folder) throws IOException, InterruptedException {
        Path script = Files.writeString(
                folder.resolve("weir"), Invocation.of("completion").out());
        assertThat(complete(script, "weir ana")).containsExactly("analyze");
        assertThat(complete(script, "weir advise routes --max-c")).containsExactly("--max-changes");
        assertThat(complete(script, "weir serve --source perf")).containsExactly("perfquery");
    }

    private static String[] arguments(String line) {
        return WORD.matcher(line)
                .results()
                .skip(1)
                .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
                .toArray(String[]::new);
    }

    /** Calls the function that the script registered, as bash does for a tab at the end of the line. */
    private static List<String> complete(Path script, String line) throws IOException, InterruptedException {
        String tab = """
                source "$1"
                compopt() { :; } # It only works at a prompt.
                COMP_LINE=$2 COMP_POINT=${#2}
                read -ra COMP_WORDS <<<"$2"
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                [[ $(complete -p weir) =~ -F\\ ([^ ]+) ]] && "${BASH_REMATCH[1]}"
                printf '%s\\n' "${COMPREPLY[@]}"
                """;
        Process bash = new ProcessBuilder("bash", "-c", tab, "bash", script.toString(), line)
                .redirectErrorStream(true)
                .start();
        String offered = new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(bash.waitFor()).as(offered).isZero();
        return offered.lines().map(String::strip).toList();
    }
}
