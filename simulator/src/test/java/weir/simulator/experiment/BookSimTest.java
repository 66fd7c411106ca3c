package weir.simulator.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Dragonfly;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;
import weir.simulator.traffic.Patterns;

/** Figures measured with BookSim 2: latency at 1% load and at a middle load, and throughput at full load. */
class BookSimTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            flatfly:4x4,4   | min     | uniform    | 4 | 32  | 1 | 7.01   | 0.5  | 8.03   | 0.9879
            flatfly:4x4,4   | valiant | uniform    | 4 | 32  | 1 | 9.50   | 0.3  | 11.10  | 0.5255
            flatfly:4x4,4   | ugal-l  | uniform    | 4 | 32  | 1 | 7.01   | 0.5  | 8.28   | 0.9765
            flatfly:4x4,4   | min     | bitcomp    | 4 | 32  | 1 | 8.02   | 0.15 | 8.57   | 0.2500
            flatfly:4x4,4   | valiant | bitcomp    | 4 | 32  | 1 | 10.04  | 0.3  | 12.00  |
            flatfly:4x4,4   | ugal-l  | bitcomp    | 4 | 32  | 1 | 8.06   | 0.3  | 12.12  | 0.3573
            fattree:4,3     | min     | uniform    | 4 | 32  | 1 | 10.73  | 0.5  | 12.18  | 0.9940
            mesh:8x8        | dor     | uniform    | 4 | 32  | 1 | 14.55  | 0.25 | 15.43  | 0.4832
            mesh:8x8        | dor     | uniform    | 4 | 32  | 8 | 21.69  | 0.25 | 32.98  | 0.4852
            mesh:8x8        | dor     | uniform    | 2 | 4   | 8 | 23.70  |      |        | 0.3355
            torus:8x8       | dor     | uniform    | 4 | 32  | 1 | 11.99  | 0.4  | 13.02  | 0.8805
            torus:8x8       | dor     | uniform    | 4 | 32  | 8 | 19.27  | 0.4  | 32.24  | 0.7998
            dragonfly:4,8,4 | min     | uniform    | 2 | 256 | 1 | 121.01 | 0.5  | 122.55 | 0.9879
            dragonfly:4,8,4 | min     | uniform    | 2 | 32  | 1 |        |      |        | 0.1490
            dragonfly:4,8,4 | min     | next-group | 2 | 256 | 1 | 124.42 | 0.02 | 125.11 | 0.0312
            """)
    void theModelAgrees(
            String network,
            String routing,
            String traffic,
            int lanes,
            int buffer,
            int packetFlits,
            Double idleLatency,
            Double middleLoad,
            Double middleLatency,
            Double throughput) {
        Shape shape = Shapes.parse(network);
        RouterModel model = RouterModel.REFERENCE.withBuffers(lanes, buffer);
        Routing built = new Routings(shape).build(RoutingChoice.of(Algorithm.parse(routing)), model);
        Setup setup = new Setup(shape, built, model, Patterns.parse(traffic, shape, 1), packetFlits);
        Schedule brief = shape instanceof Dragonfly ? new Schedule(700, 700) : new Schedule(3000, 5000);
        if (idleLatency != null) {
            assertThat(setup.trial(0.01, 1).run().latency().mean()).isCloseTo(idleLatency, withinPercentage(2));
        }
        if (middleLoad != null) {
            assertThat(setup.trial(middleLoad, brief, 1).run().latency().mean())
                    .isCloseTo(middleLatency, withinPercentage(5));
        }
        if (throughput != null) {
            // Where the network chokes, its buffers take long to settle.
            Schedule full = throughput > 0.97 ? brief : setup.schedule(1);
            assertThat(setup.trial(1, full, 1).run().accepted().mean()).isCloseTo(throughput, withinPercentage(5));
        }
    }
}
