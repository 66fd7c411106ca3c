package weir.fabric.routing;

import java.util.Arrays;
import weir.fabric.topology.SwitchGraph;

/**
 * Works on the routes to one destination, as an array that gives each switch of a {@link SwitchGraph} its
 * <em>step</em>: the link to the next switch, {@link #HERE}, {@link #NONE} or {@link #UNKNOWN}. Steps are a
 * <em>tree</em> if they lead to {@code HERE} from every switch that has a link. A large fabric has tens of thousands, so
 * they are bare arrays.
 */
public final class SinkTree {
    /** The packet is dropped. */
    public static final int NONE = -1;

    /** The packet is delivered. */
    public static final int HERE = -2;

    /** The table's entry was not read. */
    public static final int UNKNOWN = -3;

    /** Hears of a <em>turn</em>: traffic that arrives by one link leaves by another. */
    public interface TurnVisitor {
        void visit(int link, int nextLink);
    }

    private SinkTree() {}

    /** A tree in which no other switch has a route to {@code root} yet. */
    public static int[] bare(SwitchGraph graph, int root) {
        int[] tree = new int[graph.size()];
        Arrays.fill(tree, NONE);
        tree[root] = HERE;
        return tree;
    }

    /** The routes to a switch along a spanning tree, in which each has a link up or {@link #NONE}. */
    public static int[] along(SwitchGraph graph, int[] up, int root) {
        int[] steps = up.clone();
        steps[root] = HERE;
        for (int link = up[root]; link != NONE; link = up[graph.target(link)]) {
            steps[graph.target(link)] = graph.topology().reverse(link);
        }
        return delivering(graph, steps);
    }

    /** Copies the route that one switch has in {@code from}, as far as {@code into} lacks it. */
    public static void copyRoute(SwitchGraph graph, int start, int[] from, int[] into) {
        for (int at = start; into[at] == NONE && from[at] != NONE; at = graph.target(from[at])) {
            into[at] = from[at];
        }
    }

    /** The last switch of the route from each. If that has a link, the route circles through it. */
    public static int[] ends(SwitchGraph graph, int[] steps) {
        return fromTheEnd(graph, steps, graph.all().toArray());
    }

    /** The last step of the route from each switch, which is a link if it circles. */
    public static int[] fates(SwitchGraph graph, int[] steps) {
        return fromTheEnd(graph, steps, steps.clone());
    }

    /** Gives each switch the value of the last on its route, in linear time. */
    private static int[] fromTheEnd(SwitchGraph graph, int[] steps, int[] values) {
        boolean[] seen = new boolean[steps.length];
        int[] path = new int[steps.length];
        for (int from = 0; from < steps.length; from++) {
            int length = 0;
            int at = from;
            for (; !seen[at] && steps[at] >= 0; at = graph.target(steps[at])) {
                seen[at] = true;
                path[length++] = at;
            }
            while (length > 0) {
                values[path[--length]] = values[at];
            }
        }
        return values;
    }

    /** Whether a route with this fate is known not to deliver. */
    public static boolean fails(int fate) {
        return fate != HERE && fate != UNKNOWN;
    }

    /** The tree that is left once the steps that lead to a dead end or in a circle are dropped. */
    public static int[] delivering(SwitchGraph graph, int[] steps) {
        int[] tree = fates(graph, steps);
        for (int at = 0; at < steps.length; at++) {
            tree[at] = tree[at] == HERE ? steps[at] : NONE;
        }
        return tree;
    }

    /** Visits once each turn of the routes from these switches, and tells which switches those pass. */
    public static boolean[] visitTurns(SwitchGraph graph, int[] steps, int[] sources, TurnVisitor visitor) {
        boolean[] passed = new boolean[steps.length];
        for (int source : sources) {
            for (int at = source; !passed[at]; ) {
                passed[at] = true;
                int link = steps[at];
                at = link < 0 ? at : graph.target(link);
                if (steps[at] >= 0) {
                    visitor.visit(link, steps[at]);
                }
            }
        }
        return passed;
    }
}
