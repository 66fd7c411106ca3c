package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.cli.output.ExitStatus;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.dump.Dumps;
import weir.formats.trace.TraceHeader;
import weir.formats.trace.TraceWriter;

/** Traces with slots of 50 ns from time 0, through the built program and out again. */
class ReplayIT {
    private static final String FABRICS = "/api/v1/fabrics";
    private static final int SWEEPS = 150;
    /** 74 slots at 0.32 and 75 at 0.96. */
    private static final double MEAN_UTILIZATION = 0.6421;

    private static final String MIDDLE = "?from=1970-01-01T00:00:00.000001050Z&to=1970-01-01T00:00:00.000005050Z";
    private static final String HISTORY = "/links/0x0b33000000000020/1/history";

    @TempDir
    Path folder;

    @Test
    void aTraceBecomesAFabricThatLeavesAsATraceAndOutlivesARestart() throws Exception {
        AtomicInteger alerts = new AtomicInteger();
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            alerts.incrementAndGet();
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        receiver.start();
        Path trace = writeTrace();
        JsonNode history;
        UploadJourney uploads = new UploadJourney();
        try (Server weir = Server.start(
                folder,
                Map.of("WEIR_JAVA_OPTIONS", "-Xmx1g"),
                "--webhook",
                "http://127.0.0.1:" + receiver.getAddress().getPort())) {
            playsAtItsOwnTimes(weir, trace);
            history = weir.json(FABRICS + "/replay-run" + HISTORY);
            exportsTheSameFigures(weir);
            playsACutTraceAsFarAsItIsWhole(weir, trace);
            cancelsAndDeletes(weir, trace);
            refusesWithTheCause(weir, trace);
            playsAndComparesOtherSimulatorsRuns(weir);
            playsAFolderOfPerfquerySweeps(weir);
            givesADumpOneRoutingModeEverywhere(weir);
            changesOneFabricsSettings(weir);
            keepsASimulationsExactImpacts(weir);
            uploads.whatExpandsIsRefused(weir);
            uploads.uploadsSheets(weir);
            uploads.simulates(weir);
            assertThat(alerts).hasValue(0);
            weir.process().signal("TERM");
            weir.process().exitStatus();
        } finally {
            receiver.stop(0);
        }
        try (Server weir = Server.start(folder, Map.of())) {
            assertThat(weir.json(FABRICS + "/replay-run" + HISTORY)).isEqualTo(history);
            assertThat(weir.json("/api/v1/replays/replay-run").get("state").asText())
                    .isEqualTo("done");
            weir.awaitJson(
                    FABRICS + "/replay-run/hot-links",
                    links -> links.at("/0/utilization").asDouble() == MEAN_UTILIZATION);
            assertThat(weir.json(FABRICS).findValuesAsText("id"))
                    .contains("replay-run")
                    .doesNotContain("slow");
            assertThat(weir.json(FABRICS + "/grouped/diagnosis").get("faults").findValuesAsText("kind"))
                    .as("its own plan outlives a restart")
                    .contains("degraded");
            uploads.findsThatTheSheetsApply(weir);
            uploads.findsTheSimulationsAfterARestart(weir);
            HttpResponse<String> search = weir.post(
                    "/api/v1/ugal-advice", "{\"fabric\": \"replay-groups\"}", "Content-Type", "application/json");
            JsonNode begun = WeirProcess.JSON.readTree(search.body());
            assertThat(begun.path("basis").asText()).as(search.body()).isEqualTo("recordedRun");
            weir.delete("/api/v1/ugal-advice/" + begun.at("/task/id").asText());
            ImportJourney.follow(weir);
        }
    }

