package weir.simulator.messages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import weir.fabric.demand.MessageTrace;
import weir.simulator.flit.RouterModel;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Shapes;

class MessagesTest {
    private static final Offset<Double> EXACTLY = Offset.offset(1e-6);

    private static Cluster cluster(String network, LinkPreset preset) {
        Routings routings = new Routings(Shapes.parse(network));
        RouterModel model = preset.applyTo(routings.defaultModel(Algorithm.MIN));
        return new Cluster(routings.shape(), routings.build(RoutingChoice.of(Algorithm.MIN), model), model, preset, 1);
    }

    /** From adapter to adapter, in cycles. */
    private static long crossing(Cluster cluster, int routers, long bytes) {
        LinkPreset preset = cluster.preset();
        return 2 * preset.cycles(preset.host().adapterNanos())
                + (routers + 1L) * (cluster.model().linkDelay() + 1)
                + (long) routers * cluster.model().routerDelay()
                + preset.flits(bytes)
                - 1;
    }

    /** The formulas of docs/switching.md. */
    private static double latencyNanos(Cluster cluster, Operation operation, int routers, long bytes) {
        LinkPreset preset = cluster.preset();
        LinkPreset.Host host = preset.host();
        long send = preset.cycles(host.sendNanos());
        long data = crossing(cluster, routers, bytes);
        long control = crossing(cluster, routers, 0);
        return cluster.nanos(
                switch (operation) {
                    case RDMA_WRITE -> send + data;
                    case RDMA_READ -> send + control + data;
                    case SEND ->
                        bytes <= preset.framing().eagerBytes()
                                ? send
                                        + data
                                        + preset.cycles(host.receiveNanos() + (double) bytes / host.copyBytesPerNano())
                                : 3 * (send + preset.cycles(host.receiveNanos())) + 2 * control + data;
                });
    }

    private static MessageTrace.Builder messages() {
        return new MessageTrace.Builder();
    }

    @Property(tries = 80, seed = "6")
    void aLoneMessageTakesWhatItsFormulaSays(
            @ForAll LinkPreset preset,
            @ForAll Operation operation,
            @ForAll @IntRange(min = 2, max = 5) int routers,
            @ForAll @IntRange(max = 40_000) int bytes) {
        Cluster cluster = cluster("mesh:" + routers, preset);
        MessageTrace trace =
                messages().add(77, "0", String.valueOf(routers - 1), bytes).build();

        assertThat(new TraceRun(cluster, operation, trace).run(null).completionNanos())
                .isCloseTo(latencyNanos(cluster, operation, routers, bytes), EXACTLY);
    }

    @ParameterizedTest
    @EnumSource(LinkPreset.class)
    void smallWritesStreamAtTheSendersPaceAndLargeOnesAtTheLinks(LinkPreset preset) {
        Cluster cluster = cluster("mesh:2", preset);

        for (SizeSweep.Point point : new SizeSweep(cluster, Operation.RDMA_WRITE, 0, 1, List.of(4L, 8192L)).run(null)) {
            double first = latencyNanos(cluster, Operation.RDMA_WRITE, 2, point.bytes());
            long gap = Math.max(preset.cycles(preset.host().sendNanos()), preset.flits(point.bytes()));
            assertThat(point.latencyNanos()).isCloseTo(first, EXACTLY);
            assertThat(point.gbps())
                    .isCloseTo(64 * 8 * (double) point.bytes() / (first + cluster.nanos(63 * gap)), EXACTLY)
                    .isLessThan(preset.wire().gbps());
        }
    }

    @ParameterizedTest
    @CsvSource({"ALL_REDUCE,14,112", "ALL_GATHER,7,56", "REDUCE_SCATTER,7,56", "ALL_TO_ALL,7,56"})
    void stepsFollowEachOther(Collective collective, int steps, int messages) {
        Cluster cluster = cluster("fattree:8,1", LinkPreset.EDR);

        CollectiveRun.Result result = new CollectiveRun(cluster, Operation.SEND, collective, 8, 8 * 20_000).run(null);

        assertThat(result.messages()).isEqualTo(messages);
        assertThat(result.completionNanos())
                .isCloseTo(steps * latencyNanos(cluster, Operation.SEND, 1, 20_000), EXACTLY);
        assertThat(result.busGbps()).isCloseTo(8 * 20_000 / latencyNanos(cluster, Operation.SEND, 1, 20_000), EXACTLY);
    }

