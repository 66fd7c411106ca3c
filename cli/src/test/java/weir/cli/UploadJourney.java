package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.cli.LimitsJourney.assertProblem;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import weir.formats.dump.Dumps;

/** Uploads and simulations on a server with a heap of 1 GiB, and what a restart leaves of them. */
final class UploadJourney {
    private static final String EDGES = """
            # rate: 100
            h1 1 leaf1 1
            h2 1 leaf1 2
            h3 1 leaf2 1
            h4 1 leaf2 2
            leaf1 3 spine1 1
            leaf1 4 spine2 1
            leaf2 3 spine1 2
            leaf2 4 spine2 2
            h5 1 leaf3 1
            leaf3 3 spine1 3
            leaf3 4 spine2 3
            """;
    private static final String SWEEPS = "time_s,node,port,bytes\n0,h1,1,0\n10,h1,1,1e9\n";
    private static final String SMALL = "'network': 'flatfly:4,2', ";

    private final Map<String, JsonNode> results = new LinkedHashMap<>();
    private String cutOff = "";

    void whatExpandsIsRefused(Server weir) throws Exception {
        String jobs = IntStream.range(0, 299)
                .mapToObj(job -> job + "|RUNNING|n[1-65000]\n")
                .collect(Collectors.joining("", "JobID|State|NodeList\n", ""));
        assertProblem(upload(weir, "big", zip("edges", EDGES, "stats", SWEEPS, "jobs", jobs)), 413, "memory");

        ByteArrayOutputStream mebibyte = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(mebibyte)) {
            out.write("# nothing here\r\n".repeat(1 << 16).getBytes(StandardCharsets.UTF_8));
        }
        ByteArrayOutputStream comments = new ByteArrayOutputStream();
        for (int copy = 0; copy < 2100; copy++) {
            mebibyte.writeTo(comments);
        }
        assertProblem(upload(weir, "big", comments.toByteArray()), 413, "unpacked bytes");

