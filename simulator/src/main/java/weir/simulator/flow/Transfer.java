package weir.simulator.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.Route;
import weir.fabric.topology.Topology;

/** Routed flows that move at one pace: a whole collective, or one flow by itself. The pace is in Gb/s per sender. */
final class Transfer {
    final double wantedGbps;
    /** The links that it crosses, rising. */
    final int[] links;
    /** What each of those links carries for one Gb/s of pace. */
    final double[] weights;

    private final Topology topology;
    private final Forwarding forwarding;
    private final List<Flow> flows;
    private final Map<Integer, int[]> feeders = new HashMap<>();
    private final Map<Integer, List<Flow>> flowsOver = new HashMap<>();

    Transfer(Forwarding forwarding, List<Flow> flows, double wantedGbps) {
        topology = forwarding.topology();
        this.forwarding = forwarding;
        this.flows = flows;
        this.wantedGbps = wantedGbps;
        double[] load = new double[topology.linkCount()];
        for (Flow flow : flows) {
            Route route = flow.route(forwarding);
            load[flow.fromUplink()] += flow.share();
            for (int hop = 0; hop < route.links().length; hop++) {
                load[route.links()[hop]] += flow.share() * route.shares()[hop];
            }
        }
        links = IntStream.range(0, load.length).filter(link -> load[link] > 0).toArray();
        weights = Arrays.stream(links).mapToDouble(link -> load[link]).toArray();
    }

    /** The links by which its flows come to this one, all the way back to their senders. */
    int[] feeders(int link) {
        return feeders.computeIfAbsent(link, this::findFeeders);
    }

    /** The flows that cross a link out of a switch, each with only that part of its share. */
    List<Flow> flowsOver(int link) {
        return flowsOver.computeIfAbsent(link, this::findFlowsOver);
    }

    private List<Flow> findFlowsOver(int link) {
        List<Flow> found = new ArrayList<>();
        for (Flow flow : flows) {
            Route route = flow.route(forwarding);
            for (int hop = 0; hop < route.links().length; hop++) {
                if (route.links()[hop] == link) {
                    found.add(new Flow(flow.fromUplink(), flow.toUplink(), flow.share() * route.shares()[hop]));
                }
            }
        }
        return found;
    }

    private int[] findFeeders(int full) {
        BitSet found = new BitSet();
        BitSet leadsThere = new BitSet();
        for (Flow flow : flows) {
            int[] path = flow.route(forwarding).links();
            leadsThere.clear();
            for (int hop = path.length - 1; hop >= -1; hop--) {
                int link = hop < 0 ? flow.fromUplink() : path[hop];
                if (link == full || leadsThere.get(topology.target(link))) {
                    leadsThere.set(topology.source(link));
                    found.set(link);
                }
            }
        }
        found.clear(full);
        return found.stream().toArray();
    }
}
