package weir.advisor.remedies;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.advisor.AdviceException;
import weir.analytics.Wording;
import weir.analytics.report.Diagnosis;
import weir.fabric.Names;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;

/**
 * What the loss of a cable or a switch would do to the fabric as it is.
 *
 * @param lost port 0 stands for the whole switch
 * @param cutOff the adapters that could no longer reach most others
 * @param hosts the hosts of those adapters, where they are known
 * @param split how the switches would come apart, as a clause; null if they stay joined
 * @param uplinks null if no switch loses an uplink
 * @param prediction null if the traffic is not known
 */
public record WhatIf(
        PortId lost,
        String name,
        List<Node> cutOff,
        List<String> hosts,
        @Nullable String split,
        @Nullable Uplinks uplinks,
        @Nullable Prediction prediction) {
    private static final int SWITCHES_NAMED = 3;

    /** @throws AdviceException if the fabric has no such cable or switch */
    public static WhatIf of(Diagnosis diagnosis, RoutingMode mode, HostRule hostRule, PortId lost) {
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
        int failed = whole ? node : Topology.ABSENT;
        IntStream survivors = IntStream.range(0, topology.nodeCount()).filter(other -> other != failed);
        Levels levels = new Levels(topology);
        Reach reach = Reach.of(topology, reduced, failed);
        List<Node> cutOff = reach.cutOff();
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
                reach.apart().isEmpty()
                        ? Reach.partedLeaves(topology, reduced, levels, failed).orElse(null)
                        : "no cable would lead from the other switches to "
                                + Names.some(
                                        reach.apart().stream()
                                                .map(Node::displayName)
                                                .toList(),
                                        SWITCHES_NAMED),
                Uplinks.least(topology, reduced, levels, survivors).orElse(null),
                Forecast.of(diagnosis, mode)
                        .map(forecast -> new Prediction(forecast.now(), forecast.on(reduced)))
                        .orElse(null));
    }

    public String sentence() {
        String lostAdapters = cutOff.isEmpty() ? "no host" : Wording.count(cutOff.size(), "adapter");
        return "Without " + name + ", "
                + (split == null
                        ? lostAdapters + " would be cut off."
                        : "the fabric would be split: " + split + "."
                                + (cutOff.isEmpty() ? "" : " That cuts off " + lostAdapters + "."))
                + (uplinks == null ? "" : " " + uplinks.sentence());
    }
}
