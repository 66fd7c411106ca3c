package weir.simulator.messages;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import weir.fabric.demand.MessageTrace;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;
import weir.simulator.SimulationException;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;

/**
 * The terminals between which the messages of a trace run. Ends that are all numbers are terminals, counted from 0. On
 * a real fabric any other end is an adapter, a GUID or a host, whose messages take turns on its rails. On a generated
 * network, names take the terminals in their natural order.
 */
public final class Placement {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Comparator<String> NATURAL =
            Comparator.comparing(Hosts::naturalOrder).thenComparing(Comparator.naturalOrder());

    private final int[] sources;
    private final int[] destinations;

    private Placement(MessageTrace trace, int[][] terminalsOfEnds) {
        sources = new int[trace.size()];
        destinations = new int[trace.size()];
        int[] turns = new int[terminalsOfEnds.length];
        for (int message = 0; message < trace.size(); message++) {
            int rail = turns[trace.source(message)]++;
            int[] from = terminalsOfEnds[trace.source(message)];
            int[] to = terminalsOfEnds[trace.destination(message)];
            sources[message] = from[rail % from.length];
            destinations[message] = to[rail % to.length];
        }
    }

    /** @throws SimulationException naming the ends that the network does not have */
    public static Placement of(MessageTrace trace, Shape shape) {
        if (trace.ends().stream().allMatch(NUMBER.asMatchPredicate())) {
            return new Placement(trace, byNumber(trace.ends(), shape));
        }
        return new Placement(
                trace, shape instanceof Cabled cabled ? byName(trace, cabled) : inOrder(trace.ends(), shape));
    }

    public int source(int message) {
        return sources[message];
    }

    public int destination(int message) {
        return destinations[message];
    }

    private static int[][] byNumber(List<String> ends, Shape shape) {
        int highest = ends.stream().mapToInt(Integer::parseInt).max().orElse(0);
        if (highest >= shape.network().terminals()) {
            throw new SimulationException("the messages name terminal " + highest + ", and " + shape.name()
                    + " has terminals 0 to " + (shape.network().terminals() - 1));
        }
        return ends.stream().map(end -> new int[] {Integer.parseInt(end)}).toArray(int[][]::new);
    }

    private static int[][] inOrder(List<String> ends, Shape shape) {
        if (ends.size() > shape.network().terminals()) {
            throw new SimulationException("the messages have " + ends.size() + " ends, and " + shape.name()
                    + " has only " + shape.network().terminals() + " terminals");
        }
        List<String> sorted = ends.stream().sorted(NATURAL).toList();
        return ends.stream()
                .map(end -> new int[] {Collections.binarySearch(sorted, end, NATURAL)})
                .toArray(int[][]::new);
    }

    private static int[][] byName(MessageTrace trace, Cabled cabled) {
        int[][] links;
        try {
            links = trace.linksOfEnds(cabled.topology(), new Hosts(cabled.topology(), HostRule.DEFAULT));
        } catch (IllegalArgumentException e) {
            throw new SimulationException(String.valueOf(e.getMessage()));
        }
        int[][] terminals = new int[links.length][];
        for (int end = 0; end < links.length; end++) {
            terminals[end] = Arrays.stream(links[end])
                    .map(cabled::terminal)
                    .filter(terminal -> terminal != Topology.ABSENT)
                    .toArray();
            if (terminals[end].length == 0) {
                throw new SimulationException(
                        "'" + trace.ends().get(end) + "' has no cable to the main part of " + cabled.name());
            }
        }
        return terminals;
    }
}
