package weir.analytics.tpr;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.fabric.Guid;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.Route;
import weir.fabric.topology.Topology;

/**
 * TPR's impacts from the estimated demand, which does tell destinations apart. Each flow is scaled by what its sender
 * sent in the frame, so one estimate serves for every frame of its window. A switch whose hosts' traffic is mostly
 * not known keeps the estimate from counters alone. {@link ExactImpacts} are left as they are.
 */
public final class DemandImpacts {
    private static final double MOSTLY = 0.8;

    private final DemandEstimate estimate;
    private final Forwarding routes;
    private final Topology topology;
    private final double[] meanSentGbps;
    private final Map<Integer, List<Integer>> flowsBySwitch;

    public DemandImpacts(DemandEstimate estimate, Forwarding routes) {
        this.estimate = estimate;
        this.routes = routes;
        topology = estimate.topology();
        Demand flows = estimate.wanted();
        meanSentGbps = new double[topology.linkCount()];
        IntStream.range(0, flows.size())
                .forEach(flow -> meanSentGbps[flows.source(flow)] += estimate.deliveredGbps()[flow]);
        flowsBySwitch = IntStream.range(0, flows.size())
                .filter(flow -> estimate.jobOf(flow).isTrusted())
                .boxed()
                .collect(Collectors.groupingBy(flow -> topology.target(flows.source(flow))));
    }

    /** One for each switch, in the topology's order. */
    public List<SwitchImpact> of(Frame frame) {
        return Impacts.of(frame).stream().map(rough -> refine(rough, frame)).toList();
    }

    /** None if the frame has no such switch. */
    public Optional<SwitchImpact> of(Frame frame, Guid guid) {
        int node = frame.topology().indexOf(guid);
        return Impacts.of(frame).stream()
                .filter(rough -> rough.node() == node)
                .findFirst()
                .map(rough -> refine(rough, frame));
    }

    private SwitchImpact refine(SwitchImpact rough, Frame frame) {
        if (ExactImpacts.areIn(frame) || !frame.topology().equals(topology) || Double.isNaN(rough.local())) {
            return rough;
        }
        int node = rough.node();
        Demand flows = estimate.wanted();
        Map<Integer, Double> toSwitch = new HashMap<>();
        Map<Integer, Double> ownOnLink = new HashMap<>();
        for (int flow : flowsBySwitch.getOrDefault(node, List.of())) {
            double gbps = estimate.deliveredGbps()[flow]
                    * frame.gbpsOrZero(flows.source(flow))
                    / meanSentGbps[flows.source(flow)];
            toSwitch.merge(topology.target(flows.destination(flow)), gbps, Double::sum);
            Route route = routes.between(node, flows.destination(flow));
            for (int hop = 0; hop < route.links().length && topology.source(route.links()[hop]) == node; hop++) {
                ownOnLink.merge(route.links()[hop], gbps * route.shares()[hop], Double::sum);
            }
        }
        double injected = topology.links(node)
                .filter(link -> !topology.isTrunk(link))
                .mapToDouble(link -> frame.gbpsOrZero(topology.reverse(link)))
                .sum();
        double linkGbps = topology.links(node)
                .filter(topology::isTrunk)
                .mapToDouble(topology::gbps)
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        if (linkGbps == 0
                || toSwitch.values().stream().mapToDouble(gbps -> gbps).sum() <= MOSTLY * injected) {
            return rough;
        }
        toSwitch.remove(node);
        double transit = topology.links(node)
                .filter(link -> topology.isTrunk(link) && frame.utilization().isKnown(link))
                .mapToDouble(link -> (frame.gbpsOrZero(link) - ownOnLink.getOrDefault(link, 0.0)) / topology.gbps(link))
                .max()
                .orElse(0);
        return new SwitchImpact(
                node,
                toSwitch.values().stream().mapToDouble(gbps -> gbps).max().orElse(0) / linkGbps,
                Math.max(0, transit));
    }
}
