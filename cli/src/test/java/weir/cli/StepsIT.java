package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTables;
import weir.formats.dump.Dumps;

/**
 * Every printed step, against the real OpenSM. Absolute paths are moved into a temporary folder, and this test stands
 * in for systemd. Only UFM's paths are tried: its own subnet manager is not to be had.
 */
class StepsIT {
    @TempDir
    Path root;

    private LiveSubnet subnet;
    private Path conf;
    private String service;
    private WeirProcess guard;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            etc/opensm/opensm.conf                | opensm         | routing_engine (null)
            opt/ufm/files/conf/opensm/opensm.conf | ufm-enterprise | routing_engine updn,minhop;use_ucast_cache TRUE
            """)
    void applyingGoingBackAndTheCautiousWay(String settingsFile, String unit, String settings) throws Exception {
        TestFabric tree = TestFabric.tree(2, 4, 3).addHost("store0", "spine1");
        service = unit;
        conf = root.resolve(settingsFile);
        Files.createDirectories(conf.getParent());
        Files.writeString(conf, settings.replace(';', '\n'));
        try (LiveSubnet live = new LiveSubnet(root, tree.topology(), tree.guid("host0 mlx5_0"), "-F", conf)) {
            subnet = live;
            ForwardingTables engine = subnet.ibsim.tables();
            subnet.save("cables", "ibnetdiscover");
            JsonNode steps = subnet.run("weir advise routes --topology cables --out \"Ann's.lfts\" --json")
                    .json()
                    .get("steps");
            ForwardingTables advised =
                    Dumps.read(List.of(root.resolve("Ann's.lfts"))).tables();
            assertThat(advised).isNotEqualTo(engine);

            follow(steps.get("apply"));
            assertThat(subnet.ibsim.tables()).isEqualTo(advised);

            follow(steps.get("back"));
            assertThat(conf).hasContent(settings.replace(';', '\n'));
            assertThat(subnet.ibsim.tables()).isEqualTo(engine);

            follow(steps.get("cautious"));
            assertThat(subnet.ibsim.tables()).isNotEqualTo(engine);
            subnet.ibsim.unlink(tree.port("leaf2", 4));
            subnet.awaitJoined();
        }
    }

    private void follow(JsonNode steps) throws Exception {
        String variables = "";
        assertThat(steps).isNotEmpty();
        for (JsonNode step : steps) {
            assertThat(step.get("command").isTextual()).as(step.toString()).isTrue();
            String command = step.get("command").asText().replaceAll("(?<![\\w/.])/(etc|opt|var)/", root + "/$1/");
            if (command.startsWith("conf=")) {
                variables = command + "; ";
            } else if (command.startsWith("weir guard")) {
                guard = subnet.start("exec " + command);
                LiveSubnet.awaitSaying(guard, "holding:");
            } else if (command.equals("systemctl stop weir-guard")) {
                guard.signal("TERM");
            } else if (command.startsWith("systemctl")) {
                assertThat(subnet.run(variables + "echo " + command).out().strip())
                        .isEqualTo("systemctl restart " + service);
                subnet.restartOpenSm("-F", conf);
            } else {
                subnet.run(variables + command);
            }
        }
    }
}
