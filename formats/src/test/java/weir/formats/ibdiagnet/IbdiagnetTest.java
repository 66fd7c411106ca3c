package weir.formats.ibdiagnet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Port;
import weir.formats.FileRead;
import weir.formats.PortCounters;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;

class IbdiagnetTest {
    private static final PortId LEAF_PORT = new PortId(Run.LEAF, 1);

    private static List<String> rates(Contents contents) {
        return contents.topology().cables().stream()
                .map(cable -> cable.rate().toString())
                .toList();
    }

    private static List<Sweep> sweeps(Contents contents) {
        return contents.sweeps(contents.topology(), warning -> {
            throw new AssertionError(warning.toString());
        });
    }

    @Test
    void databaseGivesNodesAndCables() {
        Contents read = Run.read(Run.DATABASE);
        assertThat(read.warnings()).isEmpty();
        assertThat(read.topology().nodes())
                .extracting(node -> node.name() + " " + node.kind())
                .containsExactlyInAnyOrder(
                        "aisle \"3\", low:1 SWITCH",
                        "top SWITCH",
                        "fir7 mlx5_1 ADAPTER",
                        "sum AGGREGATION_NODE",
                        "gate ROUTER");
        assertThat(rates(read)).containsExactlyInAnyOrder("2xNDR", "4xFDR10", "1xXDR");
        assertThat(read.topology().owner(new Lid(35))).contains(new PortId(Run.HOST, 2));
        assertThat(read.topology().node(Run.LEAF).orElseThrow().port(1))
                .contains(new Port(1, null, null, 0, "1/1/1", 3));
    }

    @Test
    void countersKeepBothWidthsAndLeaveOutWhatIsUnknown() {
        for (String file : List.of(Run.DATABASE, Run.PM)) {
            assertThat(Run.read(file).counters())
                    .extracting(PortCounters::values)
                    .containsExactly(
                            Map.of(Counter.XMIT_DATA.extended(), 4660L),
                            Map.of(
                                    Counter.XMIT_DATA.extended(), Long.MIN_VALUE + 1,
                                    Counter.XMIT_WAIT.basic(), 4294967295L,
                                    Counter.SYMBOL_ERRORS.basic(), 65535L));
        }
        Readings readings = sweeps(Run.read(Run.DATABASE)).get(0).readings();
        assertThat(IntStream.range(0, 2).map(readings::waitBytes)).containsExactlyInAnyOrder(8, 0);
    }

    @Test
    void databaseGivesSignalsAndModules() {
        Map<Gauge, Double> gauges = Map.of(
                Gauge.RAW_BER, 3e-7,
                Gauge.EFFECTIVE_BER, 2e-13,
                Gauge.RX_POWER_DBM, -2.5,
                Gauge.TX_POWER_DBM, -10.0,
                Gauge.TEMPERATURE_CELSIUS, 47.0,
                Gauge.RETRANSMISSIONS_PER_SECOND, 17.0);
        Diagnostics read = Run.read(Run.DATABASE).diagnostics();
        assertThat(read.byPort()).containsOnlyKeys(LEAF_PORT);
        PortDiagnostics port = read.of(LEAF_PORT).orElseThrow();
        assertThat(port.gauges()).isEqualTo(gauges);
        assertThat(List.of(port.vendor(), port.partNumber(), port.serial()))
                .containsExactly("Glass, Inc.", "G-400", "S123");
    }

    @Test
    void widthCodesAreNotLaneCountsAndColumnsMayBeMissing() {
        String ports = """
                START_PORTS
                linkspeedactv;PORTNUM;NodeGuid;LinkWidthActv
                1024;1;0x10;16
                1024;2;0x10;2
                4100;3;0x10;2
                END_PORTS
                """;
        assertThat(Run.read(ports).warnings()).singleElement().asString().contains("no section LINKS");
        Contents read = Run.read(ports + """
                START_LINKS
                NodeGuid1,PortNum1,NodeGuid2,PortNum2
                0x10,1,0x21,1
                0x10,2,0x22,1
                0x10,3,0x23,1
                END_LINKS
                START_NODES
                NodeGUID,NodeType
                0x10,2
                0x21,1
                0x22,1
                END_NODES
                """);
        assertThat(rates(read)).containsExactly("2xHDR", "4xHDR", "4x?");
        assertThat(read.warnings()).singleElement().asString().contains("no type for 1 nodes");
    }

