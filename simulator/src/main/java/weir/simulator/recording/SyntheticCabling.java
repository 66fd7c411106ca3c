package weir.simulator.recording;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;
import weir.simulator.SimulationException;
import weir.simulator.flit.Network;
import weir.simulator.messages.LinkPreset;
import weir.simulator.shapes.Dragonfly;
import weir.simulator.shapes.Grid;
import weir.simulator.shapes.HyperX;
import weir.simulator.shapes.Multistage;
import weir.simulator.shapes.Radix;
import weir.simulator.shapes.Shape;

/**
 * Lays cables for a network that has none, in time linear in its channels. GUIDs and LIDs follow the numbers of
 * routers and terminals, and a switch's ports to hosts come first.
 *
 * <p>Two opposite channels share a cable. In a one-way network each channel gets a cable whose other direction stays
 * idle, and a host sends on its port 1 and receives on its port 2.
 */
final class SyntheticCabling {
    // Locally administered, so that no vendor's GUID is taken.
    private static final long FIRST_SWITCH = 0x0200_0001_0000_0000L;
    private static final long FIRST_HOST = 0x0200_0002_0000_0000L;
    private static final int GUIDS_PER_HOST = 4;

    private record Way(int source, int target) {}

    private final Shape shape;
    private final LinkRate rate;
    private final Network network;
    private final int[] portCounts;
    private final PortId[] senders;
    private final List<Cable> cables = new ArrayList<>();
    private final List<Node> nodes = new ArrayList<>();
    private final boolean hasLids;
    private int lids;

    SyntheticCabling(Shape shape, LinkRate rate) {
        this.shape = shape;
        this.rate = rate;
        network = shape.network();
        portCounts = new int[network.routers()];
        senders = new PortId[network.channels()];
        hasLids = Lid.isUnicast(network.routers() + network.terminals() * (shape instanceof Multistage ? 2L : 1L));
    }

    Blueprint blueprint(@Nullable LinkPreset preset) {
        IntStream.range(0, network.terminals()).forEach(this::attach);
        layTrunks();
        IntFunction<String> names = routerNames();
        for (int router = 0; router < network.routers(); router++) {
            Guid guid = switchGuid(router);
            nodes.add(new Node(
                    guid, NodeKind.SWITCH, names.apply(router), portCounts[router], guid, List.of(port(0, guid))));
        }
        Topology topology = new Topology(nodes, cables);
        int[] links = Arrays.stream(senders).mapToInt(topology::link).toArray();
        // Switches have the lowest GUIDs, so a router's number is its node's.
        return new Blueprint(shape, topology, links, IntUnaryOperator.identity(), preset);
    }

    private void attach(int terminal) {
        Guid guid = new Guid(FIRST_HOST + (long) GUIDS_PER_HOST * terminal);
        PortId entry = nextPort(network.entry(terminal));
        boolean oneWay = network.exit(terminal) != network.entry(terminal);
        PortId exit = oneWay ? nextPort(network.exit(terminal)) : entry;
        senders[network.injection(terminal)] = new PortId(guid, 1);
        senders[network.ejection(terminal)] = exit;
        lay(new PortId(guid, 1), entry);
        if (oneWay) {
            lay(new PortId(guid, 2), exit);
        }
        List<Port> ports = IntStream.rangeClosed(1, oneWay ? 2 : 1)
                .mapToObj(number -> port(number, new Guid(guid.value() + number)))
                .toList();
        nodes.add(new Node(guid, NodeKind.ADAPTER, "host" + terminal, ports.size(), guid, ports));
    }

    private void layTrunks() {
        Map<Way, Deque<PortId>> unused = new HashMap<>();
        for (int trunk = 0; trunk < network.trunks(); trunk++) {
            int source = network.source(trunk);
            int target = network.target(trunk);
            Deque<PortId> laid = unused.get(new Way(source, target));
            if (laid != null && !laid.isEmpty()) {
                senders[trunk] = laid.remove();
            } else {
                PortId near = nextPort(source);
                PortId far = nextPort(target);
                lay(near, far);
                senders[trunk] = near;
                unused.computeIfAbsent(new Way(target, source), way -> new ArrayDeque<>(1))
                        .add(far);
            }
        }
    }

    private void lay(PortId a, PortId b) {
        cables.add(new Cable(a, b, rate));
    }

    private PortId nextPort(int router) {
        if (portCounts[router] == PortId.MAX_PORT) {
            throw new SimulationException(shape.name() + " cannot be traced: its routers have more than the "
                    + PortId.MAX_PORT + " ports that a switch can have");
        }
        return new PortId(switchGuid(router), ++portCounts[router]);
    }

    private Port port(int number, Guid guid) {
        return new Port(number, guid, hasLids ? new Lid(++lids) : null, 0, null, 0);
    }

    private static Guid switchGuid(int router) {
        return new Guid(FIRST_SWITCH + router);
    }

    private IntFunction<String> routerNames() {
        if (shape instanceof Dragonfly dragonfly) {
            return router -> "group" + dragonfly.group(router) + "-router" + router % dragonfly.groupRouters();
        }
        if (shape instanceof HyperX hyperX) {
            return byCoordinates(hyperX.coordinates());
        }
        if (shape instanceof Grid grid) {
            return byCoordinates(grid.coordinates());
        }
        String tier = shape instanceof Multistage ? "stage" : "level";
        int width = network.entries().length;
        return router -> tier + router / width + "-router" + router % width;
    }

    private static IntFunction<String> byCoordinates(Radix coordinates) {
        return router -> IntStream.range(0, coordinates.places())
                .mapToObj(place -> Integer.toString(coordinates.digit(router, place)))
                .collect(Collectors.joining("-", "router-", ""));
    }
}
