package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class PerfqueryTest {
    private static Map<Register, Long> values(String text) {
        return Samples.read(text).counters().get(0).values();
    }

    @Test
    void keepsBothWidthsUnsigned() {
        assertThat(values(Samples.basic(21, 1, 6) + Samples.extended(21, 1, -40)))
                .containsEntry(Counter.XMIT_DATA.extended(), -40L)
                .containsEntry(Counter.XMIT_WAIT.extended(), 4321L)
                .containsEntry(Counter.XMIT_WAIT.basic(), 4294967295L)
                .containsEntry(Counter.SYMBOL_ERRORS.basic(), 6L);
    }

    @Test
    void anUnsupportedCounterIsUnknown() {
        String text = Samples.basic(21, 1, 6).replace("0x1300", "0x300")
                + Samples.extended(21, 1, 9).replace("0x0000002", "0x0000000");

        assertThat(values(text))
                .containsKey(Counter.XMIT_DATA.extended())
                .doesNotContainKeys(Counter.XMIT_WAIT.basic(), Counter.XMIT_WAIT.extended());
    }

    @Test
    void dropsSumsAndReportsFailures() {
        Contents contents = Samples.read(Samples.extended(21, 255, 900) + Samples.extended(21, 3, 5)
                + "perfquery: iberror: failed: perfextquery\n");

        assertThat(contents.counters()).extracting(PortCounters::port).containsExactly(3);
        assertThat(contents.warnings()).extracting(Warning::line).containsExactly(1, 13);
    }

    @Test
    void aBlockThatLostItsHeaderDoesNotJoinTheOneBefore() {
        String text = Samples.extended(21, 1, 5) + Samples.extended(21, 2, 6).replaceAll("#.*\n", "");

        assertThat(values(text)).containsEntry(Counter.XMIT_DATA.extended(), 5L);
        assertThat(Samples.read(text).warnings()).extracting(Warning::line).containsExactly(7);
    }

    @Test
    void readsDetailsAndSkipsUnknownNames() {
        String text = "# PortXmitDiscardDetails counters: Lid 21 port 1\n"
                + Samples.field("PortSwHOQLifetimeLimitDiscards", 3) + Samples.field("PortNovelDiscards", 4);

        assertThat(values(text)).containsOnly(entry(Counter.HEAD_OF_QUEUE_DISCARDS.basic(), 3L));
    }

    @ParameterizedTest
    @CsvSource({"0x07,8", "0x1f,64", "0x00,0"})
    void theTickOfAnyPortGivesItsChipsUnitOfWait(String tick, int bytes) {
        String text = Samples.extended(21, 1, 5) + "# PortSamplesControl: Lid 21 port 2\n"
                + Samples.field("PortSelect", "0") + Samples.field("Tick", tick);

        assertThat(Samples.read(text)
                        .sweeps(Samples.topology(), warning -> {})
                        .get(0)
                        .readings()
                        .waitBytes(0))
                .isEqualTo(bytes);
    }

    @Test
    void theGuidComesFromTheTopologyOrTheName() {
        String block = Samples.extended(33, 2, 5);

        assertThat(Samples.read(block).counters().get(0).guid()).isNull();
        assertThat(Samples.read(block + Samples.CABLES).counters().get(0).guid())
                .isEqualTo(Samples.HOST);
        assertThat(Dumps.readText("out/" + Samples.HOST + ".txt", block)
                        .counters()
                        .get(0)
                        .guid())
                .isEqualTo(Samples.HOST);
    }

    @Test
    void aCounterAtItsMaximumIsStuck() {
        Map<Register, Long> values = values(Samples.basic(21, 1, 65535)
                + Samples.field("LinkDownedCounter", 255)
                + Samples.field("PortXmitData", 4294967295L));

        assertThat(values.keySet().stream().filter(register -> register.isStuck(values.getOrDefault(register, 0L))))
                .containsExactlyInAnyOrder(
                        Counter.SYMBOL_ERRORS.basic(),
                        Counter.LINK_DOWNED.basic(),
                        Counter.XMIT_DATA.basic(),
                        Counter.XMIT_WAIT.basic());
    }

    @Test
    void aClearedCounterKeepsItsRawValues() {
        String text = "2026-03-02T09:00:00Z\n" + Samples.extended(21, 1, 70_000_000_000L) + "2026-03-02T09:00:20Z\n"
                + Samples.extended(21, 1, 64);

        assertThat(Samples.read(text).sweeps(Samples.topology(), warning -> {}))
                .extracting(sweep -> sweep.readings().value(0, Counter.XMIT_DATA.extended()))
                .containsExactly(70_000_000_000L, 64L);
    }

    @Test
    void theBasicQp1DroppedIsNotTaken() {
        Contents contents = Samples.read("# Port counters: Lid 21 port 1 (CapMask: 0x1300)\n"
                + Samples.field("QP1Dropped", 9) + Samples.field("VL15Dropped", 9));

        assertThat(contents.counters())
                .extracting(PortCounters::values)
                .containsExactly(Map.of(Counter.VL15_DROPPED.basic(), 9L));
    }

    @Test
    void readsTheCountersOfCongestionControl() {
        Contents contents = Dumps.readText("pasted", """
                # PortXmitConCtrl counters: Lid 4 port 2
                PortSelect:......................2
                CounterSelect:...................0x0000
                PortXmitTimeCong:................4000000000
                # PortRcvConCtrl counters: Lid 4 port 2
                PortSelect:......................2
                CounterSelect:...................0x0000
                PortPktRcvFECN:..................12
                PortPktRcvBECN:..................7
                """);

        assertThat(contents.warnings()).isEmpty();
        assertThat(contents.counters().get(0).values())
                .containsEntry(Counter.XMIT_TIME_CONGESTED.basic(), 4_000_000_000L)
                .containsEntry(Counter.RCV_FECN.basic(), 12L)
                .containsEntry(Counter.RCV_BECN.basic(), 7L);
    }
}