    @Test
    void halvingAndDoublingSendsEachHalfTwice() {
        Cluster cluster = cluster("fattree:8,1", LinkPreset.HDR);
        double expected = LongStream.of(4000, 2000, 1000)
                .mapToDouble(bytes -> 2 * latencyNanos(cluster, Operation.RDMA_WRITE, 1, bytes))
                .sum();

        assertThat(new CollectiveRun(cluster, Operation.RDMA_WRITE, Collective.HALVING_DOUBLING, 8, 8000)
                        .run(null)
                        .completionNanos())
                .isCloseTo(expected, EXACTLY);
    }

    @Test
    void anIncastFillsTheReceiversLink() {
        CollectiveRun incast = new CollectiveRun(
                cluster("fattree:2,3", LinkPreset.EDR), Operation.SEND, Collective.INCAST, 8, 1 << 19);

        assertThat(incast.run(null).busGbps()).isBetween(95.0, 100.0);
    }

    @Property(tries = 50, seed = "6")
    void everyRankHearsFromAllWhomItShould(
            @ForAll Collective collective, @ForAll @IntRange(min = 2, max = 21) int ranks) {
        long[] heard = IntStream.range(0, ranks).mapToLong(rank -> 1L << rank).toArray();
        long sends = 0;
        for (int step = 0; step < collective.steps(ranks); step++) {
            long[] before = heard.clone();
            for (int rank = 0; rank < ranks; rank++) {
                Collective.Send send = collective.send(step, rank, ranks, 64);
                if (send != null) {
                    heard[send.to()] |= before[rank];
                    sends++;
                }
            }
        }

        long needed = collective == Collective.BROADCAST ? 1 : (1L << ranks) - 1;
        assertThat(Arrays.stream(heard).limit(collective == Collective.INCAST ? 1 : ranks))
                .allMatch(from -> (from & needed) == needed);
        assertThat(new CollectiveRun(cluster("torus:7x3", LinkPreset.SDR), Operation.SEND, collective, ranks, 64)
                        .run(null)
                        .messages())
                .isEqualTo(sends);
    }

    @Test
    void leapsOverADayOfSilence() {
        Cluster cluster = cluster("mesh:3", LinkPreset.NDR);
        long day = Duration.ofDays(1).toNanos();
        MessageTrace trace =
                messages().add(day, "n10", "n2", 8).add(0, "n2", "n9", 8).build();

        TraceRun.Result result = new TraceRun(cluster, Operation.SEND, trace).run(null);

        double near = latencyNanos(cluster, Operation.SEND, 2, 8);
        double far = latencyNanos(cluster, Operation.SEND, 3, 8);
        assertThat(result.completionNanos()).isCloseTo((double) day + far, Offset.offset(1.0));
        assertThat(result.meanLatencyNanos()).isCloseTo((near + far) / 2, EXACTLY);
        assertThat(result.latency99Nanos()).isCloseTo(far, EXACTLY);
    }

    @Test
    void refusesAtOnceWhatCannotRunOrWouldTakeHours() {
        Cluster cluster = cluster("mesh:64x64", LinkPreset.NDR);

        assertThatThrownBy(() -> new CollectiveRun(cluster, Operation.SEND, Collective.ALL_REDUCE, 4096, 8))
                .hasMessageContaining("messages, and the limit is");
        assertThatThrownBy(() -> new CollectiveRun(cluster, Operation.SEND, Collective.ALL_REDUCE, 64, 1L << 30))
                .hasMessageContaining("flits of 64 bytes, and the limit is");
        assertThatThrownBy(() -> new SizeSweep(cluster, Operation.SEND, 0, 1, List.of(1L << 30)))
                .hasMessageContaining("would be busy");
        assertThatThrownBy(() -> new TraceRun(
                        cluster,
                        Operation.SEND,
                        messages().add(0, "0", "4096", 1).build()))
                .hasMessageContaining("has terminals 0 to 4095");
    }
}