    private void playsAtItsOwnTimes(Server weir, Path trace) throws Exception {
        JsonNode played = replay(weir, trace).json();
        assertThat(played.get("fabric").asText()).isEqualTo("replay-run");
        assertThat(played.get("sweeps").asInt()).isEqualTo(SWEEPS);
        assertThat(played.get("ending").isNull()).isTrue();
        JsonNode listed = weir.json(FABRICS).get(0);
        assertThat(listed.at("/replay/firstSweep").asText()).isEqualTo("1970-01-01T00:00:00Z");
        assertThat(listed.get("lastSweep").asText()).isEqualTo("1970-01-01T00:00:00.000007450Z");

        String fabric = FABRICS + "/replay-run";
        assertThat(weir.json(fabric + "/hot-links").at("/0/utilization").asDouble())
                .isEqualTo(MEAN_UTILIZATION);
        assertThat(weir.json(fabric + "/frame").get("utilization"))
                .anyMatch(share -> share.asDouble() == MEAN_UTILIZATION);
        JsonNode points = weir.json(fabric + HISTORY + MIDDLE).get("points");
        assertThat(points).hasSize(80);
        assertThat(points.at("/0/end").asText()).isEqualTo("1970-01-01T00:00:00.000001100Z");
        assertThat(points.at("/0/utilization").asDouble()).isEqualTo(0.32);
        assertThat(weir.json(fabric + "/diagnosis" + MIDDLE).get("faults").findValuesAsText("kind"))
                .contains("symbolErrors");
        assertThat(weir.json(fabric + "/impacts").toString()).contains("0x0b33000000000010");
        assertThat(weir.json(fabric + "/capacity").get("resolutionSeconds").asDouble())
                .isEqualTo(5e-8);
        assertThat(weir.json(fabric + "/incidents").findValuesAsText("kind")).contains("symbolErrors");
        assertThat(weir.get("/metrics").body()).contains("replay=\"true\"").doesNotContain("weir_sweep_age_seconds{");
    }

    private void exportsTheSameFigures(Server weir) throws Exception {
        Path out = folder.resolve("part.trace.gz");
        JsonNode saved = Invocation.of(
                        "export",
                        "--fabric",
                        "replay-run",
                        "--from",
                        "1970-01-01T00:00:00.000001050Z",
                        "--to",
                        "1970-01-01T00:00:00.000005050Z",
                        "--out",
                        out,
                        "--url",
                        weir.url(""),
                        "--json")
                .json();
        assertThat(saved.get("sweeps").asInt()).isEqualTo(81);
        replay(weir, out, "--fabric", "part").json();
        for (String route : List.of(HISTORY, "/hot-links", "/capacity")) {
            assertThat(weir.json(FABRICS + "/part" + route + MIDDLE))
                    .isEqualTo(weir.json(FABRICS + "/replay-run" + route + MIDDLE));
        }
    }

    private void playsACutTraceAsFarAsItIsWhole(Server weir, Path trace) throws Exception {
        byte[] whole = Files.readAllBytes(trace);
        Path cut = Files.write(
                Files.createDirectory(folder.resolve("cut")).resolve("run.trace"),
                Arrays.copyOf(whole, whole.length / 2));
        Invocation run = replay(weir, cut);
        int sweeps = run.json().get("sweeps").asInt();
        assertThat(run.json().get("fabric").asText()).isEqualTo("replay-run-2");
        assertThat(sweeps).isBetween(SWEEPS / 3, SWEEPS / 2);
        assertThat(run.err()).contains("The trace ends at byte", "after sweep " + sweeps);
        assertThat(weir.json(FABRICS + "/replay-run-2" + HISTORY).get("points")).hasSize(sweeps - 1);
    }

