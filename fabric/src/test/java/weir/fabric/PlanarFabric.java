package weir.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/** Makes an XDR fabric of an ordinary one: a chip of each switch and a lane of each cable for every plane. */
public final class PlanarFabric {
    public static final LinkRate LANE = LinkRate.parse("1xXDR");
    private static final int MANAGEMENT_PORT = 200;

    private PlanarFabric() {}

    /** Chips add their plane to the switch's GUID, and are chained by their management ports. */
    public static Topology of(Topology single, int planes) {
        List<Node> nodes = new ArrayList<>();
        List<Cable> cables = new ArrayList<>();
        for (Node node : single.nodes()) {
            Port own = node.ports().get(0);
            if (!node.isSwitch()) {
                List<Port> lanes = IntStream.rangeClosed(1, planes)
                        .mapToObj(plane -> new Port(plane, own.portGuid(), own.lid(), 0, null, 0))
                        .toList();
                nodes.add(new Node(node.guid(), node.kind(), node.name(), planes, node.guid(), lanes));
            }
            for (int plane = 1; node.isSwitch() && plane <= planes; plane++) {
                Guid chip = chip(node.guid(), plane);
                Lid lid = new Lid(node.lid(0).orElseThrow().value() + 1000 * plane);
                String name = "MF0;" + node.name() + ":Q3400_RA/U" + plane;
                nodes.add(new Node(chip, node.kind(), name, 0, node.guid(), List.of(Port.addressed(0, chip, lid))));
                if (plane > 1) {
                    PortId previous = new PortId(chip(node.guid(), plane - 1), MANAGEMENT_PORT + 1);
                    cables.add(new Cable(previous, new PortId(chip, MANAGEMENT_PORT), LinkRate.parse("1xNDR")));
                }
            }
        }
        for (Cable cable : single.cables()) {
            IntStream.rangeClosed(1, planes)
                    .forEach(plane -> cables.add(
                            new Cable(lane(single, cable.a(), plane), lane(single, cable.b(), plane), LANE)));
        }
        return new Topology(nodes, cables);
    }

    public static Guid chip(Guid ofSwitch, int plane) {
        return new Guid(ofSwitch.value() + plane);
    }

    public static PortId lane(Topology single, PortId port, int plane) {
        return single.isSwitch(single.indexOf(port.guid()))
                ? new PortId(chip(port.guid(), plane), port.port())
                : new PortId(port.guid(), plane);
    }
}
