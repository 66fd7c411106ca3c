package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.formats.Samples.LEAF;
import static weir.formats.Samples.read;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;

/** What the formats of cables say of a link besides its ends and rate. */
class LinkStatesTest {
    private static final PortId TRUNK = new PortId(LEAF, 30);
    private static final String DATABASE = """
            START_NODES
            NodeDesc,NumPorts,NodeType,NodeGUID
            "low",40,2,0xfb22000000000010
            "top",40,2,0x0b22000000000020
            END_NODES
            START_PORTS
            NodeGuid,PortNum,PortState,LinkWidthActv,LinkWidthSup,LinkWidthEn,LinkSpeedActv,LinkSpeedSup,LinkSpeedEn
            0xfb22000000000010,30,%s
            0x0b22000000000020,4,%s
            END_PORTS
            START_LINKS
            NodeGuid1,PortNum1,NodeGuid2,PortNum2
            0xfb22000000000010,30,0x0b22000000000020,4
            END_LINKS
            """;

    private static void assertOnlyTheTrunkIs(LinkState state, Contents contents) {
        assertThat(contents.topology().link(TRUNK)).isEqualTo(Topology.ABSENT);
        assertThat(contents.topology().inactiveCables()).singleElement().satisfies(cable -> {
            assertThat(cable.b()).isEqualTo(TRUNK);
            assertThat(cable.state()).isEqualTo(state);
        });
        assertThat(contents.warnings())
                .singleElement()
                .asString()
                .contains("1 cable is not Active", "top port 4", "(" + state + ")");
    }

    @ParameterizedTest
    @CsvSource({"Initialize,INITIALIZE", "Armed,ARMED", "Down,DOWN"})
    void oneEndThatIsNotActiveTakesTheCableOut(String word, LinkState state) {
        for (String listing : List.of(CableSamples.LINK_INFO, CableSamples.LINK_LINES)) {
            String text = listing.replaceFirst("\\(FDR10\\) Active/", "(FDR10) " + word + "/");

            assertOnlyTheTrunkIs(state, read(text));
            assertOnlyTheTrunkIs(state, read(Samples.CABLES + text));
            assertOnlyTheTrunkIs(state, read(text + Samples.CABLES));
            assertThat(read(text).topology().cables()).hasSize(1);
        }
    }

    @Test
    void aPortThatIsDownTakesOutTheCableOfAnotherFile() {
        String down = """
                Switch: 0x0b22000000000020 top:
                          22    4[  ] ==(                Down/Disabled)==>             [  ] "" ( )
                """;

        assertOnlyTheTrunkIs(LinkState.DOWN, read(Samples.CABLES + down));
    }

    @Test
    void linkListsAndIbdiagnetTellTheStateToo() {
        String netDump = """
                "low", Mellanox, 0xfb22000000000010, LID 21
                  #  : IB# : Sta : LWA : LSA : Neighbor Guid      : N# : NLID : Neighbor Description
                  30 : 30  : ARM : 4x  : 50  : 0x0b22000000000020 : 4  : 22   : "top"
                "top", Mellanox, 0x0b22000000000020, LID 22
                  #  : IB# : Sta : LWA : LSA : Neighbor Guid      : N# : NLID : Neighbor Description
                  4  : 4   : ACT : 4x  : 50  : 0xfb22000000000010 : 30 : 21   : "low"
                """;

        assertOnlyTheTrunkIs(LinkState.ARMED, read(netDump));
        assertOnlyTheTrunkIs(LinkState.INITIALIZE, read(CableSamples.LINK_LIST.replace("ACT SPD=FDR", "INI SPD=FDR")));
        assertOnlyTheTrunkIs(LinkState.INITIALIZE, read(DATABASE.formatted("4,2,3,3,4,7,7", "2,2,3,3,4,7,7")));
    }

    @Test
    void aFabricWithoutASubnetManagerSaysSo() {
        Contents contents = read(CableSamples.LINK_LINES.replace("Active/", "Initialize/"));

        assertThat(contents.topology().cables()).isEmpty();
        assertThat(contents.warnings()).singleElement().asString().contains("2 cables", "start a subnet manager");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2X 53.125 Gbps   | Could be 4X                                                    | 4xHDR",
                "4X 25.78125 Gbps | Could be 106.25 Gbps                                           | 4xNDR",
                "1X 2.5 Gbps      | Could be 12X Could be 10.0 Gbps                                | 4xQDR",
                "4X 10.0 Gbps     | Could be FDR10 (Found link at QDR but expected speed is FDR10) | 4xFDR10",
                "4X 10.0 Gbps     | Could be 12X                                                   | ?x?"
            })
    void iblinkinfoNotesWhatBothEndsCanDo(String rate, String note, String couldBe) {
        Topology topology = read("0xfb22000000000010 \"low\" 21 30[  ] ==( " + rate
                        + " Active/  LinkUp)==> 0x0b22000000000020 22 9[  ] \"Could be 2X\" (" + note + " )\n")
                .topology();

        assertThat(topology.cables()).extracting(Cable::couldBe).containsExactly(LinkRate.parse(couldBe));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "4,16,19,19,2052,3845,3845 | 4,16,19,19,2048,3841,3841 | 4xNDR",
                "4,2,19,19,516,3845,3845   | 4,2,19,19,516,1797,1797   | 4xHDR",
                "4,16,19,19,1028,1797,1797 | 4,16,17,17,1028,1797,1797 | ?x?",
                "4,2,19,19,516,3845,773    | 4,2,19,19,516,3845,3845   | ?x?"
            })
    void theDatabaseGivesWhatIsSupportedAndEnabledAtBothEnds(String near, String far, String couldBe) {
        assertThat(read(DATABASE.formatted(near, far)).topology().cables())
                .extracting(Cable::couldBe)
                .containsExactly(LinkRate.parse(couldBe));
    }
}
