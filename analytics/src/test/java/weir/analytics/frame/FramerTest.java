package weir.analytics.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;

class FramerTest {
    /** Data words a second that fill a 200 Gb/s link. */
    private static final long FULL = 200_000_000_000L / 8 / 4;

    private static final Register DATA = Counter.XMIT_DATA.extended();
    private static final Register ARRIVED = Counter.RCV_DATA.extended();
    private static final Register WAIT = Counter.XMIT_WAIT.extended();

    private final TestFabric fabric = TestFabric.tree(1, 2, 1);
    private final PortId uplink = fabric.port("leaf0", 2);
    private final PortId farEnd = fabric.port("spine0", 1);
    private Topology topology = fabric.topology();
    private Framer framer = new Framer(OptionalInt.empty());
    private Sweep lastSweep;
    private final List<Frame> frames = new ArrayList<>();

    private void sweep(ReadTime time, int waitBytes, Map<PortId, Map<Register, Long>> ports) {
        Readings.Builder readings = new Readings.Builder();
        ports.forEach((port, values) -> {
            int row = readings.add(port, time);
            readings.waitBytes(row, waitBytes);
            values.forEach((register, value) -> readings.set(row, register, value));
        });
        Slot slot = new Slot(time.wallNanos(), Nanos.PER_SECOND);
        lastSweep = new Sweep(slot, FabricState.of(topology), readings.build(), List.of());
        framer.next(lastSweep).ifPresent(frames::add);
    }

    private void sweep(long second, Map<PortId, Map<Register, Long>> ports) {
        sweep(ReadTime.wall(second * Nanos.PER_SECOND), 0, ports);
    }

    private void read(long second, Register register, long value) {
        sweep(second, Map.of(uplink, Map.of(register, value)));
    }

    private int link() {
        return topology.link(uplink);
    }

    private Frame last() {
        return frames.get(frames.size() - 1);
    }

    private double meanUtilization() {
        return Period.meanOf(frames).orElseThrow().utilization().get(link());
    }

    @Test
    void aDataWordIsFourBytesAndHugeCountersKeepTheirLastDigits() {
        long start = Long.MAX_VALUE - FULL;
        read(0, DATA, start);
        read(10, DATA, start + 8 * FULL);
        assertThat(last().utilization().get(link())).isCloseTo(0.8, within(1e-6));
        assertThat(last().stall().gap(link())).contains(Gap.UNSUPPORTED);
    }

    @Test
    void aClearedCounterIsAGapAndTakesTheWaitCounterWithIt() {
        sweep(0, Map.of(uplink, Map.of(DATA, 90 * FULL, WAIT, 3L)));
        sweep(10, Map.of(uplink, Map.of(DATA, 70L, WAIT, 9L)));
        assertThat(last().utilization().gap(link())).contains(Gap.CLEARED);
        assertThat(last().stall().gap(link())).contains(Gap.CLEARED);
        read(20, DATA, 70 + 5 * FULL);
        assertThat(meanUtilization()).isCloseTo(0.5, within(1e-6));
    }

    @Test
    void aStuckCounterIsNotIdle() {
        read(0, Counter.XMIT_DATA.basic(), 0xFFFF_FFFFL);
        read(10, Counter.XMIT_DATA.basic(), 0xFFFF_FFFFL);
        assertThat(Period.meanOf(frames).orElseThrow().utilization().gap(link()))
                .contains(Gap.STUCK);
    }

    @Test
    void theNarrowRegisterNeverStandsInForAWideOneThatWasMissed() {
        sweep(0, Map.of(uplink, Map.of(DATA, 0L, Counter.XMIT_DATA.basic(), 5L)));
        read(10, Counter.XMIT_DATA.basic(), 5);
        assertThat(last().utilization().gap(link())).contains(Gap.MISSED);
    }

    @Test
    void anImpossibleRiseIsAGap() {
        read(0, DATA, 0);
        read(1, DATA, 50 * FULL);
        assertThat(last().utilization().gap(link())).contains(Gap.IMPLAUSIBLE);
    }