    private void cancelsAndDeletes(Server weir, Path trace) throws Exception {
        HttpResponse<String> begun =
                send(weir, "POST", "/api/v1/uploads?fabric=slow&speed=1e-7", Files.readAllBytes(trace));
        assertThat(begun.statusCode()).as(begun.body()).isEqualTo(202);
        weir.awaitJson("/api/v1/replays/slow", replay -> replay.get("sweeps").asInt() >= 3);
        JsonNode cancelled = WeirProcess.JSON.readTree(
                weir.post("/api/v1/replays/slow/cancel", "").body());
        assertThat(cancelled.get("state").asText()).isEqualTo("cancelled");
        assertThat(cancelled.get("sweeps").asInt()).isLessThan(SWEEPS);

        delete(weir, "slow");
        replay(weir, trace, "--fabric", "slow").json();
        assertThat(weir.json(FABRICS + "/slow" + HISTORY))
                .as("its id is free again")
                .isEqualTo(weir.json(FABRICS + "/replay-run" + HISTORY));
        delete(weir, "slow");
    }

    private void refusesWithTheCause(Server weir, Path trace) throws Exception {
        Path never = folder.resolve("never.trace");
        Map.of(
                        "already", replay(weir, trace, "--fabric", "part"),
                        "not a speed", replay(weir, trace, "--speed", "0"),
                        "nothing to play",
                                replay(weir, Files.writeString(folder.resolve("cables"), FileCommandsTest.CABLES)),
                        "no sweep",
                                Invocation.of(
                                        "export",
                                        "--fabric",
                                        "part",
                                        "--from",
                                        "2001-01-01T00:00:00Z",
                                        "--out",
                                        never,
                                        "--url",
                                        weir.url("")))
                .forEach((cause, run) -> {
                    assertThat(run.err()).contains(cause);
                    assertThat(run.status()).isEqualTo(ExitStatus.UNUSABLE);
                });
        assertThat(never).doesNotExist();
    }

    /** Three hours, which is more than any default period, of a link that can carry 36 TB in one. */
    private void playsAndComparesOtherSimulatorsRuns(Server weir) throws Exception {
        String edges = "# rate: 80\nh0 0 s0 0\nh1 0 s0 1\n";
        String rows = "time_s,node,port,bytes,stall\n3600,s0,1,%s,360\n7200,s0,1,9e12,360\n10800,s0,1,9e12,360\n";
        Path run = Files.createDirectory(folder.resolve("minimal"));
        Files.writeString(run.resolve("edges.txt"), edges);
        Files.writeString(run.resolve("stats.csv"), rows.formatted("36e12"));
        assertThat(replay(weir, run).json().get("sweeps").asInt()).isEqualTo(4);

        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            zip.putNextEntry(new ZipEntry("stats.csv"));
            zip.write(rows.formatted("9e12").getBytes(StandardCharsets.UTF_8));
            zip.putNextEntry(new ZipEntry("edges.txt"));
            zip.write(edges.getBytes(StandardCharsets.UTF_8));
        }
        HttpResponse<String> upload = send(weir, "POST", "/api/v1/uploads?fabric=zipped", archive.toByteArray());
        assertThat(upload.statusCode()).as(upload.body()).isEqualTo(200);
        weir.awaitJson(
                "/api/v1/replays/zipped", replay -> replay.get("state").asText().equals("done"));

