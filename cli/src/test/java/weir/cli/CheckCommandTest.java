package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.cli.RoutingFiles.number;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a ring of four switches, each with its host on port 1, the next switch on port 2 and the last on port 3. */
class CheckCommandTest {
    @TempDir
    Path folder;

    private RoutingFiles files;
    private Path cables;
    private Path line;

    @BeforeEach
    void ring() throws IOException {
        files = RoutingFiles.ring(folder, 4);
        cables = files.cables("cables.txt");
        line = files.tables("line.lfts", CheckCommandTest::alongTheLine);
    }

    private static int alongTheLine(String at, String to) {
        return number(at) == number(to) ? 1 : number(at) < number(to) ? 2 : 3;
    }

    @Test
    void safeTablesExitWithZero() throws IOException {
        JsonNode json = check(line, "--json").json();

        assertThat(json.get("unreachable").asInt(-1)).isZero();
        assertThat(json.get("creditLoop").asBoolean(true)).isFalse();
        assertThat(json.get("loop").toString()).isEqualTo("[]");
        assertThat(check(line).out()).contains("Every host reaches every other.");
    }

    @Test
    void aCreditLoopExitsWithThreeAndIsPrintedByName() throws IOException {
        Path clockwise = files.tables("clockwise.lfts", (at, to) -> number(at) == number(to) ? 1 : 2);

        Invocation check = check(clockwise, "--json");

        assertThat(check.status()).isEqualTo(3);
        JsonNode json = WeirProcess.JSON.readTree(check.out());
        assertThat(json.get("creditLoop").asBoolean()).isTrue();
        assertThat(json.get("loop"))
                .hasSize(4)
                .allMatch(link -> link.get("port").asInt() == 2);
        assertThat(json.at("/loop/0/to/guid")).isEqualTo(json.at("/loop/1/guid"));
        assertThat(check(clockwise).out()).containsPattern("ring3 +2 +ring0 +3");
    }

    @Test
    void aCreditLoopOfTheOldTablesIsNotBlamedOnTheChange() throws IOException {
        Path clockwise = files.tables("clockwise.lfts", (at, to) -> number(at) == number(to) ? 1 : 2);

        assertThat(check(clockwise, "--before", clockwise).out())
                .contains("The old tables had one too.", "no other hazard")
                .doesNotContain("NOT safe");
        assertThat(check(clockwise, "--before", line).out()).doesNotContain("had one too");
        assertThat(check(line, "--before", clockwise, "--json")
                        .json()
                        .at("/transition/creditLoopBefore")
                        .asText())
                .isEqualTo("betweenHosts");
    }

    @Test
    void aRouteToAnEmptyPortExitsWithThree() throws IOException {
        Path broken = files.tables(
                "broken.lfts", (at, to) -> at.equals("ring2") && to.equals("elm3") ? 10 : alongTheLine(at, to));

        Invocation check = check(broken, "--before", line);

        assertThat(check.status()).isEqualTo(3);
        assertThat(check.out()).contains("3 ordered pairs", "port 10, which has no cable", "NOT safe", "lose 3 routes");
    }

    @Test
    void aChangeThatIsUnsafeInOneStepIsToldItsStages() throws IOException {
        Path shifted = files.tables("shifted.lfts", (at, to) -> {
            int ahead = (number(to) + 2) % 4 - (number(at) + 2) % 4;
            return ahead == 0 ? 1 : ahead > 0 ? 2 : 3;
        });

        JsonNode transition = check(shifted, "--before", line, "--json").json().get("transition");

        assertThat(transition.get("safe").asBoolean()).isFalse();
        assertThat(transition.get("stages").asInt()).isGreaterThan(1);
        assertThat(check(shifted, "--before", line).out()).contains("In " + transition.get("stages") + " stages");
    }

    @Test
    void tablesOfAnotherFabricExitWithTwo() throws IOException {
        Path other = Files.writeString(line, Files.readString(line).replace("0xf00d", "0xbeef"));

        Invocation check = check(other, "--json");

        assertThat(check.status()).isEqualTo(2);
        assertThat(check.err()).contains("another fabric", "0xbeef000000000010");
        assertThat(check.out()).isEmpty();
    }

    private Invocation check(Path routes, Object... more) {
        return Invocation.of(
                Stream.concat(Stream.of("check", "--topology", cables, "--routes", routes), Stream.of(more))
                        .toArray());
    }
}