    @ParameterizedTest
    @CsvSource({"0,0,0.08", "32,0,0.32", "32,64,0.64"})
    void theWaitUnitIsTheSettingThenThePortsThenEightBytes(int reported, int setting, double stall) {
        framer = new Framer(setting > 0 ? OptionalInt.of(setting) : OptionalInt.empty());
        sweep(ReadTime.wall(0), reported, Map.of(uplink, Map.of(WAIT, 0L)));
        sweep(ReadTime.wall(Nanos.PER_SECOND), reported, Map.of(uplink, Map.of(WAIT, 250_000_000L)));
        assertThat(last().stall().get(link())).isCloseTo(stall, within(1e-6));
        assertThat(last().stall().isEstimated(link())).isEqualTo(reported == 0 && setting == 0);
    }

    @ParameterizedTest
    @CsvSource({"0xCB20,0,0.32", "0xCF08,0,0.32", "0xC738,0,0.32", "0xD2F0,0,0.02", "0x1017,0,0.02", "0xCB20,8,0.02"})
    void aPortWithoutAUnitGetsItsChips(int deviceId, int reported, double stall) {
        topology = fabric.model("leaf", deviceId).topology();
        sweep(ReadTime.wall(0), reported, Map.of(uplink, Map.of(WAIT, 0L)));
        sweep(ReadTime.wall(Nanos.PER_SECOND), reported, Map.of(uplink, Map.of(WAIT, 62_500_000L)));
        assertThat(last().stall().get(link())).isCloseTo(stall, within(1e-6));
        assertThat(last().stall().isEstimated(link())).isEqualTo(reported == 0);
    }

    @Test
    void anEstimatedStallIsCutToTheTimeNotSpentSending() {
        // A chip that counts bytes, sends a quarter of the time and waits for the rest.
        for (long second = 0; second < 3; second++) {
            sweep(second, Map.of(uplink, Map.of(DATA, second * FULL / 4, WAIT, second * 3 * FULL)));
        }
        topology = fabric.addHost("late mlx5_0", "leaf0").topology();
        sweep(3, Map.of());

        Shares mean = Period.meanOf(frames).orElseThrow().stall();
        assertThat(mean.get(link())).isCloseTo(0.75, within(1e-6));
        assertThat(mean.isEstimated(link())).isTrue();
        assertThat(new Window(frames).stall(link(), 0)).isCloseTo(0.75, within(1e-6));
    }

    @Test
    void aGivenUnitIsNeverCut() {
        framer = new Framer(OptionalInt.of(8));
        sweep(0, Map.of(uplink, Map.of(DATA, 0L, WAIT, 0L)));
        sweep(1, Map.of(uplink, Map.of(DATA, FULL / 2, WAIT, FULL * 2 / 5)));
        assertThat(last().stall().get(link())).isCloseTo(0.8, within(1e-6));
    }

    @Test
    void aRollupGivesTheSameEstimateAndKeepsTheCountsForAUnitGivenLater() {
        topology = fabric.model("spine", 0xCF08).topology();
        sweep(0, Map.of(uplink, Map.of(DATA, 0L, WAIT, 0L), farEnd, Map.of(WAIT, 0L)));
        sweep(1, Map.of(uplink, Map.of(DATA, FULL / 4, WAIT, 2 * FULL), farEnd, Map.of(WAIT, FULL / 64)));
        Rolling rolling = new Rolling();
        rolling.add(lastSweep, last(), OptionalInt.empty());
        Unrolling unrolling = new Unrolling(topology);

        Shares rolled = unrolling
                .frame(0, 1, rolling.blocks(), OptionalInt.empty())
                .mean()
                .stall();
        for (Shares stall : List.of(last().stall(), rolled)) {
            assertThat(stall.get(link())).isCloseTo(0.75, within(1e-6));
            assertThat(stall.get(topology.link(farEnd))).isCloseTo(0.5, within(1e-6));
            assertThat(stall.isEstimated(link())).isTrue();
        }
        Shares mended = unrolling
                .frame(0, 1, rolling.blocks(), OptionalInt.of(1))
                .mean()
                .stall();
        assertThat(mended.get(link())).isCloseTo(0.5, within(1e-6));
        assertThat(mended.anyEstimated()).isFalse();
    }

