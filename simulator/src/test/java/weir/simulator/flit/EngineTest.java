package weir.simulator.flit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weir.simulator.experiment.Schedule;
import weir.simulator.experiment.Trial;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;
import weir.simulator.shapes.TestShapes;
import weir.simulator.traffic.TrafficPattern;

class EngineTest {
    /** Each terminal sends so many packets to random terminals, a fixed gap apart. */
    private static final class Burst implements PacketSource {
        final Map<Integer, Integer> underWay = new HashMap<>();
        final List<Long> arrivals = new ArrayList<>();
        private final int[] sent;
        private final int packets;
        private final long gap;
        private final Random random;
        private int tags;

        Burst(int terminals, int packets, long gap, long seed) {
            sent = new int[terminals];
            this.packets = packets;
            this.gap = gap;
            random = new Random(seed);
        }

        @Override
        public long due(int terminal) {
            return sent[terminal] < packets ? sent[terminal] * gap : NEVER;
        }

        @Override
        public void take(int terminal, Packet into) {
            sent[terminal]++;
            into.set(random.nextInt(sent.length), 1 + random.nextInt(8), tags);
            underWay.put(tags++, into.destination());
        }

        @Override
        public void delivered(Packet packet, long cycle) {
            assertThat(underWay.remove(packet.tag())).isEqualTo(packet.destination());
            arrivals.add(cycle);
        }
    }

    private static Burst run(Shape shape, Algorithm algorithm, Switching switching, int speedup, long gap, long seed) {
        Routings routings = new Routings(shape);
        RouterModel model = new RouterModel(routings.lanesNeeded(algorithm), 8, switching, speedup, 0, 1, 50);
        Burst burst = new Burst(shape.network().terminals(), 60, gap, seed);
        runDry(new Engine(
                shape.network(), routings.build(RoutingChoice.of(algorithm), model), model, burst, seed, null));
        return burst;
    }

    @Property(tries = 60, seed = "6")
    void everyPacketOfAnOverloadArrivesOnceAndTheSeedDecidesWhen(
            @ForAll Switching switching, @ForAll @IntRange(min = 1, max = 4) int speedup, @ForAll long seed) {
        Random random = new Random(seed);
        Shape shape = List.of(Shapes.parse("torus:4x3"), Shapes.parse("dragonfly:2,2,1"), TestShapes.irregular(seed))
                .get(random.nextInt(3));
        Algorithm algorithm = List.of(Algorithm.MIN, Algorithm.VALIANT, Algorithm.PIGGYBACK_TPR, Algorithm.PROGRESSIVE)
                .get(random.nextInt(4));
        Burst burst = run(shape, algorithm, switching, speedup, 0, seed);
        assertThat(burst.underWay).isEmpty();
        assertThat(burst.arrivals)
                .hasSize(60 * shape.network().terminals())
                .isEqualTo(run(shape, algorithm, switching, speedup, 0, seed).arrivals);
    }

    @Test
    void idleStretchesAreLeaptOver() {
        Burst burst = run(Shapes.parse("mesh:2x2"), Algorithm.TPR, Switching.WORMHOLE, 4, 1_000_000_000_000L, 1);
        assertThat(burst.arrivals.get(239)).isBetween(59_000_000_000_000L, 59_000_000_000_100L);
    }

    @ParameterizedTest
    @EnumSource(Switching.class)
    void aDeadlockIsReportedWithItsCycle(Switching switching) {
        Cabled ring = TestShapes.oneWayRing(5);
        assertThatThrownBy(() -> run(ring, Algorithm.TABLE, switching, 4, 0, 1))
                .isInstanceOfSatisfying(DeadlockException.class, deadlock -> {
                    List<DeadlockException.Wait> cycle = deadlock.cycle();
                    assertThat(cycle).hasSize(5);
                    for (int i = 0; i < 5; i++) {
                        assertThat(cycle.get(i).toRouter())
                                .isEqualTo(cycle.get((i + 1) % 5).fromRouter());
                    }
                });
    }

    @Test
    void aDeadlockIsFoundWhileOtherTrafficStillFlows() {
        Network.Builder builder = new Network.Builder(5);
        IntStream.range(0, 4)
                .forEach(router -> builder.connect(router, (router + 1) % 4, 1).attach(router));
        Network network = builder.attach(4).build();
        Routing round = (router, destination, state, senses) ->
                Hop.of(router == destination ? network.ejection(destination) : network.trunk(router, 0), 0, 1, 1);
        TrafficPattern pattern = (source, random) -> source == 4 ? 4 : (source + 3) % 4;
        Trial trial = new Trial(
                network, round, RouterModel.REFERENCE.withBuffers(1, 4), pattern, 1, 8, new Schedule(0, 5000), 1);
        assertThatThrownBy(trial::run)
                .isInstanceOf(DeadlockException.class)
                .hasMessageContaining("router 3 to 0 (VC 0)");
    }

    @Test
    void aSlowLinkIsFullAndTheLinksBehindItStallForTheRestOfTheTime() {
        Network network = new Network.Builder(3)
                .connect(0, 1, 1)
                .connect(1, 2, 1, 0.3)
                .attach(0)
                .attach(2)
                .build();
        Routing ahead = (router, destination, state, senses) ->
                Hop.of(router == 2 ? network.ejection(1) : network.trunk(router, 0), 0, 4, 1);
        List<long[]> readings = new ArrayList<>();
        Tap tap = new Tap() {
            @Override
            public long periodCycles() {
                return 2000;
            }

            @Override
            public void read(long cycle, Counters counters) {
                int injection = network.injection(0);
                readings.add(new long[] {
                    counters.flits(1),
                    counters.stalledCycles(1),
                    counters.flits(0),
                    counters.stalledCycles(0),
                    counters.stalledCycles(injection),
                    counters.entered(0, 2),
                    counters.passed(1),
                    counters.passed(0)
                });
            }
        };
        new Trial(network, ahead, RouterModel.REFERENCE, (source, random) -> 1, 1, 1, new Schedule(2000, 2000), 1)
                .run(tap);
        assertThat(IntStream.range(0, 8)
                        .mapToDouble(i -> (readings.get(2)[i] - readings.get(1)[i]) / 2000.0)
                        .toArray())
                .containsExactly(new double[] {0.3, 0, 0.3, 0.7, 0.7, 0.3, 0.3, 0}, within(0.005));
    }

    @Property(tries = 30, seed = "6")
    void impactsCountExactlyTheLastWindow(@ForAll long seed, @ForAll @IntRange(min = 1, max = 60) int window) {
        Random random = new Random(seed);
        ImpactCounts counts = new ImpactCounts(Shapes.parse("mesh:2").network(), window, false);
        NavigableMap<Long, Integer> entered = new TreeMap<>();
        for (long now = 0; now < 1000; now += random.nextInt(20) == 0 ? 70 : random.nextInt(2)) {
            counts.advance(now);
            int flits = 1 + random.nextInt(8);
            counts.entered(0, 1, flits);
            entered.merge(now, flits, Integer::sum);
            int recent = entered.tailMap(now - window, false).values().stream()
                    .mapToInt(n -> n)
                    .sum();
            assertThat(counts.local(0, 1)).isEqualTo((double) recent / window);
            assertThat(counts.local(1, 0)).isZero();
        }
    }

    static void runDry(Engine engine) {
        while (engine.stepOrLeap()) {
            // Each turn has moved the clock.
        }
    }
}