        JsonNode hottest = weir.json(FABRICS + "/replay-minimal/hot-links").get(0);
        assertThat(hottest.get("utilization").asDouble()).isEqualTo(0.5);
        assertThat(hottest.get("stall").asDouble()).isEqualTo(0.1);
        JsonNode comparison = weir.json("/api/v1/comparison?a=replay-minimal&b=zipped");
        assertThat(comparison.at("/a/seconds").asDouble()).isEqualTo(10800);
        assertThat(comparison.at("/b/provenance").asText()).isEqualTo("simulated");
        assertThat(comparison.at("/differences/0/utilizationChange").asDouble()).isEqualTo(-0.25);
        assertThat(weir.get("/api/v1/comparison?a=zipped").statusCode()).isEqualTo(400);
        assertThat(weir.get("/api/v1/comparison?a=zipped&b=absent").statusCode())
                .isEqualTo(404);
    }

    /** At 100 Gb/s ten seconds hold 31.25 billion words. */
    private void playsAFolderOfPerfquerySweeps(Server weir) throws Exception {
        Path night = Files.createDirectory(folder.resolve("night"));
        Files.writeString(night.resolve("cables"), FileCommandsTest.CABLES);
        long[] words = {0, 25_000_000_000L, 31_250_000_000L};
        for (int sweep = 0; sweep < words.length; sweep++) {
            Files.writeString(night.resolve("20260301T1200" + sweep + "0Z.perfquery"), """
                    # Port extended counters: Lid 2 port 3 (CapMask: 0x1200 CapMask2: 0x0000002)
                    PortSelect:......................3
                    PortXmitData:....................%d
                    """.formatted(words[sweep]));
        }
        assertThat(replay(weir, night).json().get("firstSweep").asText()).isEqualTo("2026-03-01T12:00:00Z");
        assertThat(weir.json(FABRICS + "/replay-night/hot-links")
                        .at("/0/utilization")
                        .asDouble())
                .isEqualTo(0.5);
    }

    private void givesADumpOneRoutingModeEverywhere(Server weir) throws Exception {
        Path night = folder.resolve("night");
        assertOneMode(weir, night, "plain", "static");
        Files.writeString(night.resolve("ibdiagnet2.far"), """
                File version: 2
                Switch 0x0b33000000000010
                Groups Definition:
                Group    Ports
                --------------
                1        3, 4,
                LFT Definition:
                LID      Static Port  Lid State  Group
                --------------------------------------
                0x0002   0            Static     0
                0x0007   3            Free       1
                """);
        assertOneMode(weir, night, "grouped", "adaptive");
    }

    private void assertOneMode(Server weir, Path dump, String id, String mode) throws Exception {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive);
                Stream<Path> files = Files.list(dump)) {
            for (Path file : files.toList()) {
                zip.putNextEntry(new ZipEntry(file.getFileName().toString()));
                Files.copy(file, zip);
            }
        }
        send(weir, "POST", "/api/v1/uploads?fabric=" + id, archive.toByteArray());
        weir.awaitJson(
                "/api/v1/replays/" + id, replay -> replay.get("state").asText().equals("done"));
        replay(weir, dump, "--fabric", id + "-played").json();

        assertThat(List.of(
                        Invocation.of("analyze", "--counters", dump, "--json").json(),
                        weir.json(FABRICS + "/" + id + "/diagnosis"),
                        weir.json(FABRICS + "/" + id + "-played/diagnosis")))
                .allSatisfy(
                        report -> assertThat(report.get("routingMode").asText()).isEqualTo(mode));
        Invocation advice =
                Invocation.of("advise", "routes", "--topology", dump, "--out", folder.resolve(id + ".lfts"));
        assertThat(advice.err()).contains(mode.equals("static") ? "Assuming static" : "adaptive routing");
        assertThat(advice.status() == ExitStatus.DONE).isEqualTo(mode.equals("static"));
    }

    private void changesOneFabricsSettings(Server weir) throws Exception {
        Path plan = Files.writeString(
                folder.resolve("plan.csv"),
                "source,source port,target,target port,rate\nbirch4,mlx5_0,0x0b33000000000010,3,4xNDR\n");
        JsonNode changed = settings(weir, "routing-mode=static", "flap-hold=5m", "plan=" + plan)
                .json();
        assertThat(changed.at("/own/flapHoldSeconds").asInt()).isEqualTo(300);
        assertThat(changed.at("/plan/rows").asInt()).isOne();
        JsonNode diagnosis = weir.json(FABRICS + "/grouped/diagnosis");
        assertThat(diagnosis.get("routingMode").asText()).isEqualTo("static");
        assertThat(diagnosis.get("faults").findValuesAsText("kind")).contains("degraded");
        assertThat(weir.json(FABRICS + "/grouped-played/diagnosis").get("faults"))
                .isEmpty();

        assertThat(settings(weir, "routing-mode=")
                        .json()
                        .at("/inForce/routingMode")
                        .asText())
                .isEqualTo("adaptive");
        Map.of("wait-bytes=0", "at least 1", "colour=red", "no setting 'colour'", "host-pattern=(", "Unclosed group")
                .forEach((change, cause) ->
                        assertThat(settings(weir, change).err()).contains(cause));
    }

    private static Invocation settings(Server weir, String... changes) {
        return Invocation.of(Stream.concat(
                        Stream.of("settings", "--json", "--fabric", "grouped", "--url", weir.url("")),
                        Stream.of(changes))
                .toArray());
    }

    /** Each router's one terminal spreads a load of 0.2 over the four routers of the next group. */
    private void keepsASimulationsExactImpacts(Server weir) throws Exception {
        Path trace = folder.resolve("groups.trace");
        String run = "simulate --json --network dragonfly:1,4,1 --routing min --traffic next-group --load 0.2"
                + " --warm-up 1000 --cycles 4000 --trace-interval 500 --trace";
        Invocation.of(Stream.concat(Stream.of(run.split(" ")), Stream.of(trace)).toArray())
                .json();
        replay(weir, trace).json();
        JsonNode impacts = weir.json(FABRICS + "/replay-groups/impacts");
        assertThat(impacts.get("provenance").asText()).isEqualTo("simulated");
        assertThat(impacts.get("switches"))
                .hasSize(20)
                .allSatisfy(
                        each -> assertThat(each.get("localImpact").asDouble()).isBetween(0.045, 0.065))
                .anyMatch(each -> each.get("globalImpact").asDouble() > 0.5);
        assertThat(impacts)
                .isEqualTo(Invocation.of("analyze", "--counters", trace, "--json")
                        .json()
                        .get("impacts"));
    }

    private static Invocation replay(Server weir, Object... arguments) {
        return Invocation.of(Stream.concat(Stream.of("replay", "--json", "--url", weir.url("")), Stream.of(arguments))
                .toArray());
    }

    private static void delete(Server weir, String id) throws Exception {
        assertThat(send(weir, "DELETE", FABRICS + "/" + id, new byte[0]).statusCode())
                .isEqualTo(204);
        assertThat(weir.get(FABRICS + "/" + id + "/topology").statusCode()).isEqualTo(404);
    }

    static HttpResponse<String> send(Server weir, String method, String path, byte[] body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(weir.url(path)))
                .version(HttpClient.Version.HTTP_1_1)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }

    /** At 100 Gb/s a slot holds 156.25 words. The host sends 50 a slot, later 150, and sees an error in each. */
    private Path writeTrace() throws IOException {
        FabricState state =
                FabricState.of(Dumps.readText("cables", FileCommandsTest.CABLES).topology());
        Path file = folder.resolve("run.trace");
        try (OutputStream out = Files.newOutputStream(file)) {
            TraceWriter trace = new TraceWriter(
                    out,
                    new TraceHeader(new FabricId("run"), "One cable", Map.of()),
                    new Origin("test", "test", Provenance.SIMULATED),
                    RoutingMode.STATIC);
            long words = 0;
            for (long sweep = 0; sweep < SWEEPS; sweep++) {
                words += sweep < SWEEPS / 2 ? 50 : 150;
                Readings.Builder readings = new Readings.Builder();
                int row = readings.add(new PortId(Guid.parse("0x0b33000000000020"), 1), ReadTime.wall(50 * sweep));
                readings.set(row, Counter.XMIT_DATA.extended(), words)
                        .set(row, Counter.XMIT_WAIT.extended(), 0)
                        .set(row, Counter.SYMBOL_ERRORS.extended(), sweep);
                trace.write(new Sweep(new Slot(50 * sweep, 50), state, readings.build(), List.of()));
            }
            trace.finish();
        }
        return file;
    }
}
