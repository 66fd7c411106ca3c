package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import weir.advisor.ugal.UgalAdvisor;
import weir.advisor.ugal.UgalRequest;
import weir.cli.advice.UgalRequestOptions;
import weir.cli.output.Terminal;
import weir.fabric.FabricId;
import weir.fabric.TestFabric;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.sweep.Sweep;
import weir.formats.trace.TraceHeader;
import weir.formats.trace.TraceWriter;
import weir.simulator.experiment.Schedule;
import weir.simulator.experiment.Setup;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.recording.Blueprint;
import weir.simulator.recording.ObservedRouting;
import weir.simulator.recording.SweepRecorder;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;
import weir.simulator.traffic.Patterns;

/** The command once in full. Each source of traffic is only read, since the search has tests of its own. */
class AdviseUgalCommandTest {
    @TempDir
    Path folder;

    @Command
    static final class Reading {
        @Mixin
        UgalRequestOptions options;

        @Mixin
        Terminal terminal;
    }

    @Test
    void aPatternGivesTheContractsJsonAndAPlot() throws IOException {
        Path plot = folder.resolve("curve.svg");

        Invocation advise = advise(
                "--network",
                "flatfly:4,4",
                "--traffic",
                "shift",
                "--load",
                0.35,
                "--threshold",
                16,
                "--effort",
                "quick",
                "--plot",
                plot,
                "--json");

        JsonNode json = advise.json();
        assertThat(json.get("threshold").asInt()).isLessThan(16);
        assertThat(json.get("regions"))
                .hasSize(9)
                .allMatch(region -> region.get("threshold").isInt());
        assertThat(json.at("/regions/2/local").asText()).isEqualTo("benign");
        assertThat(json.at("/regions/2/global").asText()).isEqualTo("adversarial");
        assertThat(json.at("/after/latency").asDouble())
                .isPositive()
                .isLessThan(json.at("/before/latency").asDouble());
        assertThat(json.at("/after/accepted").asDouble()).isBetween(0.34, 0.36);
        assertThat(advise.err()).contains("screening thresholds");
        assertThat(plot).content().contains("<svg", "best threshold");
    }

    @Test
    void aSimulationsTraceBringsItsSettingsUnlessOthersAreGiven() throws IOException {
        Path trace = folder.resolve("run.trace");
        Invocation.of(
                        "simulate",
                        "--network",
                        "dragonfly:1,2,1",
                        "--routing",
                        "min",
                        "--traffic",
                        "next-group",
                        "--load",
                        0.3,
                        "--buffer",
                        200,
                        "--trace",
                        trace,
                        "--json")
                .json();

        UgalRequest request = read("--trace", trace);

        assertThat(request.shape().name()).isEqualTo("dragonfly:1,2,1");
        assertThat(request.load()).isEqualTo(0.3);
        assertThat(request.inForce().algorithm()).isEqualTo(Algorithm.MIN);
        assertThat(request.model().bufferFlits()).isEqualTo(200);
        UgalAdvisor.check(request);
        assertThat(read("--trace", trace, "--routing", "tpr").inForce().algorithm())
                .isEqualTo(Algorithm.TPR);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTraceThatNamesNothingGivesItsCablesWithItsCountsOrAnEstimate(boolean withCounts) throws IOException {
        Shape shape = Shapes.parse("flatfly:4,1");
        Routing routing = new Routings(shape).build(RoutingChoice.of(Algorithm.MIN), RouterModel.REFERENCE);
        Blueprint blueprint = Blueprint.of(shape);
        ObservedRouting forwarding = ObservedRouting.of(blueprint, routing);
        List<Sweep> sweeps = new ArrayList<>();
        List<SwitchTraffic> counts = new ArrayList<>();
        SweepRecorder recorder = new SweepRecorder(blueprint, forwarding.tables(), 500, sweeps::add, counts::add);
        new Setup(shape, routing, RouterModel.REFERENCE, Patterns.parse("shift", shape, 1), 1)
                .trial(0.4, new Schedule(0, 5000), 1)
                .run(recorder);
        recorder.finish();
        Path trace = folder.resolve("bare.trace");
        try (OutputStream out = Files.newOutputStream(trace)) {
            TraceHeader header = new TraceHeader(new FabricId("bare"), "bare", Map.of());
            TraceWriter writer = new TraceWriter(out, header, SweepRecorder.ORIGIN, forwarding.mode());
            for (Sweep sweep : sweeps) {
                writer.write(sweep);
            }
            for (SwitchTraffic each : withCounts ? counts : List.<SwitchTraffic>of()) {
                writer.write(each);
            }
            writer.finish();
        }

        UgalRequest request = read("--trace", trace);

        assertThat(request.shape()).isInstanceOf(Cabled.class);
        assertThat(request.load()).isBetween(0.37, 0.47);
        assertThat(request.pattern().destination(2, new SplittableRandom(1))).isEqualTo(3);
    }

    @Test
    void messagesNeedANetwork() throws IOException {
        Path messages = Files.writeString(
                folder.resolve("m.csv"), "time_ns,source,destination,bytes\n0,0,5,2500\n1000,0,5,2500\n");

        assertThat(read("--trace", messages, "--network", "flatfly:4,2", "--link-gbps", 100)
                        .load())
                .isCloseTo(0.4, within(1e-9));
        assertRefused("--network", "--trace", messages);
    }

    @Test
    void aFabricsDemandIsTakenInItsLinkRates() throws IOException {
        Path cables = new RoutingFiles(folder, TestFabric.tree(2, 3, 2).topology()).cables("cables.txt");
        Path demand = Files.writeString(folder.resolve("demand.csv"), "source,destination,gbps\nhost0,host4,50\n");

        UgalRequest request = read("--topology", cables, "--demand", demand);

        assertThat(request.load()).isEqualTo(0.25);
        assertThat(request.pattern().destination(0, new SplittableRandom(1))).isEqualTo(4);
        UgalAdvisor.check(request);
        assertRefused("either --demand or --counters", "--topology", cables);
    }

    @Test
    void wrongUseIsRefused() {
        assertRefused("in one way", "--network", "cascade");
        assertRefused("--load", "--network", "cascade", "--traffic", "shift");
        assertRefused("at most 1", "--network", "cascade", "--traffic", "shift", "--load", 2);
        assertRefused("no detour", "--network", "omega:2,4", "--traffic", "uniform", "--load", 0.2);
        assertRefused("no such file", "--trace", folder.resolve("absent"));
    }

    private static UgalRequest read(Object... arguments) throws IOException {
        Reading reading = new Reading();
        new CommandLine(reading)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setErr(new PrintWriter(new StringWriter()))
                .parseArgs(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return reading.options.read(reading.terminal);
    }

    private static void assertRefused(String cause, Object... arguments) {
        Invocation advise = advise(arguments);
        assertThat(advise.err()).contains(cause);
        assertThat(advise.status()).isEqualTo(2);
    }

    private static Invocation advise(Object... arguments) {
        return Invocation.of(
                Stream.concat(Stream.of("advise", "ugal"), Stream.of(arguments)).toArray());
    }
}