    @Test
    void netDumpFindsPortsByTheirLabels() {
        Contents read = Run.read(Run.NET_DUMP);
        assertThat(read.warnings()).isEmpty();
        assertThat(read.topology().cables())
                .containsExactlyInAnyOrder(
                        new Cable(LEAF_PORT, new PortId(Guid.parse("0xc33000000000a02"), 2), LinkRate.parse("2xNDR")),
                        new Cable(new PortId(Run.LEAF, 30), new PortId(Run.SPINE, 14), LinkRate.parse("4xFDR10")));
    }

    @Test
    void fdbsTellsUnreachableFromUnknown() {
        Contents read = Run.read(Run.FDBS);
        ForwardingTable table = read.tables().of(Run.LEAF).orElseThrow();
        assertThat(read.warnings()).isEmpty();
        assertThat(IntStream.of(21, 22, 23, 24, 32).map(table::port))
                .containsExactly(0, 30, ForwardingTable.NO_ROUTE, ForwardingTable.UNKNOWN, 130);
        assertThat(Run.read(Run.FDBS.substring(0, Run.FDBS.lastIndexOf("0x0020")))
                        .warnings())
                .singleElement()
                .asString()
                .contains("stops early");
    }

    @Test
    void farGivesGroupsToAdaptiveLidsOfTheFirstTable() {
        Contents read = Run.read(Run.FAR + "PLFT_NUM: 1, top: 0x0020\n0x0016 9 Free 1\n");
        ForwardingTable table = read.tables().of(Run.LEAF).orElseThrow();
        assertThat(table.groupedLids()).containsExactly(22, 32);
        assertThat(table.group(22)).isEqualTo(table.group(32)).containsExactly(7, 30, 31);
        assertThat(table.port(22)).isEqualTo(30);
        assertThat(read.warnings()).singleElement().asString().contains("only table 0");
    }

    @Test
    void eachFolderIsOneSweep(@TempDir Path root) throws IOException {
        for (String minute : List.of("10:00", "10:05")) {
            Path folder = Files.createDirectory(root.resolve("run" + minute.charAt(4)));
            Map<String, String> files = Map.of(
                    "db_csv", Run.DATABASE,
                    "pm", Run.PM,
                    "net_dump", Run.NET_DUMP,
                    "fdbs", Run.FDBS,
                    "far", Run.FAR,
                    "ar", Run.BANNER + "some other layout\n",
                    "log", "-E- Links Check finished with errors\n",
                    "aguid", "");
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.writeString(
                        folder.resolve("ibdiagnet2." + file.getKey()),
                        file.getValue().replace("10:00", minute));
            }
        }
        Contents read = Dumps.read(List.of(root));
        assertThat(read.warnings()).isEmpty();
        assertThat(read.files()).extracting(FileRead::format).doesNotContainNull();
        assertThat(read.topology()).isEqualTo(Run.read(Run.DATABASE).topology());
        assertThat(sweeps(read))
                .extracting(sweep -> sweep.slot().startNanos())
                .containsExactly(
                        Nanos.of(Instant.parse("2026-03-02T09:00:05Z")),
                        Nanos.of(Instant.parse("2026-03-02T09:05:05Z")));
    }

    @Test
    void pmFillsInForADatabaseThatIsCutAndUndated(@TempDir Path folder) throws IOException {
        Path pm = Files.writeString(folder.resolve("a.pm"), Run.PM);
        Path database = Files.writeString(
                folder.resolve("a.db_csv"),
                Run.DATABASE.substring(Run.DATABASE.indexOf("START_NODES"), Run.DATABASE.indexOf(",ERR")));
        for (List<Path> order : List.of(List.of(pm, database), List.of(database, pm))) {
            Contents read = Dumps.read(order);
            assertThat(sweeps(read))
                    .extracting(sweep -> sweep.readings().size())
                    .containsExactly(2);
            assertThat(read.warnings()).singleElement().asString().contains("END_PM_INFO");
        }
    }

    @Test
    void aCompanionAloneSaysWhatToGive() {
        assertThat(Dumps.readText("ibdiagnet2.log", "-I- Discovery\n").warnings())
                .singleElement()
                .asString()
                .contains("ibdiagnet2.db_csv");
        assertThat(Dumps.readText("ibdiagnet2.ar", "another layout\n").warnings())
                .singleElement()
                .asString()
                .contains("ibdiagnet2.far");
    }
}
