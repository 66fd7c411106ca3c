package weir.analytics.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.jobs.Job;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;

class SearchTest {
    private static final List<Node> NODES = List.of(
            node("0x0002c90300a1b2c0", "MF0;leaf10:MQM8700/U1", "0x0002c90300a1b2c0", 7, 0),
            node("0x0002c90300a1b2d0", "leaf1", "0x0002c90300a1b2d0", 26, 0),
            node("0xb8cef60300112230", "gpu-7 mlx5_0", "0xb8cef60300112231", 512, 2),
            node("0xb8cef60300112240", "old-leaf1", "0xb8cef60300112241", 9, 0));
    private static final List<Job> JOBS = List.of(new Job("26", "train (big)", List.of()));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0x0002c90300a1b2c0",
                " 0X2C90300A1B2C0 ",
                "\"S-0002c90300a1b2c0\"",
                "0002:c903:00a1:b2c0",
                "00:02:c9:03:00:a1:b2:c0",
                "fe80:0000:0000:0000:0002:c903:00a1:b2c0",
                "fe80::2:c903:a1:b2c0",
                "a1b2c0"
            })
    void findsAGuidInEveryUsualSpelling(String guid) {
        assertThat(find(guid)).containsExactly("leaf10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0xb8cef60300112231", "512", "515", "0x0200", "LID 513", "MLX5_0 gpu-7"})
    void findsAnAdapterByPortGuidByAnyOfItsLidsAndByWords(String query) {
        assertThat(find(query)).containsExactly("gpu-7 mlx5_0");
    }

    @Test
    void ranksWholeNamesThenAddressesThenParts() {
        assertThat(find("Leaf1")).containsExactly("leaf1", "leaf10", "old-leaf1");
        assertThat(find("26")).containsExactly("train (big)", "leaf1");
        assertThat(find("7")).containsExactly("leaf10", "gpu-7 mlx5_0");
        assertThat(find("(big")).containsExactly("train (big)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "\"", "516", ".*", "0x", "99999999999999999999"})
    void findsNothingForWhatNamesNothing(String query) {
        assertThat(find(query)).isEmpty();
    }

    private static List<String> find(String query) {
        return new Search(query)
                .in(NODES, JOBS).stream()
                        .map(hit -> hit.node() != null
                                ? hit.node().displayName()
                                : Objects.requireNonNull(hit.job()).name())
                        .toList();
    }

    private static Node node(String guid, String name, String portGuid, int lid, int lmc) {
        Port port = new Port(1, Guid.parse(portGuid), new Lid(lid), lmc, null, 0);
        return new Node(Guid.parse(guid), NodeKind.ADAPTER, name, 1, null, List.of(port));
    }
}
