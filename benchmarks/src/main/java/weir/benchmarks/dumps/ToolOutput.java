package weir.benchmarks.dumps;

import java.util.Locale;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/** What InfiniBand's tools would print of a simulated fabric. */
public final class ToolOutput {
    private ToolOutput() {}

    /** The counters of the port that a link leaves. */
    public static String perfquery(Topology topology, int link, long sentWords, long receivedWords, long waitTicks) {
        int port = topology.portNumber(link);
        return String.format(
                Locale.ROOT,
                """
                # Port extended counters: Lid %s port %d (CapMask: 0x5300 CapMask2: 0x0000002)
                PortXmitData:....................%d
                PortRcvData:.....................%d
                PortXmitWait:....................%d
                """,
                topology.node(topology.source(link)).lid(port).orElseThrow(),
                port,
                sentWords,
                receivedWords,
                waitTicks);
    }

    public static String ibnetdiscover(Topology topology) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < topology.nodeCount(); index++) {
            Node node = topology.node(index);
            text.append("\nvendid=0x2c9\ndevid=0xd2f2\nsysimgguid=")
                    .append(node.guid())
                    .append('\n')
                    .append(node.isSwitch() ? "Switch\t" : "Ca\t")
                    .append(node.portCount())
                    .append(' ')
                    .append(id(node))
                    .append("\t\t# \"")
                    .append(node.name())
                    .append('"')
                    .append(
                            node.isSwitch()
                                    ? " enhanced port 0 lid " + node.lid(0).orElseThrow() + " lmc 0\n"
                                    : "\n");
            for (int link = topology.firstLink(index); link < topology.endLink(index); link++) {
                Node peer = topology.node(topology.target(link));
                int port = topology.portNumber(link);
                int peerPort = topology.portNumber(topology.reverse(link));
                text.append(port(node, port))
                        .append('\t')
                        .append(id(peer))
                        .append(port(peer, peerPort))
                        .append("\t\t# ")
                        .append(node.isSwitch() ? "" : "lid " + node.lid(port).orElseThrow() + " lmc 0 ")
                        .append('"')
                        .append(peer.name())
                        .append("\" lid ")
                        .append(peer.lid(peerPort).orElseThrow())
                        .append(' ')
                        .append(topology.rate(link))
                        .append('\n');
            }
        }
        return text.toString();
    }

    private static String id(Node node) {
        return (node.isSwitch() ? "\"S-" : "\"H-") + node.guid().toString().substring(2) + '"';
    }

    private static String port(Node node, int number) {
        String guid = node.isSwitch()
                ? ""
                : node.port(number)
                        .map(Port::portGuid)
                        .map(own -> "(" + Long.toHexString(own.value()) + ") ")
                        .orElse("");
        return "[" + number + "]" + guid;
    }
}
