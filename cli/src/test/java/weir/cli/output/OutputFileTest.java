package weir.cli.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void aNewFileNeverReplacesOneThatCameDuringTheWork() {
        Path out = folder.resolve("backup");
        OutputFile file = OutputFile.fresh(out, "--out", given("--out=" + out));

        assertThatThrownBy(() -> file.createPrivately(draft -> Files.writeString(out, "theirs")))
                .hasMessageContaining("it exists");
        assertThat(out).hasContent("theirs");
        assertThat(folder.toFile().list()).containsExactly("backup");
    }

    @Test
    void anOutputReplacesAnEarlierOneButNothingThatAnotherOptionNames() throws IOException {
        Path dumps = Files.createDirectory(folder.resolve("dumps"));
        Path tables = Files.writeString(dumps.resolve("tables"), "in force");
        Path link = Files.createSymbolicLink(folder.resolve("link"), tables);
        for (Path input : List.of(tables, link, dumps)) {
            assertThatThrownBy(() -> OutputFile.at(tables, "--out", given("--out=" + tables, "--other=" + input)))
                    .hasMessageContaining("also an input");
        }
        Path absent = dumps.resolve("new");
        assertThatThrownBy(() -> OutputFile.at(absent, "--out", given("--other=" + dumps + "/./new")))
                .hasMessageContaining("the same file");

        OutputFile.at(absent, "--out", given("--other=" + dumps)).replace(writer -> writer.write("first"));
        OutputFile.at(absent, "--out", given("--out=" + absent)).replace(writer -> writer.write("second"));
        assertThat(absent).hasContent("second");
    }

    private static Terminal given(String... flags) {
        CommandSpec command = CommandSpec.create()
                .addOption(OptionSpec.builder("--out").type(Path.class).build())
                .addOption(OptionSpec.builder("--other").type(Path.class).build());
        new CommandLine(command).parseArgs(flags);
        return Terminal.of(command);
    }
}
