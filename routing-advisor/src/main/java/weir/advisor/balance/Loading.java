package weir.advisor.balance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * Tables that are being changed, with the load that the bundles put on each link. Every change can be taken back.
 *
 * <p>Its cost is the sum of what the {@link Objective} makes of each trunk.
 */
final class Loading {
    private static final double NOTHING = 1e-6;

    /** Some entries for one destination, set together: those on the new way from {@code from}. */
    private record Step(int destination, int from, int[] formerLinks, int[] switches) {}

    private final SwitchGraph switches;
    private final Topology topology;
    private final int[][] original;
    private final int[][] next;
    private final double[][] through;
    private Objective aim = Objective.FIT;
    private final double[] load;
    private final double[] squares;
    private final double[] costs;
    private final double[] perGbps;
    private final Doubt doubt;
    private final List<Step> steps = new ArrayList<>();
    private double cost;
    private int changes;

    /** @param tables must deliver every bundle */
    Loading(Bundles bundles, TableForwarding tables, double[] background) {
        switches = bundles.switches();
        topology = switches.topology();
        doubt = new Doubt(bundles);
        Doubt atSources = new Doubt(bundles);
        load = background.clone();
        costs = new double[load.length];
        perGbps = IntStream.range(0, load.length)
                .mapToDouble(
                        link -> topology.isTrunk(link) && topology.rate(link).isKnown() ? 1 / topology.gbps(link) : 0)
                .toArray();
        IntStream.range(0, load.length).filter(link -> !topology.isTrunk(link)).forEach(link -> load[link] = 0);
        squares = Arrays.stream(load).map(share -> share * share).toArray();
        original = Arrays.stream(bundles.destinations())
                .mapToObj(adapter -> IntStream.range(0, switches.size())
                        .map(at -> tables.next(switches.node(at), adapter))
                        .toArray())
                .toArray(int[][]::new);
        next = Arrays.stream(original).map(int[]::clone).toArray(int[][]::new);
        through = new double[next.length][switches.size()];
        for (int destination = 0; destination < next.length; destination++) {
            for (int from = 0; from < switches.size(); from++) {
                if (bundles.gbps()[destination][from] > 0) {
                    through[destination][from] += bundles.gbps()[destination][from];
                    carry(destination, from, bundles.gbps()[destination][from], atSources.through(destination, from));
                }
            }
        }
    }

    void aimAt(Objective other) {
        aim = other;
        IntStream.range(0, load.length).forEach(this::reprice);
        cost = Arrays.stream(costs).sum();
    }

    double cost() {
        return cost;
    }

    /** How many entries differ from the original tables. */
    int changes() {
        return changes;
    }

    int destinations() {
        return next.length;
    }

    double load(int link) {
        return load[link];
    }

    double cost(int link) {
        return costs[link];
    }

    private void reprice(int link) {
        cost -= costs[link];
        costs[link] =
                aim == Objective.FIT ? doubt.overload(link, load[link], null, 0) : aim.cost(load[link], squares[link]);
        cost += costs[link];
    }

    /** What the demands in doubt have added to the work, in looks at a link. */
    long work() {
        return doubt.work();
    }

    /** What it would cost to send over the link all that has been {@link #lift lifted} at a switch. */
    double addedCost(int link, int destination, int from) {
        int at = switches.source(link);
        double added = share(link, through[destination][from]);
        if (aim == Objective.FIT) {
            return doubt.overload(link, load[link] + added, doubt.through(destination, from), perGbps[link])
                    - cost(link);
        }
        double own = at != from && next[destination][at] == link ? share(link, through[destination][at]) : 0;
        return aim.cost(load[link] + added, squares[link] + added * (2 * own + added)) - cost(link);
    }

    double share(int link, double gbps) {
        return gbps * perGbps[link];
    }

    int next(int destination, int at) {
        return next[destination][at];
    }

    int original(int destination, int at) {
        return original[destination][at];
    }

    double through(int destination, int at) {
        return through[destination][at];
    }

    boolean carries(int destination, int at) {
        return through[destination][at] > NOTHING;
    }

    /** Takes all that passes a switch for the destination off the links after it, until {@link #lower}. */
    void lift(int destination, int from) {
        carry(destination, from, -through[destination][from], doubt.through(destination, from));
    }

    void lower(int destination, int from) {
        carry(destination, from, through[destination][from], doubt.through(destination, from));
    }

    /** Sends the destination's traffic along these links, which must lead on to it without a loop. */
    void reroute(int destination, int[] links) {
        int[] at = Arrays.stream(links).map(switches::source).toArray();
        steps.add(new Step(
                destination,
                at[0],
                Arrays.stream(at).map(each -> next[destination][each]).toArray(),
                at));
        set(destination, at[0], at, links);
    }

    /** A point to come back to. */
    int mark() {
        return steps.size();
    }

    void undoTo(int mark) {
        while (steps.size() > mark) {
            Step step = steps.remove(steps.size() - 1);
            set(step.destination, step.from, step.switches, step.formerLinks);
        }
    }

    private void set(int destination, int from, int[] at, int[] links) {
        boolean carries = carries(destination, from);
        if (carries) {
            lift(destination, from);
        }
        for (int i = 0; i < at.length; i++) {
            int was = original[destination][at[i]];
            changes += (links[i] != was ? 1 : 0) - (next[destination][at[i]] != was ? 1 : 0);
            next[destination][at[i]] = links[i];
        }
        if (carries) {
            lower(destination, from);
        }
    }

    private void carry(int destination, int from, double gbps, double @Nullable [] deviations) {
        for (int at = from; at != Topology.ABSENT; ) {
            int link = next[destination][at];
            double own = share(link, through[destination][at] - (at == from && gbps < 0 ? 0 : gbps));
            double added = share(link, gbps);
            load[link] += added;
            squares[link] += added * (2 * own + added);
            if (deviations != null) {
                doubt.addOnLink(link, deviations, Math.signum(gbps) * perGbps[link]);
            }
            reprice(link);
            at = switches.target(link);
            if (at != Topology.ABSENT) {
                through[destination][at] += gbps;
                if (deviations != null) {
                    doubt.addThrough(destination, at, deviations, Math.signum(gbps));
                }
            }
        }
    }
}
