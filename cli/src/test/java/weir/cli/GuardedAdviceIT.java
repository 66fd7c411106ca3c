package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTables;
import weir.formats.dump.Dumps;
import weir.ingest.tools.StandIns;
import weir.ingest.tools.Tool;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.Workload;

/** The whole way of advice on an emulated fabric: mad, the server, an approval, the guard and the real OpenSM. */
class GuardedAdviceIT {
    private static final String FABRIC = "/api/v1/fabrics/hall";
    private static final String ADVICE = FABRIC + "/advice/1";

    /** OpenSM sends the first host of every leaf over the same spine, so these three collide. */
    private static final List<Workload> JOBS = List.of(
            Workload.ring("1", List.of("host1", "host4")).at(180),
            Workload.ring("2", List.of("host2", "host8")).at(180),
            Workload.ring("3", List.of("host3", "host12")).at(180));

    @Test
    void approvedAdviceIsLoadedMeasuredKeptWithoutTheServerAndTakenBack(@TempDir Path folder) throws Exception {
        TestFabric tree = TestFabric.tree(4, 4, 4);
        try (LiveSubnet subnet = new LiveSubnet(
                        folder,
                        tree.topology(),
                        tree.guid("host0 mlx5_0"),
                        "-R",
                        "file,minhop",
                        "-U",
                        folder.resolve("lfts"));
                EmulatedTraffic traffic = new EmulatedTraffic(subnet.ibsim, jobsOn(tree, subnet.ibsim.tables()))) {
            ForwardingTables engine = subnet.ibsim.tables();
            ForwardingTables advised;
            WeirProcess guard;
            int port = Server.freePort();
            try (Server weir = serve(subnet, port)) {
                weir.awaitJson(
                        FABRIC + "/diagnosis",
                        json -> json.get("bottlenecks").size() > 0
                                && json.get("jobs").size() == 3
                                && Duration.between(
                                                        Instant.parse(json.get("start")
                                                                .asText()),
                                                        Instant.parse(
                                                                json.get("end").asText()))
                                                .toSeconds()
                                        >= 8);
                assertThat(weir.post(FABRIC + "/advice", "{}", "Content-Type", "application/json")
                                .statusCode())
                        .isEqualTo(202);
                JsonNode offered = weir.awaitJson(
                        ADVICE, json -> !json.at("/status/state").asText().equals("running"));
                assertThat(offered.at("/status/state").asText())
                        .as(offered.toString())
                        .isEqualTo("offered");
                advised = Dumps.readText("advice", weir.get(ADVICE + "/tables").body())
                        .tables();
                assertThat(weir.post(ADVICE + "/apply", "").statusCode())
                        .as("without a guard")
                        .isEqualTo(409);

                guard = subnet.start("exec weir guard --fabric hall --url " + weir.url(""));
                weir.awaitJson(ADVICE, json -> json.get("applicable").asBoolean());
                assertThat(subnet.ibsim.tables()).isEqualTo(engine);
                assertThat(weir.post(ADVICE + "/apply", "").statusCode()).isEqualTo(202);
                LiveSubnet.awaitSaying(guard, "holding (advice 1)");
                assertThat(subnet.ibsim.tables()).isEqualTo(advised);

                JsonNode measured = weir.awaitJson(
                                ADVICE, json -> json.at("/status/measured").isObject())
                        .at("/status/measured");
                assertThat(measured.at("/before/stretch").asDouble()).isGreaterThan(1.25);
                assertThat(measured.at("/after/stretch").asDouble()).isBetween(1.0, 1.1);
                assertThat(measured.at("/after/sentGbps").asDouble())
                        .isGreaterThan(1.2 * measured.at("/before/sentGbps").asDouble());
            }

            PortId uplink = tree.port("leaf0", 6);
            subnet.ibsim.unlink(uplink);
            LiveSubnet.awaitSaying(guard, "repaired (advice 1)");
            assertThat(subnet.safety().isSafe()).isTrue();

            try (Server weir = serve(subnet, port)) {
                weir.awaitJson(FABRIC + "/guards", json -> json.toString().contains("repaired"));
                assertThat(weir.json(ADVICE).at("/status/state").asText()).isEqualTo("applied");
                subnet.ibsim.relink(uplink);
                subnet.awaitHeld(advised);

                assertThat(weir.post(ADVICE + "/take-back", "").statusCode()).isEqualTo(202);
                subnet.awaitHeld(engine);
                weir.awaitJson(ADVICE, json -> json.at("/status/state").asText().equals("replaced"));
                assertThat(subnet.openSm().isAlive()).isTrue();
            }
        }
    }

    private static FlowModel jobsOn(TestFabric tree, ForwardingTables tables) {
        FlowModel model = FlowModel.withTables(tree.topology(), tables, 1);
        JOBS.forEach(model::start);
        return model;
    }

    private static Server serve(LiveSubnet subnet, int port) throws Exception {
        StandIns slurm = new StandIns(Files.createDirectories(subnet.folder.resolve("slurm")));
        slurm.put(Tool.SINFO, "echo 'allocated|host[0-15]'");
        slurm.put(Tool.SQUEUE, """
                for word; do mark=${word##*Name:}; done
                for job in 1:host[1,4] 2:host[2,8] 3:host[3,12]; do
                  echo "${job%:*}|${job%:*}|RUNNING|ann|(null)|1|${job#*:}|cpu=2|N/A|pair$mark"
                done
                """);
        Map<String, String> environment =
                new HashMap<>(slurm.settings(subnet.ibsim.environment()).environment());
        Path data = subnet.folder.resolve("data");
        String options = "serve --source mad --fabric hall --interval 1s --routing-mode static --slurm on --wait-bytes "
                + EmulatedTraffic.WAIT_BYTES + " --port " + port;
        environment.put("WEIR_DATA", data.toString());
        return Server.whenReady(new WeirProcess(subnet.folder, environment, (Object[]) options.split(" ")), port, data);
    }
}
