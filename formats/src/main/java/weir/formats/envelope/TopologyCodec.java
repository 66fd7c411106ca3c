package weir.formats.envelope;

import java.util.Optional;
import java.util.stream.Stream;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;
import weir.formats.envelope.wire.Wire;

/** Maps a topology to its schema, and back. */
final class TopologyCodec {
    private TopologyCodec() {}

    static Wire.Topology write(Topology topology) {
        Wire.Topology.Builder out = Wire.Topology.newBuilder();
        topology.nodes().forEach(node -> out.addNodes(write(node)));
        topology.cables().forEach(cable -> out.addCables(write(cable)));
        topology.inactiveCables().forEach(cable -> out.addInactiveCables(write(cable)));
        return out.build();
    }

    private static Wire.Topology.Node write(Node node) {
        Wire.Topology.Node.Builder out = Wire.Topology.Node.newBuilder()
                .setGuid(node.guid().value())
                .setKind(WireEnum.NODE_KIND.write(node.kind()))
                .setName(node.name())
                .setPortCount(node.portCount())
                .setDeviceId(node.deviceId());
        Optional.ofNullable(node.systemGuid()).map(Guid::value).ifPresent(out::setSystemGuid);
        node.ports().forEach(port -> out.addPorts(write(port)));
        return out.build();
    }

    private static Wire.Topology.Port write(Port port) {
        Wire.Topology.Port.Builder out = Wire.Topology.Port.newBuilder()
                .setNumber(port.number())
                .setLmc(port.lmc())
                .setPlane(port.plane());
        Optional.ofNullable(port.portGuid()).map(Guid::value).ifPresent(out::setGuid);
        Optional.ofNullable(port.lid()).map(Lid::value).ifPresent(out::setLid);
        Optional.ofNullable(port.label()).ifPresent(out::setLabel);
        return out.build();
    }

    private static Wire.Topology.Cable write(Cable cable) {
        LinkSpeed speed = cable.rate().speed();
        return Wire.Topology.Cable.newBuilder()
                .setAGuid(cable.a().guid().value())
                .setAPort(cable.a().port())
                .setBGuid(cable.b().guid().value())
                .setBPort(cable.b().port())
                .setCouldBe(cable.couldBe().isKnown() ? cable.couldBe().toString() : "")
                .setState(cable.state() == LinkState.ACTIVE ? "" : cable.state().toString())
                .setLanes(cable.rate().lanes())
                .setSpeed(
                        speed != null
                                ? speed.name()
                                : cable.rate().isKnown() ? cable.rate().toString() : "")
                .build();
    }

    static Topology read(Wire.Topology in) {
        return new Topology(
                in.getNodesList().stream().map(TopologyCodec::read).toList(),
                Stream.concat(
                                in.getCablesList().stream().map(cable -> read(cable, LinkState.ACTIVE)),
                                in.getInactiveCablesList().stream()
                                        .map(cable -> read(
                                                cable,
                                                LinkState.named(cable.getState())
                                                        .orElse(LinkState.DOWN))))
                        .toList());
    }

    private static Node read(Wire.Topology.Node in) {
        return new Node(
                new Guid(in.getGuid()),
                WireEnum.NODE_KIND.read(in.getKind()),
                in.getName(),
                in.getPortCount(),
                in.hasSystemGuid() ? new Guid(in.getSystemGuid()) : null,
                in.getPortsList().stream().map(TopologyCodec::read).toList(),
                in.getDeviceId());
    }

    private static Port read(Wire.Topology.Port in) {
        return new Port(
                in.getNumber(),
                in.hasGuid() ? new Guid(in.getGuid()) : null,
                in.hasLid() ? new Lid(in.getLid()) : null,
                in.getLmc(),
                in.hasLabel() ? in.getLabel() : null,
                in.getPlane());
    }

    private static Cable read(Wire.Topology.Cable in, LinkState state) {
        LinkRate ofModel = LinkRate.parse(in.getSpeed());
        return new Cable(
                new PortId(new Guid(in.getAGuid()), in.getAPort()),
                new PortId(new Guid(in.getBGuid()), in.getBPort()),
                ofModel.isKnown()
                        ? ofModel
                        : new LinkRate(
                                in.getLanes(), LinkSpeed.named(in.getSpeed()).orElse(null)),
                LinkRate.parse(in.getCouldBe()),
                state);
    }
}
