package weir.fabric.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.NodeNames;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

class PlannedPortsTest {
    private static final Topology TOPOLOGY = new Topology(
            List.of(
                    new Node(
                            new Guid(1),
                            NodeKind.SWITCH,
                            "MF0;row3:MQM9700/U1",
                            64,
                            null,
                            List.of(new Port(6, null, null, 0, "1/3/2", 0))),
                    new Node(new Guid(7), NodeKind.SWITCH, "MF0;core:MCS8500/L03/U1", 40, null, List.of()),
                    new Node(new Guid(8), NodeKind.SWITCH, "MF0;core:MCS8500/L03/U2", 40, null, List.of()),
                    new Node(new Guid(2), NodeKind.ADAPTER, "ash mlx5_0", 1, null, List.of()),
                    new Node(new Guid(3), NodeKind.ADAPTER, "ash mlx5_3", 1, null, List.of()),
                    new Node(
                            new Guid(4),
                            NodeKind.ADAPTER,
                            "elm mlx4_0",
                            2,
                            null,
                            List.of(Port.addressed(2, new Guid(6), new Lid(1))))),
            List.of());

    private static PlannedPorts.Match resolve(String node, String port) {
        return new PlannedPorts(TOPOLOGY, new Hosts(TOPOLOGY, HostRule.DEFAULT))
                .resolve(new PlannedEnd(node, NodeNames.asGuid(node).orElse(null), port, ""));
    }

    @ParameterizedTest
    @CsvSource({
        "row3,17,1,17",
        "ROW3,1/3/2,1,6",
        "row3,3/2,1,6",
        "0x1,sw3p2,1,6",
        "ash,1,2,1",
        "ash,4,3,1",
        "ash,ash mlx5_3,3,1",
        "CORE,Blade 3_Port 2/11,8,11",
        "ash,mlx5_3,3,1",
        "ash mlx5_3,'',3,1",
        "elm,2,4,2",
        "elm,mlx4_0/2,4,2",
        "0x6,'',4,2"
    })
    void finds(String node, String port, long guid, int number) {
        assertThat(resolve(node, port)).isEqualTo(new PlannedPorts.Found(new PortId(new Guid(guid), number)));
    }

    @ParameterizedTest
    @CsvSource({
        "row3,65,'65'",
        "row3,1/4/1,1/4/1",
        "ash,2,2 adapters",
        "elm,'',several ports",
        "oak,1,oak",
        "core,Blade 4_Port 2/11,no single chip",
        "0x9,1,GUID"
    })
    void saysWhyNot(String node, String port, String reason) {
        assertThat(resolve(node, port))
                .isInstanceOfSatisfying(
                        PlannedPorts.NotFound.class,
                        match -> assertThat(match.reason()).contains(reason));
    }
}
