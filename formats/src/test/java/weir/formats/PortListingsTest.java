package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.PortId;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;

/** The formats that print port GUIDs, or none. */
class PortListingsTest {
    private static List<Double> gbps(String text) {
        return Samples.read(text).topology().cables().stream()
                .map(cable -> cable.rate().gbps())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "2.5 Gbps,8",
        "5.0 Gbps,16",
        "10.0 Gbps,32",
        "10.0 Gbps (FDR10),40",
        "25.78125 Gbps,100",
        "106.25 Gbps,400",
        "212.5 Gbps,800",
        "425.0 Gbps,NaN",
        "undefined (9),NaN"
    })
    void aLaneSpeedGivesTheDataRateEvenWithoutAHeading(String lane, double expected) {
        assertThat(gbps("   6   3[  ] ==( 4X " + lane + " Active/  LinkUp)==>   40   1[  ] \"fir3 mlx5_0\" ( )\n"))
                .containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource({"2.5,SDR", "5,DDR", "10,QDR", "14,FDR", "25,EDR", "100,NDR", "200,XDR", "??,?"})
    void aLinkListNamesSpeedsByLane(String lane, String speed) {
        assertThat(Samples.read(CableSamples.LINK_LIST.replace("SPD=50", "SPD=" + lane))
                        .topology()
                        .cables())
                .extracting(cable -> cable.rate().toString())
                .contains("2x" + speed);
    }

    @Test
    void eachPortHasItsOwnRateAndAnEmptyOneIsNoLink() {
        assertThat(gbps("""
                SW     6 78 0x0b22000000000010 4x SDR                                    'low (aisle 3)'
                SW     6  5 0x0b22000000000010 4x ???                                    low (aisle 3)
                SW     6  4 0x0b22000000000010 2x NDR - CA    40  1 0x0b22000000000b00 ( 'low (aisle 3)' - 'fir3 mlx5_0' )
                SW     6  3 0x0b22000000000010 4x EDR - RT    41  1 0x0b22000000000c00 ( 'low (aisle 3)' - 'gate' )
                """)).containsExactly(100.0, 200.0);
    }

    @Test
    void namesKeepTheirQuotesAndTellAggregationNodes() {
        Topology topology = Samples.read("""
                SW 6  2 0x0b22000000000010 4x NDR   'a' - 'b'
                SW 6  1 0x0b22000000000010 4x NDR - RT 7 1 0x0b22000000000020 ( 'a' - 'b' - 'MF0;jo's:Q/U1' )
                SW 6 65 0x0b22000000000010 4x NDR - CA 8 1 0x0b22000000000028 ( 'a' - 'b' - 'Acme Aggregation Node' )
                """).topology();

        assertThat(topology.nodes())
                .extracting(Node::name, Node::kind)
                .containsExactly(
                        tuple("a' - 'b", NodeKind.SWITCH),
                        tuple("MF0;jo's:Q/U1", NodeKind.ROUTER),
                        tuple("Acme Aggregation Node", NodeKind.AGGREGATION_NODE));
    }

    @Test
    void portsInStepAreOneAdapterButASharedNameIsNot() {
        Topology topology = Samples.read("""
                CA 40 1 0x0b22000000000b01 4x FDR - SW 6 1 0x0b22000000000010 ( 'Acme HCA' - 'low' )
                CA 41 2 0x0b22000000000b02 4x FDR - SW 6 2 0x0b22000000000010 ( 'Acme HCA' - 'low' )
                CA 42 1 0x0b22000000000b03 4x FDR - SW 6 3 0x0b22000000000010 ( 'Acme HCA' - 'low' )
                """).topology();

        assertThat(topology.nodes()).extracting(node -> node.ports().size()).containsExactly(1, 2, 1);
    }

    @Test
    void aPeerWithoutAGuidGetsAStandInUntilAFileNamesIt() {
        String switches = CableSamples.LINK_INFO.substring(CableSamples.LINK_INFO.indexOf("Switch"));

        Contents alone = Samples.read(switches);

        assertThat(alone.topology().node(0).guid()).hasToString("0x0200000000000020");
        assertThat(alone.topology().node(0).kind()).isEqualTo(NodeKind.ADAPTER);
        assertThat(alone.warnings()).anyMatch(warning -> warning.message().contains("stand-ins"));
        assertThat(Samples.read(switches + Samples.CABLES).topology()).isEqualTo(Samples.topology());
    }

    @Test
    void portsThatLostTheirHeadingDoNotJoinTheSwitchAbove() {
        Topology topology = Samples.read(CableSamples.LINK_INFO.replaceAll("Switch.* top:\n", ""))
                .topology();

        assertThat(topology.cables()).hasSize(2);
        assertThat(topology.link(new PortId(Samples.LEAF, 4))).isEqualTo(Topology.ABSENT);
    }

    @Test
    void aFabricWithoutLidsIsJoinedByNames() {
        String text = CableSamples.LINK_INFO.replaceAll(" (21|22|32) ", " 0 ");

        assertThat(Samples.read(text).topology().cables())
                .isEqualTo(Samples.read(CableSamples.LINK_INFO).topology().cables());
    }

    @Test
    void adaptersWithOneNameOrNoneStayApart() {
        assertThat(Samples.read("""
                Ca 1 "H-0b22000000000b00" # "Acme HCA"
                Ca 1 "H-0b22000000000c00" # "Acme HCA"
                Ca 1 "H-0b22000000000d00" # ""
                """).topology().nodes())
                .extracting(Node::name)
                .containsExactly("Acme HCA", "Acme HCA", "");
    }
}
