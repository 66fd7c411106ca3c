package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;
import weir.formats.export.OpenSmTables;

class TableDumpTest {
    private static ForwardingTable table(String text) {
        return Samples.read(text).tables().of(Samples.LEAF).orElseThrow();
    }

    @Test
    void readsDecimalPortsAndTakesGapsAsNoRoute() {
        assertThat(IntStream.of(0x15, 0x16, 0x20, 0x17, 0x24, 0x25).map(table(Samples.TABLE)::port))
                .containsExactly(
                        0, 30, 130, ForwardingTable.NO_ROUTE, ForwardingTable.NO_ROUTE, ForwardingTable.UNKNOWN);
    }

    @Test
    void aHighestLidThatIsAMultipleOf64IsUnknownExceptFromOpensm() {
        assertThat(table(Samples.TABLE.replace("0x24]", "0x80]")).port(128)).isEqualTo(ForwardingTable.UNKNOWN);
        assertThat(table("""
                Unicast lids [0-128] of switch Lid 21 guid 0xfb22000000000010 ('low'):
                0x0015 000 # Switch portguid 0xfb22000000000010: 'low'
                128 lids dumped
                """).port(128)).isEqualTo(ForwardingTable.NO_ROUTE);
    }

    private static final String FAILED = "SubnGet(LFT) failed on switch 'low' DR path slid 0; dlid 0; 0,1 Node GUID"
            + " 0xfb22000000000010 SMA LID 2; MAD status 0x0 AM 0x1\n";

    /** As dump_fts -n prints 150 LIDs. */
    private static String dump(IntUnaryOperator portOfLid) {
        return IntStream.rangeClosed(1, 150)
                .mapToObj(lid -> "0x%04x %03d \n".formatted(lid, portOfLid.applyAsInt(lid)))
                .collect(Collectors.joining(
                        "",
                        "Unicast lids [0x0-0x96] of switch Lid 2 guid 0xfb22000000000010 (low):\n",
                        "150 valid lids dumped \n"));
    }

    @Test
    void aBlockWhoseQueryFailedIsUnknownWhereverTheComplaintLanded() {
        String dump = dump(lid -> 1 + lid % 64);
        for (int at = 0; at <= dump.length(); at += at < dump.indexOf('\n') ? dump.indexOf('\n') + 1 : 1) {
            Contents read = Samples.read(dump.substring(0, at) + FAILED + dump.substring(at));
            ForwardingTable table = read.tables().of(Samples.LEAF).orElseThrow();

            for (int lid = 1; lid <= 150; lid++) {
                assertThat(table.port(lid))
                        .as("LID %d, with the complaint at %d", lid, at)
                        .isIn(ForwardingTable.UNKNOWN, lid / 64 == 1 ? ForwardingTable.UNKNOWN : 1 + lid % 64);
            }
            assertThat(table.entryCount()).isGreaterThanOrEqualTo(150 - 64 - 1);
            assertThat(read.warnings()).anyMatch(warning -> warning.message().contains("LIDs 64 to 127"));
        }
    }

    @Test
    void aFirstBlockOfZerosIsUnknownWithoutTheComplaint() {
        ForwardingTable table = table(dump(lid -> lid < 64 ? 0 : 7));

        assertThat(IntStream.of(1, 63, 64).map(table::port))
                .containsExactly(ForwardingTable.UNKNOWN, ForwardingTable.UNKNOWN, 7);
    }

    @Property(tries = 30, seed = "4")
    void writtenTablesReadBackAndGiveOpenSmNoLidBeyondItsFirstBlock(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int lmc = random.nextInt(3);
        List<Node> nodes = new ArrayList<>();
        nodes.add(new Node(
                Samples.LEAF, NodeKind.SWITCH, "low", 36, null, List.of(Port.addressed(0, Samples.LEAF, new Lid(1)))));
        ForwardingTable.Builder routes = new ForwardingTable.Builder().route(1, 0);
        for (int lid = 2; lid < 400; lid++) {
            routes.route(lid, 1 + random.nextInt(36));
            if (lid % 4 == 0 && random.nextBoolean()) {
                Port port = new Port(1, new Guid(1000 + lid), new Lid(lid), lmc, null, 0);
                nodes.add(new Node(new Guid(lid), NodeKind.ADAPTER, "portguid 0x1 guid 0x2", 1, null, List.of(port)));
            }
        }
        ForwardingTables tables = new ForwardingTables(Map.of(Samples.LEAF, routes.build()));
        StringWriter text = new StringWriter();
        OpenSmTables.write(new Topology(nodes, List.of()), tables, text);

        Contents read = Samples.read(text.toString());
        assertThat(read.tables()).isEqualTo(tables);
        assertThat(read.warnings()).isEmpty();
        assertThat(text.toString()
                        .substring(0, text.toString().indexOf(OpenSmTables.BY_NUMBER))
                        .lines()
                        .skip(1))
                .allMatch(line -> Integer.decode(line.strip().split(" ", 2)[0]) < 64);
    }

    @Test
    void lostLinesAreUnknown() {
        String text = Samples.TABLE.replaceAll("0x0016 .*\n", "");

        assertThat(table(text).port(0x16)).isEqualTo(ForwardingTable.UNKNOWN);
        assertThat(Samples.read(text).warnings()).extracting(Warning::line).containsExactly(6);
    }

    @Test
    void aRepeatedLidKeepsItsFirstPort() {
        String text = Samples.TABLE.replace("0x0020", "0x0016");

        assertThat(table(text).port(0x16)).isEqualTo(30);
        assertThat(Samples.read(text).warnings()).extracting(Warning::line).containsExactly(6);
    }

    @Test
    void entriesUnderADamagedHeaderDoNotJoinTheTableBefore() {
        String text = Samples.TABLE.replaceAll("3 valid.*\n", "") + "Unicast lids [0x0-0x24] of swi\n0x0022 007\n";

        assertThat(table(text).port(0x22)).isEqualTo(ForwardingTable.UNKNOWN);
    }

    @Test
    void readsEveryEntryOfAFullListing() {
        ForwardingTable table = table("""
                Unicast lids [0x0-0x3] of switch Lid 2 guid 0xfb22000000000010 (low):
                0x0000 255 : (path #0 - illegal port)
                0x0001 255 : (illegal port)
                0x0002 000 : (Switch portguid 0xfb22000000000010: 'low')
                0x0003 017 : (path #2 out of 2: portguid 0x0b22000000000a02)
                """);

        assertThat(IntStream.of(1, 2, 3).map(table::port)).containsExactly(ForwardingTable.NO_ROUTE, 0, 17);
    }

    @Test
    void repeatsAreCountedInOneWarning() {
        String text = Samples.TABLE.replace("3 valid", "0x0016 030\n0x0016 031\n5 valid");

        assertThat(table(text).entryCount()).isEqualTo(3);
        assertThat(Samples.read(text).warnings()).singleElement().asString().contains(":7: 2 entries");
    }
}
