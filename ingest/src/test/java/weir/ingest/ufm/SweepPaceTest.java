package weir.ingest.ufm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.Nanos;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.Slot;
import weir.formats.Limits;
import weir.formats.ufm.DataUnit;
import weir.formats.ufm.PortSample;
import weir.formats.ufm.Telemetry;

class SweepPaceTest {
    private static final long SECOND = Nanos.PER_SECOND;
    private static final int POLL = 10;

    /** @param samples the second of each endpoint's sample in this sweep */
    private record Swept(long second, long slotSeconds, List<Long> samples) {}

    private boolean timed = true;

    @ParameterizedTest
    @ValueSource(ints = {10, 15, 20, 30, 33, 40})
    void everySampleGivesOneSweepWhateverItsPhase(int period) {
        for (int phase = 0; phase < period; phase++) {
            assertEachOnce(run(600, every(period, phase)), 0, period);
        }
    }

    @Test
    void soDoSamplesWithoutATime() {
        timed = false;
        for (int phase = 0; phase < 30; phase++) {
            assertEachOnce(run(600, every(30, phase)), 0, 30);
        }
    }

    @Test
    void aSlowPaceIsLearntFromTheFirstTwoSamples() {
        List<Swept> sweeps = run(3000, every(300, 100));
        List<Swept> later =
                sweeps.stream().filter(sweep -> sweep.second() >= 200).toList();
        assertEachOnce(later, 0, 300);
        assertThat(later).allMatch(sweep -> sweep.slotSeconds() == 300);
    }

    @Test
    void endpointsOutOfStepShareASweepAndASlowOneHoldsNobodyUp() {
        Random random = new Random(3);
        for (int round = 0; round < 60; round++) {
            List<Swept> sweeps = run(
                    900, every(30, random.nextInt(30)), every(30, random.nextInt(30)), every(300, random.nextInt(300)));
            assertEachOnce(sweeps, 0, 30);
            assertEachOnce(sweeps, 1, 30);
        }
    }

    @Test
    void sweepsGoOnWhenSamplesStop() {
        assertThat(run(200, second -> Math.min(60, second / 30 * 30)))
                .extracting(Swept::second)
                .containsExactly(0L, 30L, 60L, 110L, 140L, 170L);
    }

    private static void assertEachOnce(List<Swept> sweeps, int endpoint, long period) {
        assertThat(sweeps).hasSizeGreaterThan(5);
        for (int i = 1; i < sweeps.size(); i++) {
            assertThat(sweeps.get(i).samples().get(endpoint)
                            - sweeps.get(i - 1).samples().get(endpoint))
                    .as("%s", sweeps)
                    .isEqualTo(period);
        }
    }

    private static LongUnaryOperator every(int period, int phase) {
        return second -> (second + phase) / period * period - phase;
    }

    private List<Swept> run(int seconds, LongUnaryOperator... endpoints) {
        SweepPace pace = new SweepPace();
        List<Cadence> cadences =
                Stream.generate(Cadence::new).limit(endpoints.length).toList();
        List<Swept> sweeps = new ArrayList<>();
        for (long second = 0; second < seconds; second += POLL) {
            long at = second;
            ReadTime now = ReadTime.wall(at * SECOND);
            List<Long> samples = Stream.of(endpoints)
                    .map(endpoint -> endpoint.applyAsLong(at))
                    .toList();
            for (int i = 0; i < endpoints.length; i++) {
                cadences.get(i).see(answer(1_790_000_000 + samples.get(i)), now);
            }
            pace.sweepFor(new Slot(at * SECOND, POLL * SECOND), cadences, now)
                    .ifPresent(slot -> sweeps.add(new Swept(at, slot.lengthNanos() / SECOND, samples)));
        }
        return sweeps;
    }

    private List<PortSample> answer(long second) {
        String text = (timed ? "timestamp," : "") + "node_guid,port_num,PortXmitDataExtended\n"
                + (timed ? second + "," : "") + "0xa1,1," + second + "\n";
        return Telemetry.read(
                        "answer",
                        new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
                        DataUnit.WORDS,
                        Limits.DEFAULT)
                .samples();
    }
}
