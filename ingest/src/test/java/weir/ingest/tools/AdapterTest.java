package weir.ingest.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdapterTest {
    private static final String ACTIVE = "4: ACTIVE";
    private static final String DOWN = "1: DOWN";
    private static final String PHYSICAL = "0xa751e848";
    private static final String WITHOUT_SMI = "0xa751ec48";

    @TempDir
    Path folder;

    @Test
    void keepsTheFirstActivePortWhenOthersComeAndGo() throws IOException {
        port("mlx5_0", 1, 1, DOWN, PHYSICAL);
        port("mlx5_1", 1, 2, DOWN, PHYSICAL);
        Adapter adapter = adapter("", 0);
        assertThat(adapter.options(Tool.SMPQUERY)).containsExactly("-C", "mlx5_0", "-P", "1");

        port("mlx5_1", 1, 2, ACTIVE, PHYSICAL);
        assertThat(adapter.options(Tool.SMPQUERY)).containsExactly("-C", "mlx5_1", "-P", "1");

        port("mlx5_0", 1, 1, ACTIVE, PHYSICAL);
        port("mlx5_1", 1, 2, DOWN, PHYSICAL);
        assertThat(adapter.options(Tool.PERFQUERY)).containsExactly("-C", "mlx5_1", "-P", "1");
    }

    @Test
    void passesOverEthernetPortsAndVirtualFunctions() throws IOException {
        Files.writeString(port("mlx5_0", 1, 1, ACTIVE, PHYSICAL).resolve("link_layer"), "Ethernet\n");
        port("mlx5_1", 1, 2, ACTIVE, WITHOUT_SMI);
        port("mlx5_2", 1, 3, DOWN, PHYSICAL);
        port("mlx5_2", 2, 4, ACTIVE, PHYSICAL);
        LocalPort physical = new LocalPort("mlx5_2", 2);
        assertThat(adapter("", 0).ports()).isEqualTo(new Adapter.Ports(physical, physical));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "mlx5_4", "smi2"})
    void pairsTheDevicesOfAMultiPlaneAdapter(String name) throws IOException {
        port("mlx5_3", 1, 6, DOWN, WITHOUT_SMI);
        port("smi1", 1, 6, DOWN, PHYSICAL);
        port("mlx5_4", 1, 7, ACTIVE, WITHOUT_SMI);
        for (int plane = 1; plane <= 4; plane++) {
            port("smi2", plane, 7, plane == 1 ? DOWN : ACTIVE, PHYSICAL);
        }
        Adapter adapter = adapter(name, 0);
        assertThat(adapter.options(Tool.IBNETDISCOVER)).containsExactly("-C", "smi2", "-P", "2");
        assertThat(adapter.options(Tool.PERFQUERY)).containsExactly("-C", "mlx5_4", "-P", "1");
    }

    @Test
    void takesTheToolsOwnDefaultUnlessAnAdapterIsNamed() throws IOException {
        port("mlx5_0", 1, 1, ACTIVE, PHYSICAL);
        port("mlx5_1", 1, 2, ACTIVE, PHYSICAL);
        port("mlx5_1", 2, 3, ACTIVE, PHYSICAL);
        Files.writeString(folder.resolve("ibdiag.conf"), "#CA=mlx5_0\nCA=mlx5_1\nPort=2\n");
        assertThat(adapter("", 0).ports().gsi()).isEqualTo(new LocalPort("mlx5_1", 2));
        assertThat(adapter("mlx5_0", 0).ports().gsi()).isEqualTo(new LocalPort("mlx5_0", 1));
    }

    @Test
    void passesOnWhatSysfsDoesNotShow() {
        assertThat(adapter("", 0).options(Tool.SMPQUERY)).isEmpty();
        assertThat(adapter("ibsim0", 0).options(Tool.SMPQUERY)).containsExactly("-C", "ibsim0");
    }

    @ParameterizedTest
    @CsvSource({"0xffff 0x8002, 0", "0x8002 0x7fff 0x0000 0xffff, 3", "0x8002 0x0000 0x7fff, 2", "0x8002 0x0003, 0"})
    void findsTheDefaultPartition(String table, int index) throws IOException {
        Path pkeys =
                Files.createDirectory(port("mlx5_0", 1, 1, ACTIVE, PHYSICAL).resolve("pkeys"));
        int at = 0;
        for (String key : table.split(" ", -1)) {
            Files.writeString(pkeys.resolve(Integer.toString(at++)), key + "\n");
        }
        Adapter adapter = adapter("", 0);
        assertThat(adapter.partitionIndex(adapter.ports().gsi())).isEqualTo(index);
    }

    private Adapter adapter(String name, int port) {
        return Adapter.of(name, port, folder.resolve("sys"), folder.resolve("ibdiag.conf"));
    }

    private Path port(String device, int number, int guid, String state, String capabilities) throws IOException {
        Path port = folder.resolve("sys/" + device + "/ports/" + number);
        Files.createDirectories(port.resolve("gids"));
        Files.writeString(port.resolve("gids/0"), "fe80:0000:0000:0000:7e57:0000:0000:%04x\n".formatted(guid));
        Files.writeString(port.resolve("state"), state + "\n");
        Files.writeString(port.resolve("cap_mask"), capabilities + "\n");
        Files.writeString(port.resolve("link_layer"), "InfiniBand\n");
        return port;
    }
}
