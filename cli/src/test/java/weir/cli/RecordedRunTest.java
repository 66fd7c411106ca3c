package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.frame.Period;
import weir.analytics.tpr.Impacts;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;
import weir.simulator.experiment.Schedule;
import weir.simulator.experiment.Setup;
import weir.simulator.flit.Network;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Tap;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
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

/** The analytics' figures for a recorded run, against the simulator's own counts and TPR's formulas. */
class RecordedRunTest {
    private static final int CYCLES = 1200;
    private static final int PERIOD = 100;

    /** A run's frames, and each channel's flits and stalled cycles at its end. */
    private static final class Run implements Tap {
        final Blueprint blueprint;
        final ObservedRouting forwarding;
        final List<Frame> frames = new ArrayList<>();
        final List<SwitchTraffic> traffic = new ArrayList<>();
        final SweepRecorder recorder;
        long[] flits = {};
        long[] stalled = {};
        long cycles;

        Run(Shape shape, String algorithm, String pattern, double load) {
            Routings routings = new Routings(shape);
            RoutingChoice choice = RoutingChoice.of(Algorithm.parse(algorithm));
            RouterModel model = routings.defaultModel(choice.algorithm());
            Routing routing = routings.build(choice, model);
            blueprint = Blueprint.of(shape);
            forwarding = ObservedRouting.of(blueprint, routing);
            Framer framer = new Framer(OptionalInt.empty());
            recorder = new SweepRecorder(
                    blueprint,
                    forwarding.tables(),
                    PERIOD,
                    sweep -> framer.next(sweep).ifPresent(frames::add),
                    traffic::add);
            new Setup(shape, routing, model, Patterns.parse(pattern, shape, 1), 1)
                    .trial(load, new Schedule(0, CYCLES), 1)
                    .run(this);
            recorder.finish();
        }

        @Override
        public long periodCycles() {
            return PERIOD;
        }

        @Override
        public void read(long cycle, Counters counters) {
            int channels = blueprint.shape().network().channels();
            flits = IntStream.range(0, channels).mapToLong(counters::flits).toArray();
            stalled = IntStream.range(0, channels)
                    .mapToLong(counters::stalledCycles)
                    .toArray();
            cycles = cycle;
            recorder.read(cycle, counters);
        }

        Frame mean() {
            return Period.meanOf(frames).orElseThrow();
        }

        void assertSharesAreTheSimulators() {
            Frame mean = mean();
            Network network = blueprint.shape().network();
            assertThat(Arrays.stream(stalled).sum()).isPositive();
            for (int channel = 0; channel < network.channels(); channel++) {
                int link = blueprint.link(channel);
                assertThat(mean.utilization().unclamped(link))
                        .isCloseTo((double) flits[channel] / network.rate(channel) / (double) cycles, within(1e-6));
                assertThat(mean.stall().get(link)).isCloseTo((double) stalled[channel] / (double) cycles, within(1e-6));
                if (network.isTrunk(channel)) {
                    assertThat(blueprint
                                    .topology()
                                    .node(blueprint.topology().target(link))
                                    .guid())
                            .isEqualTo(blueprint.guid(network.target(channel)));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "mesh:4x4 dor STATIC",
                "torus:2x3 valiant ADAPTIVE",
                "dragonfly:1,2,1 min STATIC",
                "cascade:3x2,2 ugal-l ADAPTIVE",
                "fattree:2,3 min ADAPTIVE",
                "omega:2,3 min STATIC"
            })
    void givesTheSimulatorsUtilizationAndStall(String network, String routing, RoutingMode mode) {
        Run run = new Run(Shapes.parse(network), routing, "incast", 0.9);
        run.assertSharesAreTheSimulators();
        assertThat(run.forwarding.mode()).isEqualTo(mode);
        assertThat(run.forwarding.tables().isEmpty()).isEqualTo(mode == RoutingMode.ADAPTIVE);
        assertThat(run.blueprint.topology().nodes())
                .extracting(node -> node.name())
                .doesNotHaveDuplicates();
    }

    @Test
    void keepsARealFabricWithLinksOfSeveralRates() {
        Topology tree = FatTree.twoLevel(3, 2, 2).rate(LinkRate.parse("4xFDR")).build();
        Topology mixed = Cabling.withRate(tree, tree.cables().get(0).a(), LinkRate.parse("1xSDR"));
        Run run = new Run(new Cabled("tree", mixed, ForwardingTables.NONE), "min", "incast", 0.9);
        assertThat(run.blueprint.topology()).isEqualTo(mixed);
        run.assertSharesAreTheSimulators();
    }

    @Test
    void tablesLeadOverTheLinksThatCarriedTheTraffic() {
        Run run = new Run(Shapes.parse("mesh:4x4"), "dor", "transpose", 0.2);
        Topology topology = run.blueprint.topology();
        Network network = run.blueprint.shape().network();
        Forwarding routes = Forwarding.of(topology, run.forwarding.tables(), RoutingMode.STATIC);
        Set<Integer> routed = new HashSet<>();
        for (int terminal = 0; terminal < 16; terminal++) {
            int arrival = run.blueprint.link(network.injection(terminal % 4 * 4 + terminal / 4));
            Arrays.stream(routes.between(terminal, arrival).links())
                    .filter(topology::isTrunk)
                    .forEach(routed::add);
        }
        assertThat(IntStream.range(0, network.trunks())
                        .filter(trunk -> run.flits[trunk] > 0)
                        .map(run.blueprint::link))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(routed);
    }

    /** On a 4x3 Cascade group with 3 terminals a router, at load r. */
    @Test
    void impactsFollowTheFormulasOfDestCAndPortThr() {
        Shape cascade = Shapes.parse("cascade:4x3,3");
        double injected = 3 * 0.4;

        Run shift = new Run(cascade, "valiant", "shift", 0.4);
        for (Frame frame :
                List.of(shift.mean(), Period.meanOf(shift.frames.subList(3, 12)).orElseThrow())) {
            assertThat(Impacts.of(frame))
                    .allSatisfy(it -> assertThat(it.local()).isCloseTo(injected, within(0.1)));
        }
        assertThat(shift.traffic.stream().mapToLong(part -> part.bytes(0, 1)).sum()
                        / (double) shift.blueprint.flitBytes()
                        / (double) shift.cycles)
                .isCloseTo(Impacts.of(shift.mean()).get(0).local(), within(1e-6));

        // Half of the destinations differ in both coordinates, and half of those paths end on one of 3 row links.
        Run uniform = new Run(cascade, "min", "uniform", 0.4);
        assertThat(Impacts.of(uniform.mean())).hasSize(12).allSatisfy(impact -> {
            assertThat(impact.local()).isBetween(injected / 12, 1.35 * injected / 12);
            assertThat(impact.global()).isBetween(0.9 * injected / 2 / 2 / 3, 1.35 * injected / 2 / 2 / 3);
        });
    }
}
