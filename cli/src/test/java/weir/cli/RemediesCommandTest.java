package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.cli.output.ExitStatus;

class RemediesCommandTest {
    @TempDir
    Path folder;

    private Invocation remedies(String... options) throws IOException {
        Path cables = Files.writeString(folder.resolve("cables.txt"), FileCommandsTest.CABLES);
        return Invocation.of(
                Stream.concat(Stream.of("advise", "remedies", "--topology", cables.toString()), Stream.of(options))
                        .toArray());
    }

    @Test
    void theCablesAloneAreEnough() throws IOException {
        assertThat(remedies().out()).contains("No remedy is advised.", "no stretch is predicted");
        JsonNode loss = remedies("--without", "0x0b33000000000010/3", "--json").json();
        assertThat(loss.at("/hostsCutOff/0").asText()).isEqualTo("birch4");
        assertThat(loss.get("prediction").isNull()).isTrue();
    }

    @Test
    void aPlaceThatIsNotThereIsNamed() throws IOException {
        Invocation empty = remedies("--without", "0x0b33000000000010/4");
        assertThat(empty.status()).isEqualTo(ExitStatus.UNUSABLE);
        assertThat(empty.err()).contains("has no cable at port 4");
        assertThat(remedies("--without", "edge/x").err()).contains("is not a node's GUID");
        assertThat(Invocation.of("advise", "remedies").err()).contains("--topology");
    }
}
