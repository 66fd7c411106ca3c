package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.formats.dump.Contents;

class IbqueryerrorsTest {
    private static final String SUMMARY = """

            ## Summary: 3 nodes checked, 2 bad nodes found
            ##          78 ports checked, 3 ports have errors beyond threshold
            ## Thresholds:
            ## Suppressed:
            """;
    private static final String CLEAN = SUMMARY.replace("3 ports have", "0 ports have");
    static final String REPORT = """
            Errors for "bjørk7 mlx5_1"
               GUID 0xb22000000000a02 port 2: [LinkDownedCounter == 2 (2.000)] [PortNovelErrors == 1] [PortXmitData == 768 (3.000KB)]
            Errors for 0xfb22000000000010 "low"
               GUID 0xfb22000000000010 port ALL: [SymbolErrorCounter == 30] [PortXmitWait == 61]
               GUID 0xfb22000000000010 port 1: [SymbolErrorCounter == 19]
               GUID 0xfb22000000000010 port 30: [SymbolErrorCounter == 11] [PortXmitWait == 61]
            """ + SUMMARY;

    private static Map<Register, Long> values(String fields) {
        return Samples.read("GUID 0xb22000000000020 port 4: " + fields + "\n")
                .counters()
                .get(0)
                .values();
    }

    @Test
    void readsPortsButNotSumsAndFindsAnAdapterByItsPortGuid() {
        Contents contents = Samples.read(REPORT + Samples.CABLES);

        assertThat(contents.warnings()).isEmpty();
        assertThat(contents.counters())
                .extracting(PortCounters::guid, PortCounters::port, PortCounters::values)
                .containsExactly(
                        tuple(
                                Samples.HOST,
                                2,
                                Map.of(Counter.LINK_DOWNED.extended(), 2L, Counter.XMIT_DATA.extended(), 768L)),
                        tuple(Samples.LEAF, 1, Map.of(Counter.SYMBOL_ERRORS.basic(), 19L)),
                        tuple(
                                Samples.LEAF,
                                30,
                                Map.of(Counter.SYMBOL_ERRORS.basic(), 11L, Counter.XMIT_WAIT.basic(), 61L)));
    }

    @Test
    void detailsTakeTheirMeaningFromTheTotalBeforeThem() {
        Map<Register, Long> swapped = values(
                "[PortRcvErrors == 6] [PortNeighborMTUDiscards == 4] [PortXmitDiscards == 9] [PortDLIDMappingErrors == 8]");

        assertThat(swapped)
                .containsEntry(Counter.MALFORMED_PACKETS.basic(), 4L)
                .containsEntry(Counter.HEAD_OF_QUEUE_DISCARDS.basic(), 8L)
                .isEqualTo(values("[PortRcvErrors == 6] [PortMalformedPktErrors == 4] [PortXmitDiscards == 9] "
                        + "[PortSwHOQLifetimeLimitDiscards == 8]"));
    }

    @Test
    void aNarrowDataCounterShowsWhenStuck() {
        assertThat(values("[PortXmitData == 4294967295 (16.000GB)] [PortRcvData == 18446744073709551614 (64.000EB)]"))
                .containsOnly(entry(Counter.XMIT_DATA.basic(), 4294967295L), entry(Counter.RCV_DATA.extended(), -2L));
    }

    @Test
    void dataCountersWithLinksJoinNodeAndPortGuids() {
        Contents contents = Samples.read("""
                Data Counters for 0xb22000000000a00 "fir3"
                   GUID 0xb22000000000a00 port 2: [PortXmitData == 0 (0.000B)]
                       Link info:     32   2[  ] ==( 2X 53.125 Gbps Active/  LinkUp)==>  0xfb22000000000010     21    1[  ] "low" ( )
                Data Counters for 0xfb22000000000010 "low"
                   GUID 0xfb22000000000010 port ALL: [PortXmitData == 256 (1.000KB)]
                   GUID 0xfb22000000000010 port 1: [PortXmitData == 256 (1.000KB)]
                       Link info:     21   1[  ] ==( 2X 53.125 Gbps Active/  LinkUp)==>  0x0b22000000000a02     32    2[  ] "fir3" ( )
                """ + CLEAN);

        assertThat(contents.warnings()).isEmpty();
        assertThat(contents.topology().nodes())
                .extracting(Node::kind)
                .containsExactly(NodeKind.ADAPTER, NodeKind.SWITCH);
        assertThat(contents.topology().cables())
                .hasSize(1)
                .isSubsetOf(Samples.topology().cables());
        assertThat(contents.counters()).extracting(PortCounters::guid).containsExactly(Samples.HOST, Samples.LEAF);
    }

    @Test
    void aFailedQueryIsAWarningBesideTheData() {
        Contents contents =
                Samples.read("ibwarn: [88] print_errors: IB_GSI_PORT_COUNTERS query failed on top, Lid 22 port 4\n"
                        + REPORT.replace("## Suppressed", "##          1 PMA query failures\n## Suppressed"));

        assertThat(contents.counters()).hasSize(3);
        assertThat(contents.warnings()).extracting(Warning::line).containsExactly(1, 12);
    }

    @Test
    void aCleanRunGivesNoCountersAndAFailedOneAWarning() {
        Contents failed = Samples.read("Query SA failed: No route to host; sa call path_query failed\n");

        assertThat(Samples.read(CLEAN).counters()).isEmpty();
        assertThat(Samples.read(CLEAN).warnings()).isEmpty();
        assertThat(failed.warnings()).singleElement().asString().contains("measured nothing");
    }

