package weir.formats.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

/** Links of 64 Gb/s, on which a stalled nanosecond is one tick of 8 bytes. */
class PortStatisticsTest {
    private static final String EDGES = "# rate: 64\nh0 0 s0 0\nh1 0 s0 1\nh2 0 s0 2\n";
    private static final String HEADINGS = "time,node,port,bytes,stall\n";
    private static final String CODES = """
            # duration: 1 us
            # rate: 64
            # global rate: 32
            0 T 0 R CN 2000 0.000000 0
            0 R 0 T CN 7000 200.000000 3
            0 R 1 R G 400 50.000000 1
            1 R 0 R G 800 0.000000 0
            """;
    private static final Topology STAR = Dumps.readText("edges", EDGES).topology();

    private final List<Warning> warnings = new ArrayList<>();

    private List<Sweep> sweeps(String text) {
        Contents contents = Dumps.readText("stats", text);
        warnings.addAll(contents.warnings());
        return contents.sweeps(contents.topology().linkCount() > 0 ? contents.topology() : STAR, warnings::add);
    }

    private static long lastTotal(List<Sweep> sweeps, Counter counter) {
        Readings last = sweeps.get(sweeps.size() - 1).readings();
        long total = 0;
        for (int row = 0; row < last.size(); row++) {
            total += last.value(row, counter.extended());
        }
        return total;
    }

    @ParameterizedTest
    @ValueSource(strings = {"time_ms", "time_millisecond", "time (msecs)", "timems", "timeMillis"})
    void aUnitOfTimeCountsHoweverItIsSpelt(String heading) {
        assertThat(sweeps(heading + ",node,port,bytes\n1,s0,0,80\n2,s0,0,80\n"))
                .extracting(sweep -> sweep.slot().startNanos())
                .containsExactly(0L, 1_000_000L, 2_000_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"packets,ecn", "Tx Pkts,ECN marked", "sent_packets,marked_packets"})
    void readsPacketsAndMarksPerIntervalOrAsTotals(String headings) {
        String head = "time,node,port,bytes," + headings + "\n";
        for (String text : List.of(
                "# values: per interval\n" + head + "100,s0,0,80,10,1\n200,s0,0,80,20,4\n",
                "# values: cumulative\n" + head + "0,s0,0,0,0,0\n100,s0,0,80,10,1\n200,s0,0,160,30,5\n")) {
            assertThat(lastTotal(sweeps(text), Counter.XMIT_PACKETS)).isEqualTo(30);
            assertThat(lastTotal(sweeps(text), Counter.MARKED_PACKETS)).isEqualTo(5);
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void marksThatAreMissingOrTooManyAreToldOf() {
        String head = "# values: per interval\ntime,node,port,bytes,packets,ecn\n";
        assertThat(sweeps(head + "100,s0,0,80,10,1\n200,s0,0,80,20,\n")
                        .get(2)
                        .readings()
                        .registers())
                .doesNotContain(Counter.MARKED_PACKETS.extended());
        sweeps(head + "100,s0,0,80,10,11\n");
        assertThat(warnings.toString()).contains("lacks ecn in some rows", "more in ecn than in packets");
    }

    @Property(tries = 60, seed = "1")
    void totalsInAnyOrderAndUnitReadAsTheIntervalsThatTheySum(@ForAll long seed) {
        Random random = new Random(seed);
        String gap = List.of(" ", "\t", ",", ";").get(random.nextInt(4));
        int step = 100 + random.nextInt(10_000);
        int steps = 1 + random.nextInt(12);
        StringBuilder intervals = new StringBuilder("# values: per interval\n" + HEADINGS);
        List<String> totals = new ArrayList<>();
        long allWords = 0;
        long allStalls = 0;
        for (int port = 0; port < 3; port++) {
            long words = 0;
            long stalls = 0;
            for (long time = step; time <= (long) steps * step; time += step) {
                long sent = random.nextInt(step);
                long stall = random.nextInt(step / 2);
                words += sent;
                stalls += stall;
                intervals.append(time + ",s0," + port + "," + 4 * sent + "," + stall + "\n");
                totals.add(String.join(
                        gap, "S0", "" + port, "" + stalls, "" + 4 * words, BigDecimal.valueOf(time * 10, 4) + ""));
            }
            allWords += words;
            allStalls += stalls;
        }
        Collections.shuffle(totals, random);
        totals.add(0, String.join(gap, "Router", "Port", "stall_ns", "total_bytes", "time_us"));

        List<Sweep> sweeps = sweeps(intervals.toString());
        assertThat(sweeps).hasSize(steps + 1);
        assertThat(lastTotal(sweeps, Counter.XMIT_DATA)).isEqualTo(allWords);
        assertThat(lastTotal(sweeps, Counter.XMIT_WAIT)).isEqualTo(allStalls);
        List<Sweep> summed = sweeps(String.join("\r\n", totals) + "\r\n");
        assertThat(summed.stream().map(Sweep::slot))
                .containsExactlyElementsOf(sweeps.stream().map(Sweep::slot).toList());
        assertThat(lastTotal(summed, Counter.XMIT_DATA)).isEqualTo(allWords);
        assertThat(lastTotal(summed, Counter.XMIT_WAIT)).isEqualTo(allStalls);
        assertThat(warnings).isEmpty();
    }

    @Property(tries = 400, seed = "2")
    void aDamagedFileIsRefusedOrGivesSweepsInOrder(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(
                List.of(EDGES, CODES, HEADINGS + "1000,s0,0,800,10\n2000,s0,0,400,0\n1000,s0,1,90,7\n2000,s0,1,4,0\n")
                        .get(random.nextInt(3)));
        List<String> noise = List.of("", "\n", ",", " ", "0", "-", ".", "\"", "#", "e99", "254", "9".repeat(17), "NaN");
        for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(3), noise.get(random.nextInt(noise.size())));
        }
        try {
            assertThat(sweeps(text.toString()).stream()
                            .map(sweep -> sweep.slot().startNanos()))
                    .isSorted()
                    .doesNotHaveDuplicates();
        } catch (UnusableInputException refusal) {
            assertThat(refusal).hasMessageContaining("stats");
        }
    }

