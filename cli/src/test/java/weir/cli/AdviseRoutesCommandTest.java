package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.cli.RoutingFiles.number;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.Guid;
import weir.fabric.TestFabric;
import weir.fabric.topology.Topology;

/** On two spines and two leaves of two hosts, whose tables in force send everything over the first spine. */
class AdviseRoutesCommandTest {
    @TempDir
    Path folder;

    private final TestFabric fabric = TestFabric.tree(2, 2, 2);
    private final Topology tree = fabric.topology();
    private Path cables;
    private Path crowded;
    private Path demand;
    private Path out;

    @BeforeEach
    void write() throws IOException {
        RoutingFiles files = new RoutingFiles(folder, tree);
        cables = files.cables("cables.txt");
        crowded = files.tables("crowded.lfts", (at, to) -> {
            boolean toSpine = to.startsWith("spine");
            int leaf = to.startsWith("host") ? number(to) / 2 : number(to);
            if (at.startsWith("spine")) {
                return toSpine ? 1 : 1 + leaf;
            }
            return toSpine ? 3 + number(to) : leaf == number(at) ? 1 + number(to) % 2 : 3;
        });
        demand = Files.writeString(
                folder.resolve("demand.csv"), "source,destination,gbps,job\nhost0,host2,200,7\nhost1,host3,200,7\n");
        out = folder.resolve("new.lfts");
    }

    @Test
    void freshTablesPassTheCheckAndComeWithGuidFiles() throws IOException {
        Invocation advise = advise("--json");

        assertThat(advise.json().get("before").isNull()).isTrue();
        assertThat(advise.json().get("steps").toString()).contains(out + ".roots.guids");
        assertThat(advise.err()).contains("Assuming static", "checking");
        assertThat(Invocation.of("check", "--topology", cables, "--routes", out).status())
                .isZero();
        assertThat(Files.readAllLines(Path.of(out + ".roots.guids")))
                .containsExactly(
                        fabric.guid("spine0").toString(), fabric.guid("spine1").toString());
        assertThat(Files.readAllLines(Path.of(out + ".compute.guids"))).hasSize(4);
        assertThat(folder).isDirectoryNotContaining("glob:**/.weir-*");
    }

    @Test
    void oneEntryMendsTheDemand() throws IOException {
        JsonNode json =
                advise("--routes", crowded, "--demand", demand, "--json").json();

        assertThat(json.get("changedEntries").asInt()).isEqualTo(1);
        assertThat(json.at("/before/worstLoad").asDouble()).isEqualTo(2);
        assertThat(json.at("/after/jobSpeed").asDouble()).isEqualTo(1);
        assertThat(json.at("/before/jobs/0/stretch").asDouble()).isGreaterThan(1.5);
        assertThat(json.at("/after/jobs/0/stretch").asDouble()).isEqualTo(1);
        assertThat(advise("--routes", crowded, "--demand", demand).out())
                .containsPattern("\n +7 +2.00 +1.00")
                .contains("only through weir guard", "To go back");
    }

    @Test
    void theTablesAreWrittenEvenIfNothingChanges() throws IOException {
        JsonNode json = advise("--routes", crowded, "--demand", demand, "--max-changes", 0, "--json")
                .json();

        assertThat(json.get("changedEntries").asInt(-1)).isZero();
        assertThat(out).hasSameTextualContentAs(crowded);
    }

    @Test
    void theLastPairsTablesAreInForce() throws IOException {
        advise("--routes", crowded, "--demand", demand, "--json").json();
        Path mended = Files.move(out, folder.resolve("mended.lfts"));

        advise(
                        "--routes",
                        crowded,
                        "--counters",
                        idleSweeps("10"),
                        "--routes",
                        mended,
                        "--counters",
                        idleSweeps("11"),
                        "--json")
                .json();

        assertThat(out).hasSameTextualContentAs(mended);
    }

    @Test
    void routesOverAFailedSwitchAreMoved() throws IOException {
        Guid failed = fabric.guid("spine0");
        Topology left = new Topology(
                tree.nodes().stream()
                        .filter(node -> !node.guid().equals(failed))
                        .toList(),
                tree.cables().stream()
                        .filter(cable -> !cable.a().guid().equals(failed)
                                && !cable.b().guid().equals(failed))
                        .toList());
        cables = new RoutingFiles(folder, left).cables("left.txt");

        Invocation advise = advise("--routes", crowded);

        assertThat(advise.err()).contains("taken to have failed: " + failed);
        assertThat(Invocation.of("check", "--topology", cables, "--routes", out).status())
                .isZero();
    }

    @Test
    void unusableInputIsNamedAndNothingIsWritten() throws IOException {
        Files.writeString(demand, "source,destination,gbps,job\nhost0,larch9,200,7\n");

        assertRefused("larch9", "--demand", demand);
        assertRefused("weir advise remedies", "--routing-mode", "adaptive");
        assertRefused("weir advise remedies", "--routing-mode", "ecmp");
        assertRefused("weir advise remedies", "--routing-mode", "unknown");
        assertRefused("--max-changes", "--max-changes", -1);
        assertRefused("in pairs", "--routes", crowded, "--routes", crowded, "--counters", folder);
        assertRefused("--routes", "--counters", idleSweeps("10"));
        assertRefused("no roles", "--roles", cables);
        assertThat(out).doesNotExist();
    }

    @Test
    void aPlaceThatCannotBeWrittenIsRefusedBeforeAnythingIsRead() {
        cables = folder.resolve("absent.txt");
        out = folder.resolve("absent/new.lfts");
        assertRefused("its folder does not exist");
        out = folder;
        assertRefused("it is a folder");
        out = crowded;
        assertRefused("also an input", "--routes", crowded);
    }

    private Path idleSweeps(String hour) throws IOException {
        Path sweeps = Files.createDirectory(folder.resolve(hour));
        String counters = IntStream.range(0, tree.linkCount())
                .mapToObj(link -> """
                        # Port extended counters: Lid %d port %d (CapMask: 0x1200 CapMask2: 0x0000002)
                        PortXmitData:....................500
                        PortXmitWait:....................0
                        """.formatted(RoutingFiles.lid(tree.node(tree.source(link))), tree.portNumber(link)))
                .collect(Collectors.joining());
        Files.writeString(sweeps.resolve("20260301T" + hour + "0000Z.perfquery"), counters);
        Files.writeString(sweeps.resolve("20260301T" + hour + "0010Z.perfquery"), counters);
        return sweeps;
    }

    private void assertRefused(String cause, Object... more) {
        Invocation advise = advise(more);
        assertThat(advise.err()).contains(cause);
        assertThat(advise.status()).isEqualTo(2);
    }

    private Invocation advise(Object... more) {
        return Invocation.of(
                Stream.concat(Stream.of("advise", "routes", "--topology", cables, "--out", out), Stream.of(more))
                        .toArray());
    }
}