    @Test
    void runsAreSweepsAtTheTimesAboveThem() {
        String text = "2026-03-02T09:00:00Z\n" + REPORT + "2026-03-02T09:00:30Z\n" + REPORT;

        assertThat(Samples.read(text).sweeps(Samples.topology(), warning -> {}))
                .extracting(sweep -> sweep.readings().size())
                .containsExactly(4, 4);
    }

    @Test
    void everyCutWarnsAndGivesNoWrongValue() {
        List<PortCounters> whole = Samples.read(REPORT).counters();
        for (int length = REPORT.indexOf('\n'); length < REPORT.indexOf("checked"); length++) {
            Contents cut = Samples.read(REPORT.substring(0, length));

            assertThat(cut.warnings()).isNotEmpty();
            for (int port = 0; port < cut.counters().size(); port++) {
                assertThat(whole.get(port).values())
                        .containsAllEntriesOf(cut.counters().get(port).values());
            }
        }
    }

    private static final PortId TRUNK = new PortId(Samples.SPINE, 4);
    private static final String BAD = """
            Errors for 0xb22000000000020 "top"
               GUID 0xb22000000000020 port 4: [SymbolErrorCounter == 900 (900.000)]
            """ + SUMMARY.replace("3 ports have", "1 ports have");

    /** The symbol errors of the spine's port in each sweep; -1 where they are unknown. */
    private static List<Long> symbolErrors(String... runs) {
        StringBuilder text = new StringBuilder();
        for (int run = 0; run < runs.length; run++) {
            text.append("2026-03-02T09:0" + run + ":00Z\n").append(runs[run]);
        }
        Register wide = Counter.SYMBOL_ERRORS.extended();
        return Samples.read(text.toString()).sweeps(Samples.topology(), warning -> {}).stream()
                .map(Sweep::readings)
                .map(readings -> IntStream.range(0, readings.size())
                        .filter(row -> readings.portId(row).equals(TRUNK) && readings.has(row, wide))
                        .mapToObj(row -> readings.value(row, wide))
                        .findFirst()
                        .orElse(-1L))
                .toList();
    }

    @Test
    void aPortThatACompleteRunLeavesOutIsCleanInTheRegisterThatOtherRunsShow() {
        assertThat(symbolErrors(REPORT, BAD, CLEAN, CLEAN.replace("Thresholds:", "(null)")))
                .containsExactly(0L, 900L, 0L, 0L);
        assertThat(symbolErrors(CLEAN.replace("3 nodes", "2 nodes"), BAD))
                .as("only the switches were checked")
                .containsExactly(0L, 900L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "3 nodes checked | 2 nodes checked",
                "3 ports have    | 4 ports have",
                "Suppressed:     | Suppressed: VL15Dropped SymbolErrorCounter",
                "Suppressed:     | 1 PMA query failures\\n## Suppressed:",
                "Suppressed:     | Supp",
                "Thresholds:     | Thresholds: [PortRcvErrors = 1][Symbol",
                "== 11]          | == 1"
            })
    void aPortThatAnIncompleteRunLeavesOutIsUnknown(String whole, String lacking) {
        assertThat(symbolErrors(REPORT.replace(whole, lacking.replace("\\n", "\n")), BAD))
                .doesNotContain(0L)
                .endsWith(900L);
    }

    @Test
    void aFailedQueryLeavesOnlyItsNodeUnknown() {
        String failed = "ibwarn: [88] print_errors: IB_GSI_PORT_COUNTERS query failed on a, b, Lid %d port 4\n"
                + REPORT.replace("## Suppressed", "##          1 PMA query failures\n## Suppressed");

        assertThat(symbolErrors(failed.formatted(22), failed.formatted(32), BAD))
                .containsExactly(-1L, 0L, 900L);
    }

    @Test
    void aThresholdIsTheMostThatAnUnlistedCounterCanHold() {
        String limited = REPORT.replace("Thresholds:", "Thresholds: [SymbolErrorCounter = 10][PortRcvErrors = 5]");

        assertThat(symbolErrors(limited, BAD)).containsExactly(10L, 900L);
        assertThat(symbolErrors(limited)).containsExactly(-1L);
    }

    @Test
    void aRunForDataCountersSaysNothingOfErrors() {
        String data =
                "Data Counters for 0xb22000000000020 \"top\"\n GUID 0xb22000000000020 port 4: [PortXmitData == 4 (16.000B)]\n"
                        + CLEAN;

        assertThat(symbolErrors(data, data, BAD)).doesNotContain(0L);
    }

    @Test
    void aCounterThatAListedRowLacksIsZeroButWaitOnlyWhereTheNodeHasIt() {
        Readings readings = Samples.read(REPORT)
                .sweeps(Samples.topology(), warning -> {})
                .get(0)
                .readings();

        assertThat(IntStream.range(0, readings.size())).hasSize(4).allSatisfy(row -> {
            assertThat(readings.has(row, Counter.RCV_ERRORS.basic())).isTrue();
            assertThat(readings.value(row, Counter.RCV_ERRORS.basic())).isZero();
            assertThat(readings.has(row, Counter.XMIT_WAIT.basic()))
                    .isEqualTo(readings.guid(row).equals(Samples.LEAF));
        });
    }
}