    @Test
    void aStepOfTheWallClockDoesNotChangeARate() {
        sweep(new ReadTime(3600 * Nanos.PER_SECOND, 0, 7), 0, Map.of(uplink, Map.of(DATA, 0L)));
        sweep(new ReadTime(0, 2 * Nanos.PER_SECOND, 7), 0, Map.of(uplink, Map.of(DATA, FULL)));
        assertThat(last().utilization().get(link())).isCloseTo(0.5, within(1e-6));
        assertThat(last().seconds()).isPositive();
    }

    @Test
    void aPortKeepsItsHistoryWhenOtherCablesChange() {
        read(0, DATA, 0);
        read(10, DATA, 2 * FULL);
        int before = link();
        topology = fabric.addHost("late", "spine0").topology();
        read(20, DATA, 8 * FULL);
        assertThat(link()).isNotEqualTo(before);
        assertThat(meanUtilization()).isCloseTo(0.4, within(1e-6));
    }

    @Test
    void theFarEndCoversARestartOnceItHasAgreed() {
        sweep(0, Map.of(uplink, Map.of(DATA, 100 * FULL), farEnd, Map.of(ARRIVED, 0L)));
        sweep(10, Map.of(uplink, Map.of(DATA, 101 * FULL), farEnd, Map.of(ARRIVED, FULL)));
        sweep(20, Map.of(farEnd, Map.of(ARRIVED, 9 * FULL)));
        sweep(30, Map.of(uplink, Map.of(DATA, 0L), farEnd, Map.of(ARRIVED, 18 * FULL)));
        assertThat(meanUtilization()).isCloseTo(0.6, within(1e-6));
    }

    @Test
    void aLinkThatWasDownForASweepKeepsItsEarlierTrafficInTheMean() {
        read(0, DATA, 0);
        read(30, DATA, 30 * FULL);
        topology = Topology.EMPTY;
        sweep(40, Map.of());
        topology = fabric.topology();
        read(50, DATA, 30 * FULL);
        read(60, DATA, 30 * FULL);
        assertThat(meanUtilization()).isCloseTo(0.75, within(1e-6));
    }

    @Test
    void aFarEndThatDisagreedIsNotBelieved() {
        sweep(0, Map.of(uplink, Map.of(DATA, 100 * FULL), farEnd, Map.of(ARRIVED, 0L)));
        sweep(10, Map.of(uplink, Map.of(DATA, 105 * FULL), farEnd, Map.of(ARRIVED, 0L)));
        sweep(20, Map.of(uplink, Map.of(DATA, 0L), farEnd, Map.of(ARRIVED, 0L)));
        assertThat(last().utilization().gap(link())).contains(Gap.CLEARED);
    }

    @Property(seed = "1", tries = 100)
    void theMeanIsExactOverUnevenIntervalsAndMissedSweeps(@ForAll long seed, @ForAll boolean farEndIsRead) {
        framer = new Framer(OptionalInt.empty());
        frames.clear();
        Random random = new Random(seed);
        long start = random.nextLong() >>> 1;
        long words = 0;
        long second = 0;
        for (int sweep = 0; sweep < 20; sweep++) {
            if (sweep > 0) {
                int seconds = random.nextInt(3, 20);
                second += seconds;
                words += random.nextLong(1, seconds * FULL);
            }
            Map<PortId, Map<Register, Long>> ports = new HashMap<>();
            if (sweep < 2 || sweep == 19 || random.nextBoolean()) {
                ports.put(uplink, Map.of(DATA, start + words));
            }
            if (farEndIsRead) {
                ports.put(farEnd, Map.of(ARRIVED, words));
            }
            sweep(second, ports);
        }
        assertThat(meanUtilization()).isCloseTo((double) words / (FULL * second), within(1e-5));
    }
}