        String years = IntStream.range(0, 2000)
                .mapToObj(day -> day * 86_400 + ",h1,1," + day + "\n")
                .collect(Collectors.joining("", "time_s,node,port,bytes\n", ""));
        assertProblem(upload(weir, "big", zip("edges", EDGES, "stats", years)), 413, "Send a shorter time");
        assertThat(weir.get("/api/v1/replays/big").statusCode()).isEqualTo(404);
    }

    void uploadsSheets(Server weir) throws Exception {
        String demand = "source,destination,gbps,job\nash,%s,80,41\n";
        String hostMap = "guid,host\n%s,ash\n"
                .formatted(Dumps.readText("edges", EDGES).topology().nodes().stream()
                        .filter(node -> node.name().equals("h1"))
                        .findFirst()
                        .orElseThrow()
                        .guid());
        assertProblem(
                upload(weir, "sheets", zip("edges", EDGES, "map", hostMap, "demand", demand.formatted("elm"))),
                400,
                "elm");
        byte[] all = zip(
                "edges",
                EDGES,
                "stats",
                SWEEPS,
                "map",
                hostMap,
                "demand",
                demand.formatted("h3"),
                "roles",
                "pattern,role\nh4,storage\n*,gpu\n",
                "plan",
                "a name,a port,b name,b port\nleaf1,9,spine1,9\n");
        // An edge list has no LIDs, and so gets no tables.
        String across = "source,destination,gbps\nbirch0 mlx5_0,birch1 mlx5_1,10\n";
        byte[] routed = zip("cables", ImportJourney.cables(), "demand", across);
        assertThat(upload(weir, "routed", routed).statusCode()).isEqualTo(200);
        weir.awaitJson("/api/v1/replays/routed", replay -> replay.get("sweeps").asInt() == 1);
        assertThat(upload(weir, "sheets", all).statusCode()).isEqualTo(200);
        weir.awaitJson(
                "/api/v1/replays/sheets", replay -> replay.get("state").asText().equals("done"));
    }

    void findsThatTheSheetsApply(Server weir) throws Exception {
        String fabric = "/api/v1/fabrics/sheets";
        assertThat(weir.json(fabric + "/roles").findValuesAsText("pattern")).containsExactly("h4", "*");
        assertThat(weir.json(fabric + "/diagnosis").get("faults").findValuesAsText("kind"))
                .contains("planUnmatched");
        String spine = weir.json(fabric + "/search?q=spine1").findValue("guid").asText();
        assertThat(weir.json(fabric + "/what-if?guid=" + spine)
                        .at("/prediction/after/speedByJob/41")
                        .asDouble())
                .isEqualTo(1);
        String search = ask(weir, "ugal-advice", "'fabric': 'sheets'");
        JsonNode cancelled =
                WeirProcess.JSON.readTree(weir.post(search + "/cancel", "").body());
        assertThat(cancelled.get("basis").asText()).isEqualTo("givenDemand");
        assertThat(cancelled.get("load").asDouble()).isEqualTo(0.8);
        String advice = "/api/v1/fabrics/routed/advice";
        assertThat(weir.post(advice, "{}").statusCode()).isEqualTo(202);
        JsonNode ended = weir.awaitJson(
                advice + "/1", json -> !json.at("/status/state").asText().equals("running"));
        assertThat(ended.at("/advice/basis").asText()).as(ended.toString()).isEqualTo("givenDemand");
    }

    void simulates(Server weir) throws Exception {
        String sweep = "'routings': ['min'], 'traffic': 'uniform', 'loads': '0.2', 'warmUp': 100, 'cycles': ";
        for (String path : List.of(
                ask(weir, "simulations", SMALL + sweep + 200),
                ask(weir, "message-runs", SMALL + "'sizes': [64]"),
                ask(
                        weir,
                        "ugal-advice",
                        "'network': 'flatfly:3,1', 'traffic': 'uniform', 'load': 0.1, 'effort': 'quick'"))) {
            JsonNode done = weir.awaitJson(path, json -> json.get("task").hasNonNull("ended"));
            assertThat(done.at("/task/state").asText()).isEqualTo("done");
            assertThat(WeirProcess.JSON.readTree(weir.post(path + "/cancel", "").body()))
                    .as("a late Cancel")
                    .isEqualTo(done);
            results.put(path, done);
        }
        cutOff = ask(weir, "simulations", "'network': 'torus:16x16', " + sweep + 10_000_000);
    }

    void findsTheSimulationsAfterARestart(Server weir) throws Exception {
        for (Map.Entry<String, JsonNode> before : results.entrySet()) {
            assertThat(weir.json(before.getKey())).isEqualTo(before.getValue());
        }
        assertThat(weir.json("/api/v1/simulations").findValuesAsText("state")).containsExactly("interrupted", "done");
        assertThat(weir.json(cutOff).at("/task/problem").asText()).contains("Weir stopped");
        String sweep = results.keySet().iterator().next();
        assertThat(weir.get(sweep + "/curves.csv").body().lines()).hasSize(2);
        assertThat(weir.post(sweep + "/replay", "{\"load\": 0.2}").statusCode()).isEqualTo(202);
        assertThat(weir.delete(sweep).statusCode()).isEqualTo(200);
        assertThat(weir.get(sweep).statusCode()).isEqualTo(404);
    }

    private static String ask(Server weir, String collection, String fields) throws Exception {
        HttpResponse<String> answer = weir.post("/api/v1/" + collection, "{" + fields.replace('\'', '"') + "}");
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(202);
        return "/api/v1/" + collection + "/"
                + WeirProcess.JSON.readTree(answer.body()).at("/task/id").asText();
    }

    private static HttpResponse<String> upload(Server weir, String fabric, byte[] body) throws Exception {
        return ReplayIT.send(weir, "POST", "/api/v1/uploads?fabric=" + fabric, body);
    }

    private static byte[] zip(String... namesAndTexts) throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            for (int at = 0; at < namesAndTexts.length; at += 2) {
                zip.putNextEntry(new ZipEntry(namesAndTexts[at]));
                zip.write(namesAndTexts[at + 1].getBytes(StandardCharsets.UTF_8));
            }
        }
        return archive.toByteArray();
    }
}