    @Test
    void aStallMayBeAShareAPercentageOrBytes() {
        for (String rows :
                List.of("stall\n1000,s0,0,0,0.25\n", "stall %\n1000,s0,0,0,25\n", "stall_bytes\n1000,s0,0,0,2000\n")) {
            assertThat(lastTotal(sweeps("time,node,port,bytes," + rows), Counter.XMIT_WAIT))
                    .as(rows)
                    .isEqualTo(250);
        }
    }

    @Test
    void timesSince1970KeepTheirNanoseconds() {
        assertThat(sweeps(HEADINGS + "1772366400000000001,s0,0,80,0\n1772366400000000051,s0,0,40,0\n"))
                .extracting(sweep -> sweep.slot().startNanos())
                .endsWith(1772366400000000001L, 1772366400000000051L);
    }

    @Test
    void whatCannotBeRightIsNamed() {
        sweeps(HEADINGS + """
                1000,s0,0,80000,0
                2000,s0,0,40,
                2000,s0,0,41,0
                1000,s9,0,40,0
                1000,s0,1,-4,0
                """);
        assertThat(warnings.toString())
                .contains("two rows at 2000 ns", "has no cable", "negative", "more bytes or stall", "lacks a stall");
    }

    @Test
    void codesLinksTakeTheRateOfTheirKind() {
        List<Sweep> sweeps = sweeps(CODES);
        assertThat(sweeps.get(0).state().topology().cables())
                .extracting(cable -> cable.rate().gbps())
                .containsExactlyInAnyOrder(64.0, 32.0);
        assertThat(lastTotal(sweeps, Counter.XMIT_DATA)).isEqualTo(10_200 / 4);
        assertThat(lastTotal(sweeps, Counter.XMIT_WAIT)).isEqualTo(200 + 50 / 2);
        assertThat(warnings).isEmpty();
        assertThat(sweeps(CODES.replace("# duration: 1 us\n", ""))).isEmpty();
        assertThat(warnings.toString()).contains("# duration");
    }
}
