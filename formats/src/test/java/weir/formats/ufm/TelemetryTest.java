package weir.formats.ufm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.diagnostics.AlarmRange;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.Measures;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.formats.Dating;
import weir.formats.Limits;
import weir.formats.PortCounters;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class TelemetryTest {
    private static final PortId LEAF = new PortId(Guid.parse("0xf844000000000010"), 17);
    private static final PortId HOST = new PortId(Guid.parse("0x0844000000000a00"), 1);
    private static final String CSV = """
            timestamp,Node_GUID,Port_Number,port_label,node_description,link_partner_node_guid,link_partner_port_num,\
            Link_Speed_Active,Link_Width_Active,Cable_SN,Raw_BER,rx_power_lane_0,rx_power_lane_1,Module_Temperature,\
            PlrXmitRetryCodes,future_field,PortXmitDataExtended
            1775030400000000,0xf844000000000010,17,1/9/1,"row 2, ""top\"\"",0x0844000000000a00,1,NDR,4x,SN77,2e-9,1.5,-2.25,51C,6,x,18446744073709551000
            1775030430000000,0xf844000000000010,17,1/9/1,"row 2, ""top\"\"",0x0844000000000a00,1,NDR,4x,SN77,3e-9,1.5,-2.5,52C,N/A,x,18446744073709551004
            """;
    private static final String PROMETHEUS = """
            # TYPE PortXmitDataExtended counter
            PortXmitDataExtended{source="0xf844000000000010",node_guid="f844000000000010", port_num="17",node_description="a \\"b\\" }"} 9007199254740993 1775030400123
            PortXmitDataExtended{node_guid="844000000000a00",port_num="1"} 1.5e+3 1775030400123
            symbol_error_counter{source="0xf844000000000010",node_guid="f844000000000010", port_num="17"} 65535 1775030400123
            PortXmitWaitExtended{node_guid="844000000000a00",port_num="1"} NaN 1775030400123
            uptime_seconds 40
            """;
    private static final String JSON = """
            2026-04-01 08:00:02 +0000 ufm: {"timestamp": "2026-04-01 08:00:01", "type": "full", "values": [
              {"timestamp": 1775030400000001, "node_guid": "0xf844000000000010", "port_num": 17,
               "Infiniband_MBOut_u_Gb": 18446744073709551000, "Infiniband_Normalized_MBOut_f_u_Percent": 0.25},
              {"node_guid": "0x0844000000000a00", "port_num": 1, "Infiniband_XmitWait_u_Ticks": 88}]}
            """;

    private static Contents read(String text) {
        return Dumps.readText("saved", text);
    }

    private static Telemetry.Answer answer(String text) {
        return Telemetry.read(
                "answer",
                new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
                DataUnit.WORDS,
                Limits.DEFAULT);
    }

    @Test
    void csvGivesSweepsCablesLabelsAndDiagnostics() {
        Contents contents = read(CSV);
        List<Sweep> sweeps = contents.sweeps(contents.topology(), warning -> {});

        assertThat(contents.warnings()).isEmpty();
        assertThat(sweeps)
                .extracting(sweep -> sweep.readings().value(0, Counter.XMIT_DATA.extended()))
                .containsExactly(-616L, -612L);
        assertThat(sweeps.get(0).slot()).isEqualTo(new Slot(1775030400L * Nanos.PER_SECOND, 30 * Nanos.PER_SECOND));
        assertThat(sweeps)
                .extracting(sweep -> sweep.readings().has(0, Counter.LINK_RETRANSMISSIONS.extended()))
                .containsExactly(true, false);
        assertThat(contents.topology().cables()).containsExactly(new Cable(LEAF, HOST, LinkRate.parse("4xNDR")));
        Node leaf = contents.topology().node(LEAF.guid()).orElseThrow();
        assertThat(leaf.isSwitch()).isTrue();
        assertThat(leaf.name()).isEqualTo("row 2, \"top\"");
        assertThat(leaf.port(17).orElseThrow().label()).isEqualTo("1/9/1");
        PortDiagnostics signal = contents.diagnostics().of(LEAF).orElseThrow();
        assertThat(signal.gauges())
                .isEqualTo(Map.of(Gauge.RAW_BER, 3e-9, Gauge.RX_POWER_DBM, -2.5, Gauge.TEMPERATURE_CELSIUS, 52.0));
        assertThat(signal.serial()).isEqualTo("SN77");
    }

    @Test
    void lanesAlarmsAndTheFecHistogramAreRead() {
        Diagnostics read = read("""
                timestamp,node_guid,port_num,rx_power_lane_0,rx_power_lane_1,tx_bias_lane_0,rx_power_low_th,rx_power_high_th,hist0,hist1,hist2,hist3
                1775030400000000,0xf844000000000010,17,1.5,-2.5,7.25,-8,5,900000,40,3,N/A
                1775030400000000,0x0844000000000a00,1,0,0,0,0,0,0,0,0,0
                """).diagnostics();

        assertThat(read.byPort()).containsOnlyKeys(LEAF);
        PortDiagnostics port = read.of(LEAF).orElseThrow();
        assertThat(port.lanes())
                .isEqualTo(Map.of(Gauge.RX_POWER_DBM, Measures.of(1.5, -2.5), Gauge.BIAS_MILLIAMPS, Measures.of(7.25)));
        assertThat(port.alarms()).isEqualTo(Map.of(Gauge.RX_POWER_DBM, new AlarmRange(-8, 5)));
        assertThat(port.fecHistogram()).isEqualTo(Measures.of(900_000, 40, 3));
        assertThat(port.readNanos()).isEqualTo(1_775_030_400L * 1_000_000_000);
    }

    @Test
    void prometheusValuesStayExact() {
        Telemetry.Answer answer = answer(PROMETHEUS);

        assertThat(answer.warnings()).isEmpty();
        assertThat(answer.samples()).extracting(PortSample::port).containsExactly(LEAF, HOST);
        assertThat(answer.samples().get(0).counters())
                .isEqualTo(
                        Map.of(Counter.XMIT_DATA.extended(), 9007199254740993L, Counter.SYMBOL_ERRORS.basic(), 65535L));
        assertThat(answer.samples().get(1).counters()).isEqualTo(Map.of(Counter.XMIT_DATA.extended(), 1500L));
        assertThat(answer.samples().get(1).wallNanos()).hasValue(1775030400123000000L);
    }

    @Test
    void jsonIsReadInEitherUnit() {
        assertThat(read(JSON).counters())
                .extracting(PortCounters::values)
                .containsExactly(
                        Map.of(Counter.XMIT_WAIT.extended(), 88L), Map.of(Counter.XMIT_DATA.extended(), -616L));
        assertThat(answer(JSON).samples())
                .extracting(sample -> sample.wallNanos().orElseThrow())
                .containsExactly(1775030400000001000L, 1775030401000000000L);
        Contents inBytes = Dumps.read(
                "saved",
                new ByteArrayInputStream(JSON.getBytes(StandardCharsets.UTF_8)),
                Limits.DEFAULT,
                DataUnit.BYTES);
        assertThat(inBytes.counters())
                .extracting(PortCounters::values)
                .containsExactly(
                        Map.of(Counter.XMIT_WAIT.extended(), 88L),
                        Map.of(Counter.XMIT_DATA.extended(), 4611686018427387750L));
    }

    @Test
    void planesAreKeptAndTheirSumIsNot() {
        String named = """
                node_guid,port_num,sys_image_guid,aport,port_type,PortXmitDataExtended
                0xa1,3,0xa0,3,aggregated,30
                0xa1,3,0xa0,3,plane,10
                0xa2,3,0xa0,3,plane,20
                0xb1,1,0xb1,0,legacy,7
                """;
        for (String text : List.of(named, named.replace("aggregated", "8").replace("plane", "9"))) {
            assertThat(answer(text).samples())
                    .extracting(sample -> sample.counters().get(Counter.XMIT_DATA.extended()))
                    .containsExactly(10L, 20L, 7L);
        }
    }

    @Test
    void aCountThatASpreadsheetRoundedIsRefused() {
        Contents contents = read("node_guid;port_num;PortXmitDataExtended;PortRcvDataExtended\n0xa1;3;1,23457E+13;9\n");

        assertThat(contents.counters().get(0).values()).containsOnlyKeys(Counter.RCV_DATA.extended());
        assertThat(contents.warnings()).singleElement().asString().contains("saved:2", "rounded by a spreadsheet");
    }

    @Test
    void noCutGivesAWrongValue() {
        for (String text : List.of(CSV, PROMETHEUS, JSON)) {
            List<PortSample> whole = answer(text).samples();
            for (int length = 0; length < text.length(); length++) {
                for (PortSample cut : answer(text.substring(0, length)).samples()) {
                    assertThat(whole)
                            .anyMatch(same -> same.port().equals(cut.port())
                                    && same.wallNanos().equals(cut.wallNanos())
                                    && same.counters()
                                            .entrySet()
                                            .containsAll(cut.counters().entrySet()));
                }
            }
        }
    }

    @Property(seed = "1", tries = 600)
    void damageNeverThrows(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(List.of(CSV, PROMETHEUS, JSON).get(random.nextInt(3)));
        List<String> junk = List.of("", "\n", "999", "\"", "0x", "[", "{", "}", ",", "-", "e9", "\\");
        for (int edit = random.nextInt(6); edit >= 0; edit--) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(5), junk.get(random.nextInt(junk.size())));
        }
        Contents contents = read(text + "\nrate:10\n");

        assertThat(contents.dated(new Dating(true, Dating.NO_TIME)).sweeps(contents.topology(), warning -> {}))
                .hasSizeLessThan(3);
    }

    @ParameterizedTest
    @CsvSource({
        "Link_Down_IB,LINK_DOWNED",
        "LinkDownedCounterExt,LINK_DOWNED",
        "link_down_events,LINK_DOWNED",
        "phy_symbol_errors,SYMBOL_ERRORS",
        "SymbolErrorsExt,SYMBOL_ERRORS",
        "port_rcv_packets,RCV_PACKETS"
    })
    void otherSpellingsAreRead(String name, Counter counter) {
        assertThat(read("node_guid,port_num," + name + "\n0xa1,3,7\n")
                        .counters()
                        .get(0)
                        .values())
                .hasSize(1)
                .allSatisfy((register, value) -> assertThat(register.counter()).isEqualTo(counter));
    }

    @Test
    void ofTwoColumnsForOneErrorTheHigherHolds() {
        assertThat(read("node_guid,port_num,Link_Down_IB,Link_Down\n0xa1,3,7,0\n")
                        .counters()
                        .get(0)
                        .values())
                .containsValue(7L);
    }

    @Test
    void anUnknownColumnIsNamedIfItsCounterIsMissed() {
        String text =
                "node_guid,port_num,PortXmitWait,tx_wait_total,links_gone_down,link_down_reason\n0xa1,3,7,1,2,3\n0xa1,4,7,1,2,3\n";

        assertThat(read(text).warnings()).singleElement().asString().contains("links_gone_down", "LinkDownedCounter");
    }

    @ParameterizedTest
    @CsvSource({"logical_state,Active,Init", "port_state,4,3", "phy_state,LinkUp,Polling"})
    void eachSweepHasItsOwnStatesAndTheTopologyTheLast(String column, String up, String other) {
        String row = ",0xf844000000000010,17,0x0844000000000a00,1,5,";
        Contents contents =
                read("timestamp,node_guid,port_num,link_partner_node_guid,link_partner_port_num,PortXmitWait," + column
                        + "\n1775030400" + row + up + "\n1775030430" + row + other + "\n");

        assertThat(contents.topology().inactiveCables()).hasSize(1);
        assertThat(contents.sweeps(contents.topology(), warning -> {}))
                .extracting(sweep -> sweep.state().topology().cables().size())
                .containsExactly(1, 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1/9/1;12.000", "01/09/2001;", "2001-01-09;", "9-Jan;"})
    void whatASpreadsheetMadeOfALabelOrCountIsLeftOut(String cells) {
        Contents contents = read("node_guid;port_num;port_label;PortXmitWait;PortRcvErrors\n0xa1;3;" + cells + ";9\n");

        assertThat(contents.warnings()).singleElement().asString().contains("is left out");
        assertThat(contents.counters().get(0).values()).containsOnlyKeys(Counter.RCV_ERRORS.basic());
    }

    @Test
    void separatorsOfThousandsAreReadAndARowWithoutItsTimeIsNot() {
        Contents contents = read("""
                timestamp;node_guid;port_num;PortXmitWait;PortRcvErrors
                1.775.030.400;0xa1;3;7 000 000;1,204
                ;0xa1;3;1;1
                """);

        assertThat(contents.counters().get(0).values().values()).containsExactly(7_000_000L, 1204L);
        assertThat(contents.warnings()).singleElement().asString().contains("saved:3", "timestamp is missing");
    }
}
