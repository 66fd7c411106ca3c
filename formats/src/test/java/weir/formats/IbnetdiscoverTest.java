package weir.formats;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;
import weir.formats.dump.Contents;

class IbnetdiscoverTest {
    @Test
    void readsNamesAddressesAndRates() {
        Contents contents = Samples.read(Samples.CABLES);
        Topology topology = contents.topology();
        Node leaf = topology.node(Samples.LEAF).orElseThrow();

        assertThat(contents.warnings()).isEmpty();
        assertThat(leaf.name()).isEqualTo("aisle #3 \"low\" lid 8");
        assertThat(leaf.lid(30)).contains(new Lid(21));
        assertThat(topology.owner(new Lid(35))).contains(new PortId(Samples.HOST, 2));
        assertThat(topology.cables()).extracting(cable -> cable.rate().gbps()).containsExactlyInAnyOrder(100.0, 40.0);
    }

    @Test
    void readsChassisLabelsRoutersAndAggregationNodes() {
        Contents contents = Samples.read("""
                Chassis 1 (guid 0xb22000000000020)
                Hostname: director
                # Line Nodes
                sysimgguid=0xb22000000000020\t\t# Chassis 1
                switchguid=0xb22000000000020(b22000000000020)\t# Line 2 Chip 1
                Switch 65 "S-0b22000000000020" # "line" base port 0 lid 2 lmc 0
                [13][ext 6] "R-0b22000000000030"[1](b22000000000031) # "gate" lid 3 4xXDR
                [65](1/33/1) "H-0b22000000000028"[1](1)(b22000000000028) # "sharp" lid 4 4xNDR s=4 w=2

                Non-Chassis Nodes
                rtguid=0xb22000000000030
                Rt 1 "R-0b22000000000030" # "gate"
                [1](b22000000000031) "S-0b22000000000020"[13][ext 6] # lid 3 lmc 0 "line" lid 2 4xXDR
                devid=0xcf09
                Ca 1 "H-0b22000000000028" # "sharp"
                [1](1)(b22000000000028) "S-0b22000000000020"[65] # lid 4 lmc 0 "line" lid 2 4xNDR
                """);

        assertThat(contents.warnings()).isEmpty();
        assertThat(contents.topology().nodes())
                .extracting(Node::kind)
                .containsExactly(NodeKind.SWITCH, NodeKind.AGGREGATION_NODE, NodeKind.ROUTER);
        assertThat(contents.topology().node(0).ports()).extracting(Port::label).containsExactly(null, "6", "1/33/1");
    }

    @Test
    void takesTheLowerRateOfEndsThatDisagree() {
        Contents contents = Samples.read(Samples.CABLES.replace("lid 21 2xHDR", "lid 21 1xHDR"));

        assertThat(contents.topology().cables())
                .extracting(cable -> cable.rate().gbps())
                .contains(50.0);
        assertThat(contents.warnings()).extracting(Warning::line).containsExactly(23);
    }

    @Test
    void keepsALinkOfUnknownSpeed() {
        Contents contents = Samples.read(Samples.CABLES.replace("2xHDR", "2xGDR"));

        assertThat(contents.topology().cables()).extracting(Cable::rate).contains(new LinkRate(2, null));
        assertThat(contents.warnings()).hasSize(1);
    }

    @Test
    void keepsTheFirstOfTwoCablesOnAPort() {
        Contents contents = Samples.read(Samples.CABLES.replace("[4]\t\"S-", "[5]\t\"S-"));

        assertThat(contents.topology().cables()).isEqualTo(Samples.topology().cables());
        assertThat(contents.warnings().get(0).message()).contains("shares a port");
    }

    @Test
    void warnsOfAListingCutBetweenNodes() {
        Contents contents = Samples.read(Samples.CABLES.substring(0, Samples.CABLES.lastIndexOf("vendid")));

        assertThat(contents.topology().cables()).hasSize(2);
        assertThat(contents.warnings()).extracting(Warning::line).containsExactly(17);
    }
}
