package weir.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.envelope.SweepEncoder;
import weir.ingest.KafkaSink;
import weir.simulator.networks.FatTree;

/** The question that every host asks each minute, of 12,800 hosts with two adapters in each of four idle fabrics. */
final class HostBenchmark implements Benchmark {
    private static final Duration INTERVAL = Duration.ofMinutes(2);
    private static final int FABRICS = 4;
    private static final int RUNS = 9;
    private static final int ASKED = 3000;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @Override
    public String name() {
        return "host";
    }

    @Override
    public void run(Path scratch, Figures figures) throws Exception {
        Topology topology = FatTree.twoLevel(128, 200, 8).adaptersPerHost(2).build();
        List<String> hosts = new Hosts(topology, HostRule.DEFAULT).names();
        try (ServedWeir weir = ServedWeir.start(scratch.resolve("data"), 0, "");
                KafkaSink sink = weir.sink()) {
            for (int fabric = 0; fabric < FABRICS; fabric++) {
                sweepTwice(new FabricId("plane-" + fabric), topology, sink);
            }
            List<String> verdicts = hosts.stream()
                    .limit(ASKED)
                    .map(host -> weir.url() + "/api/v1/hosts/" + host + "/verdict")
                    .toList();
            for (int tries = 0; !isFitEverywhere(weir.url() + "/api/v1/hosts/" + hosts.get(0)); tries++) {
                if (tries > INTERVAL.toSeconds()) {
                    throw new IOException("Weir says: " + get(verdicts.get(0)));
                }
                Thread.sleep(1000);
            }
            List<String> trivial = IntStream.range(0, ASKED)
                    .mapToObj(each -> weir.url() + "/api/v1/session")
                    .toList();
            figures.compare(
                    "A verdict, of " + hosts.size() + " hosts",
                    millisEach(verdicts),
                    "`GET /api/v1/session`",
                    millisEach(trivial),
                    "ms");

            double command = process("./weir", "host", hosts.get(0), "--url", weir.url());
            figures.compare("`./weir host`", command, "`java -version`", process("java", "-version"), "s");
            figures.compare("`./weir host`", command, "`curl`", process("curl", "-fs", verdicts.get(0)), "s");
        }
    }

    private boolean isFitEverywhere(String address) throws IOException, InterruptedException {
        return new ObjectMapper()
                .readTree(get(address))
                .path("fabrics")
                .findValuesAsText("verdict")
                .equals(Collections.nCopies(FABRICS, "fit"));
    }

    private static void sweepTwice(FabricId fabric, Topology topology, KafkaSink sink) throws Exception {
        SweepEncoder encoder =
                new SweepEncoder(fabric, new Origin("model", "demo", Provenance.SIMULATED), RoutingMode.ADAPTIVE);
        Slot first = Slot.containing(Nanos.now() - INTERVAL.toNanos(), INTERVAL);
        for (Slot slot : List.of(first, first.next())) {
            sink.send(encoder.encode(new Sweep(slot, FabricState.of(topology), idle(topology, slot), List.of())));
        }
    }

    private static Readings idle(Topology topology, Slot slot) {
        Readings.Builder readings = new Readings.Builder();
        for (int link = 0; link < topology.linkCount(); link++) {
            int row = readings.add(topology.portId(link), ReadTime.wall(slot.startNanos()));
            readings.set(row, Counter.XMIT_DATA.extended(), 1);
        }
        return readings.build();
    }

    private double millisEach(List<String> addresses) throws Exception {
        double seconds = Figures.medianSeconds(3, () -> {
            for (String address : addresses) {
                get(address);
            }
            return addresses;
        });
        return 1000 * seconds / addresses.size();
    }

    private String get(String address) throws IOException, InterruptedException {
        return http.send(HttpRequest.newBuilder(URI.create(address)).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    private static double process(String... words) throws Exception {
        return Figures.medianSeconds(RUNS, () -> {
            int status = new ProcessBuilder(words)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .waitFor();
            if (status != 0) {
                throw new IOException(words[0] + " ended with status " + status);
            }
            return status;
        });
    }
}
