package weir.ingest.sysfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.management.Management;
import weir.fabric.management.SubnetManager;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

class SysfsSourceTest {
    private static Sweep sweep(Path root) throws SourceException {
        return new SysfsSource(root, Topology.EMPTY).sweep(new Slot(0, 10), () -> ReadTime.wall(5));
    }

    private static void write(Path root, String file, String value) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), value);
    }

    @Test
    void readsWhatItCanOfTheInfinibandPorts(@TempDir Path root) throws Exception {
        write(root, "irdma0/ports/1/link_layer", "Ethernet\n");
        write(root, "mlx5_0/node_guid", "f733:0000:0000:0c10\n");
        write(root, "mlx5_0/ports/1/link_layer", "Ethernet\n");
        write(root, "mlx5_0/ports/1/counters/port_xmit_data", "9\n");
        write(root, "mlx5_0/ports/2/link_layer", "InfiniBand\n");
        write(root, "mlx5_0/ports/2/counters/port_xmit_data", "825\n");
        write(root, "mlx5_0/ports/2/counters/port_rcv_data", "N/A (no PMA)\n");
        write(root, "mlx5_0/ports/2/hw_counters/local_ack_timeout_err", "3");
        Files.createDirectory(root.resolve("mlx5_0/ports/2/counters/VL15_dropped"));

        Sweep sweep = sweep(root);

        assertThat(sweep.readings().size()).isEqualTo(1);
        assertThat(sweep.readings().portId(0)).isEqualTo(new PortId(Guid.parse("f733000000000c10"), 2));
        assertThat(sweep.readings().registers())
                .containsExactly(Counter.XMIT_DATA.extended(), Counter.ACK_TIMEOUTS.extended());
        assertThat(sweep.readings().value(0, Counter.XMIT_DATA.extended())).isEqualTo(825);
        assertThat(sweep.problems()).containsExactly("mlx5_0 port 2 could not give counters/VL15_dropped.");
    }

    @Test
    void readsTheNotificationsOfAnEthernetPortThatTheCablesHave(@TempDir Path root) throws Exception {
        TestFabric fabric = TestFabric.tree(1, 2, 1);
        PortId cabled = fabric.port("host0 mlx5_0", 1);
        write(root, "mlx5_0/node_guid", cabled.guid().toString());
        for (String port : List.of("mlx5_0/ports/1/", "mlx5_0/ports/2/")) {
            write(root, port + "link_layer", "Ethernet\n");
            write(root, port + "hw_counters/rp_cnp_handled", "41\n");
        }

        Sweep sweep = new SysfsSource(root, fabric.topology()).sweep(new Slot(0, 10), () -> ReadTime.wall(5));

        assertThat(sweep.readings().size()).isOne();
        assertThat(sweep.readings().portId(0)).isEqualTo(cabled);
        assertThat(sweep.readings().value(0, Counter.NOTIFICATIONS_HANDLED.extended()))
                .isEqualTo(41);
    }

    @Test
    void namesTheMasterOnlyIfItsActivePortsAgree(@TempDir Path root) throws Exception {
        write(root, "mlx5_0/node_guid", "f733:0000:0000:0c10");
        for (String port : List.of("mlx5_0/ports/1/", "mlx5_0/ports/2/")) {
            write(root, port + "state", "4: ACTIVE\n");
            write(root, port + "sm_lid", "0x1a\n");
            write(root, port + "counters/port_xmit_data", "9\n");
        }
        assertThat(sweep(root).state().management().managers()).containsExactly(SubnetManager.namedAt(new Lid(26)));

        write(root, "mlx5_0/ports/2/sm_lid", "0x1\n");
        assertThat(sweep(root).state().management()).isEqualTo(Management.UNKNOWN);

        write(root, "mlx5_0/ports/1/state", "1: DOWN\n");
        assertThat(sweep(root).state().management().managers()).containsExactly(SubnetManager.namedAt(new Lid(1)));
    }

    @Test
    void saysWhyThereIsNothingToRead(@TempDir Path root) {
        assertThatThrownBy(() -> sweep(root.resolve("gone")))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining("does not exist");
        assertThatThrownBy(() -> sweep(root))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining("No InfiniBand port");
    }

    @Test
    void tellsOfDevicesWithoutAGuidOfTheirOwnAndOfALinkThatIsNotActive(@TempDir Path root) throws Exception {
        List<String> guids = List.of("0000:0000:0000:0000", "f733:0000:0000:0c10", "f733:0000:0000:0c10");
        for (int device = 0; device < guids.size(); device++) {
            write(root, "mlx5_" + device + "/node_guid", guids.get(device));
            write(root, "mlx5_" + device + "/ports/1/state", "3: ARMED");
            write(root, "mlx5_" + device + "/ports/1/counters/port_xmit_data", "5" + device);
        }

        Sweep sweep = sweep(root);

        assertThat(sweep.readings().size()).isOne();
        assertThat(sweep.readings().value(0, Counter.XMIT_DATA.extended())).isEqualTo(51);
        assertThat(String.join(" ", sweep.problems()))
                .contains("virtual function", "mlx5_1 port 1 is in the state Armed", "same node GUID");
    }
}
