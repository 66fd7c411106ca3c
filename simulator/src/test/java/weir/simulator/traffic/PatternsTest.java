package weir.simulator.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.simulator.SimulationException;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;

class PatternsTest {
    /** 16 routers in rows of 4, with 4 terminals each. */
    private static final Shape FLATFLY = Shapes.parse("flatfly:4x4,4");

    private static final int DRAWS = 2000;

    @ParameterizedTest
    @CsvSource({
        "bitcomp, 5, 58",
        "transpose, 10, 17",
        "bitrev, 3, 48",
        "shuffle, 33, 3",
        "neighbor, 13, 17",
        "ring, 63, 0",
        "ring:8, 60, 4",
        "incast, 40, 0",
        "' Bitcomp ', 0, 63"
    })
    void aFixedPatternHasOneDestination(String text, int source, int destination) {
        assertThat(drawn(Patterns.parse(text, FLATFLY, 1), source)).containsOnlyKeys(destination);
    }

    @Test
    void aTornadoGoesJustShortOfHalfwayRoundEachDimension() {
        assertThat(drawn(Patterns.parse("tornado", Shapes.parse("torus:8x5"), 1), 6 + 8 * 4))
                .containsOnlyKeys(1 + 8);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "shift | 62 | 0 1 2 3", "shift:3 | 5 | 16 17 18 19", "all-to-all:4 | 9 | 8 10 11",
                "tree | 2 | 0 5 6", "pipeline:8 | 9 | 1 17", "pipeline:8 | 3 | 11",
                "next-group | 50 | 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"
            })
    void aSpreadPatternSharesItsPacketsEvenly(String text, int source, String destinations) {
        Map<Integer, Long> drawn = drawn(Patterns.parse(text, FLATFLY, 1), source);

        assertThat(drawn.keySet().stream().map(String::valueOf)).containsExactly(destinations.split(" ", -1));
        double even = (double) DRAWS / drawn.size();
        assertThat(drawn.values()).allMatch(count -> Math.abs((double) count - even) < 4 * Math.sqrt(even));
    }

    @Test
    void uniformIncludesTheSourceAndAllToAllDoesNot() {
        assertThat(drawn(Patterns.parse("uniform", FLATFLY, 1), 7)).hasSize(64);
        assertThat(drawn(Patterns.parse("all-to-all", FLATFLY, 1), 7))
                .hasSize(63)
                .doesNotContainKey(7);
    }

    @Test
    void halvingDoublingHalvesTheShareWithEachDistance() {
        Map<Integer, Long> drawn = drawn(Patterns.parse("halving-doubling", Shapes.parse("hypercube:3"), 1), 5);

        assertThat(drawn).containsOnlyKeys(4, 7, 1);
        Map.of(4, 4.0, 7, 2.0, 1, 1.0)
                .forEach((partner, sevenths) -> assertThat(7.0 * drawn.getOrDefault(partner, 0L) / DRAWS)
                        .isCloseTo(sevenths, within(0.3)));
    }

    @Property(tries = 40, seed = "1")
    void aPermutationReachesEveryTerminalOnce(@ForAll @IntRange(min = 3, max = 5) int halfBits, @ForAll long seed) {
        int side = 1 << (halfBits - 1);
        Shape shape = Shapes.parse("flatfly:" + side + "x" + side + ",4");
        int terminals = shape.network().terminals();
        for (String text :
                List.of("bitcomp", "transpose", "bitrev", "shuffle", "tornado", "neighbor", "randperm", "ring:3")) {
            TrafficPattern pattern = Patterns.parse(text, shape, seed);
            assertThat(IntStream.range(0, terminals)
                            .map(source -> pattern.destination(source, new SplittableRandom(seed)))
                            .sorted()
                            .toArray())
                    .as(text)
                    .isEqualTo(IntStream.range(0, terminals).toArray());
        }
    }

    @Property(tries = 30, seed = "2")
    void aMixHasItsStatedShareOfUniformSenders(@ForAll @IntRange(max = 100) int percent, @ForAll long seed) {
        String shares = percent + "," + (100 - percent);

        assertThat(uniformSenders("nlc:" + shares, seed)).hasSize((int) Math.round(64 * percent / 100.0));
        List<Integer> byRouter = uniformSenders("rlc:" + shares, seed);
        assertThat(byRouter).hasSize(4 * (int) Math.round(16 * percent / 100.0));
        assertThat(byRouter.stream().map(terminal -> terminal / 4).distinct()).hasSize(byRouter.size() / 4);
    }

    @Test
    void theSeedPicksTheUniformSenders() {
        assertThat(uniformSenders("nlc:50,50", 1))
                .isEqualTo(uniformSenders("nlc:50,50", 1))
                .isNotEqualTo(uniformSenders("nlc:50,50", 2));
    }

    @Property(tries = 20, seed = "3")
    void anIncastHasItsStatedSenders(@ForAll @IntRange(min = 1, max = 63) int senders) {
        TrafficPattern incast = Patterns.parse("incast:" + senders, FLATFLY, 1);

        assertThat(incast.share(0)).isZero();
        assertThat(IntStream.range(0, 64).mapToDouble(incast::share).sum()).isEqualTo(senders);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "mesh:3x3 | zigzag | The patterns are uniform", "mesh:3x3 | nlc | write it as nlc:U,A",
                "mesh:3x3 | uniform:2 | write it as uniform", "mesh:3x3 | rlc:80,30 | add up to 100",
                "mesh:3x3 | bitrev | power of two", "mesh:3x2 | transpose | square number",
                "mesh:3x3 | shift:9 | 1 to 8", "mesh:3x3 | incast:0 | 1 to 8",
                "mesh:3x3 | all-to-all:2 | sets of 2", "hypercube:3 | tornado | no packet would leave",
                "fattree:4,1 | shift | in one router"
            })
    void whatCannotRunIsRefusedWithTheReason(String network, String text, String reason) {
        assertThatThrownBy(() -> Patterns.parse(text, Shapes.parse(network), 1))
                .isInstanceOf(SimulationException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void aMatrixOffersItsRates() {
        Matrix matrix = new Matrix.Builder(3)
                .add(0, 1, 0.1)
                .add(0, 2, 0.1)
                .add(0, 2, 0.2)
                .add(1, 0, 0.1)
                .build();

        assertThat(matrix.load()).isCloseTo(0.4, within(1e-9));
        assertThat(matrix.share(1)).isCloseTo(0.25, within(1e-9));
        assertThat(matrix.share(2)).isZero();
        assertThat(drawn(matrix, 0).get(2)).isBetween(1420L, 1580L);
    }

    @Test
    void aMatrixBeyondTheLinkRateIsScaledDownAlike() {
        Matrix matrix = new Matrix.Builder(2).add(0, 1, 4).add(1, 0, 1).build();

        assertThat(matrix.load()).isEqualTo(1);
        assertThat(matrix.share(1)).isEqualTo(0.25);
    }

    @Test
    void aMatrixRefusesWhatIsNoTraffic() {
        Matrix.Builder builder = new Matrix.Builder(2);

        assertThatThrownBy(() -> builder.add(0, 2, 1)).hasMessageContaining("0 to 1");
        assertThatThrownBy(() -> builder.add(0, 1, Double.NaN)).hasMessageContaining("finite");
        assertThatThrownBy(builder.add(0, 1, 0)::build).hasMessageContaining("no traffic");
    }

    private static List<Integer> uniformSenders(String text, long seed) {
        TrafficPattern mix = Patterns.parse(text, FLATFLY, seed);
        SplittableRandom random = new SplittableRandom(1);
        return IntStream.range(0, 64)
                .filter(source -> IntStream.range(0, 20)
                        .anyMatch(draw -> mix.destination(source, random) / 4 != (source / 4 + 1) % 16))
                .boxed()
                .toList();
    }

    private static Map<Integer, Long> drawn(TrafficPattern pattern, int source) {
        SplittableRandom random = new SplittableRandom(1);
        return Stream.generate(() -> pattern.destination(source, random))
                .limit(DRAWS)
                .collect(Collectors.groupingBy(destination -> destination, TreeMap::new, Collectors.counting()));
    }
}
