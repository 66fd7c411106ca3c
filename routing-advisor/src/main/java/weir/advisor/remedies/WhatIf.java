package weir.advisor.remedies;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.advisor.AdviceException;
import weir.analytics.Wording;
import weir.analytics.report.Diagnosis;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/**
 * What the loss of a cable or a switch would do. Before and after are both the ideal that rerouting can reach, so the
 * difference is that of the loss alone.
 *
 * @param lost port 0 stands for the whole switch
 * @param cutOff the adapters that could no longer reach most others
 * @param hosts the hosts of those adapters, where they are known
 * @param uplinks null if no switch loses an uplink
 * @param prediction null if the traffic is not known
 */
public record WhatIf(
        PortId lost,
        String name,
        List<Node> cutOff,
        List<String> hosts,
        @Nullable Uplinks uplinks,
        @Nullable Prediction prediction) {
    /** @throws AdviceException if the fabric has no such cable or switch */
    public static WhatIf of(Diagnosis diagnosis, HostRule hostRule, PortId lost) {
        Topology topology = diagnosis.topology();
        int node = topology.indexOf(lost.guid());
        if (node == Topology.ABSENT) {
            throw new AdviceException("The fabric has no node " + lost.guid() + ".");
        }
        String name = topology.node(node).displayName();
        boolean whole = lost.port() == 0;
        if (whole && !topology.isSwitch(node)) {
            throw new AdviceException(name + " is no switch. Name the port of its cable.");
        }
        if (!whole && topology.link(lost) == Topology.ABSENT) {
            throw new AdviceException(name + " has no cable at port " + lost.port() + ".");
        }
        Topology reduced = topology.without(
                whole ? topology.links(node).mapToObj(topology::portId).toList() : List.of(lost));
        IntStream survivors = IntStream.range(0, topology.nodeCount()).filter(other -> !whole || other != node);
        List<Node> cutOff = Reach.cutOff(topology, reduced);
        return new WhatIf(
                lost,
                whole ? "switch " + name : "the cable from " + Wording.link(topology, topology.link(lost)),
                cutOff,
                cutOff.stream()
                        .map(hostRule::hostOf)
                        .flatMap(Optional::stream)
                        .distinct()
                        .sorted()
                        .toList(),
                Uplinks.least(topology, reduced, new Levels(topology), survivors)
                        .orElse(null),
                Forecast.of(diagnosis, Forwarding.of(topology, ForwardingTables.NONE, RoutingMode.ADAPTIVE))
                        .map(forecast -> new Prediction(forecast.ideal(topology), forecast.ideal(reduced)))
                        .orElse(null));
    }

    public String sentence() {
        return "Without " + name + ", "
                + (cutOff.isEmpty() ? "no host" : Wording.count(cutOff.size(), "adapter")) + " would be cut off."
                + (uplinks == null ? "" : " " + uplinks.sentence());
    }
}
