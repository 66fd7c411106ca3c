package weir.advisor.general;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.advisor.Progress;
import weir.fabric.Guid;
import weir.fabric.routing.Destination;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Complete, balanced tables without a credit loop on one virtual lane, for a fabric of any shape.
 *
 * <p>It tries several roots and orders of the switches on a coarse model, with one destination a switch. From the best it
 * runs a {@link RoutingAttempt} with all destinations, for several rounds. Effort is counted in steps and not in time, so the
 * same input always gives the same tables.
 */
public final class GeneralTables {
    private static final String CHOOSING = "choosing an order of the switches";
    private static final String ROUTING = "routing without credit loops";

    private static final int MIN_STARTS = 3;
    private static final int MAX_STARTS = 16;
    private static final long CHOOSING_STEPS = 50_000_000;
    private static final int MAX_ROUNDS = 10;
    private static final long ROUTING_STEPS = 200_000_000;

    /** More would help ring collectives a little further, and cost all-to-all traffic a lot. */
    private static final double NEAR_PART = 0.45;

    private GeneralTables() {}

    /**
     * Routes every LID from every switch that cables join to it.
     *
     * @param weightByLink each destination's weight, by the link that leaves its port; 0 if it carries no traffic
     */
    public static ForwardingTables of(Topology topology, double[] weightByLink, Progress progress) {
        SwitchGraph graph = topology.switches();
        List<WeightedLid> all = WeightedLid.allOf(graph.topology(), weightByLink);
        List<WeightedLid> leaders = leaders(all);
        int[][] trees =
                leaders.isEmpty() ? new int[0][] : route(graph, leaders, bestStart(graph, leaders, progress), progress);
        progress.reached(ROUTING, 1);
        return tables(graph, all, leaders, trees);
    }

    /** The destinations with a tree of their own: the weighted ones, then one for each switch that has none of those. */
    private static List<WeightedLid> leaders(List<WeightedLid> all) {
        List<WeightedLid> leaders = new ArrayList<>();
        all.stream().filter(to -> to.weight() > 0).forEach(leaders::add);
        Set<Integer> served = leaders.stream().map(WeightedLid::at).collect(Collectors.toCollection(HashSet::new));
        for (WeightedLid destination : all) {
            if (served.add(destination.at())) {
                leaders.add(destination);
            }
        }
        return leaders;
    }

    private static RoutingAttempt.Start bestStart(SwitchGraph graph, List<WeightedLid> leaders, Progress progress) {
        Map<Integer, WeightedLid> bySwitch = new LinkedHashMap<>();
        leaders.forEach(leader -> bySwitch.merge(leader.at(), leader, (a, b) -> a.heavierBy(b.weight())));
        List<WeightedLid> coarse = List.copyOf(bySwitch.values());
        ExpectedTraffic uniform = new ExpectedTraffic(graph, coarse, 0);
        int[] central = graph.byCentrality();
        RoutingAttempt.Start best = start(graph, central, 0);
        double least = Double.POSITIVE_INFINITY;
        long spent = 0;
        for (int index = 0; index < MIN_STARTS || (index < MAX_STARTS && spent < CHOOSING_STEPS); index++) {
            int tried = index;
            RoutingAttempt.Start start = start(graph, central, index);
            RoutingAttempt trial = new RoutingAttempt(
                    graph, coarse, uniform, start, done -> progress.reached(CHOOSING, (tried + done) / MAX_STARTS));
            if (trial.steps() < CHOOSING_STEPS / MAX_STARTS) {
                trial.improve(done -> progress.reached(CHOOSING, (tried + 1.0) / MAX_STARTS));
            }
            spent += trial.steps();
            if (trial.worstLoad() < least) {
                least = trial.worstLoad();
                best = start;
            }
        }
        return best;
    }

    /** Four kinds of start from the most central switch, then the same from the next, and so on. */
    private static RoutingAttempt.Start start(SwitchGraph graph, int[] central, int index) {
        int[] roots = IntStream.concat(IntStream.of(central[index / 4 % central.length]), Arrays.stream(central))
                .toArray();
        UpDown.Growth growth = index % 2 == 0 ? UpDown.Growth.NEAREST : UpDown.Growth.BEST_CONNECTED;
        return new RoutingAttempt.Start(new UpDown(graph, roots, growth), index % 4 < 2);
    }

    private static int[][] route(
            SwitchGraph graph, List<WeightedLid> leaders, RoutingAttempt.Start start, Progress progress) {
        ExpectedTraffic traffic = new ExpectedTraffic(graph, leaders, NEAR_PART * directPart(graph));
        RoutingAttempt trial =
                new RoutingAttempt(graph, leaders, traffic, start, done -> progress.reached(ROUTING, done / 2));
        long rounds = Math.min(MAX_ROUNDS, ROUTING_STEPS / (trial.steps() + 1));
        for (int round = 0; round < rounds; round++) {
            int past = round;
            trial.improve(done -> progress.reached(ROUTING, (1 + (past + done) / rounds) / 2));
        }
        return trial.trees();
    }

    /**
     * The part of the links that join two switches with hosts: all in a dragonfly or torus, and none in a tree. Only
     * such links draw neighbours' traffic together, since a tree offers neighbours many equal paths.
     */
    private static double directPart(SwitchGraph graph) {
        Topology topology = graph.topology();
        return IntStream.range(0, topology.linkCount())
                .filter(graph::joinsTwoSwitches)
                .map(link -> graph.hasHosts(graph.target(link)) && graph.hasHosts(graph.source(link)) ? 1 : 0)
                .average()
                .orElse(0);
    }

    /** Any other LID borrows the tree of a leader on its switch, and the LIDs of one LMC range take different ones. */
    private static ForwardingTables tables(
            SwitchGraph graph, List<WeightedLid> all, List<WeightedLid> leaders, int[][] trees) {
        Map<Integer, List<Integer>> leadersAt = IntStream.range(0, leaders.size())
                .boxed()
                .collect(Collectors.groupingBy(index -> leaders.get(index).at()));
        List<ForwardingTable.Builder> builders = Stream.generate(ForwardingTable.Builder::new)
                .limit(graph.size())
                .toList();
        for (WeightedLid destination : all) {
            List<Integer> local = Objects.requireNonNull(leadersAt.get(destination.at()));
            Destination port = destination.destination();
            int own = IntStream.range(0, local.size())
                    .filter(i -> leaders.get(local.get(i)).destination().exitPort() == port.exitPort())
                    .findFirst()
                    .orElse(port.exitPort());
            int[] tree =
                    trees[local.get((own + (port.isSwitch() ? 0 : destination.lid() - port.lid())) % local.size())];
            for (int at = 0; at < graph.size(); at++) {
                builders.get(at).route(destination.lid(), destination.portAt(at, tree, graph.topology()));
            }
        }
        Map<Guid, ForwardingTable> tables = new HashMap<>();
        for (int at = 0; at < graph.size(); at++) {
            tables.put(graph.guid(at), builders.get(at).build());
        }
        return new ForwardingTables(tables);
    }
}
