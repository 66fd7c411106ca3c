package weir.advisor.fresh;

import java.util.Arrays;
import java.util.List;
import weir.advisor.Progress;
import weir.fabric.routing.Destination;

/**
 * Relieves the links that dedicated paths overload, as they do where cables are missing or slow, or between trees.
 *
 * <p>A local search: what one switch sends to one host over an overloaded link is lifted, and put down on the cheapest
 * of the shortest ways by {@link ClassLoads}. It keeps to the entries of switches that carry other traffic to that
 * host, and is free at the rest. The work is bounded by a count of steps, so the result does not depend on the clock.
 * The first passes attend only to the worst links, so that a large fabric does not spend its steps on slight overloads.
 */
final class Refinement {
    private static final int MOST_PASSES = 28;
    private static final long MOST_STEPS = 400_000_000;

    /** A larger fabric gets this many steps for each entry of its tables. */
    private static final long STEPS_PER_ENTRY = 40;

    /** The overload that each of the first passes lets be, as a share of a link's rate. */
    private static final double[] TOLERATED = {0.5, 0.25, 0.1, 0.1, 0.05};

    private static final double LEAST_GAIN = 1e-9;

    /** A pass that gains less than this part of all gains so far is the last. */
    private static final double WORTHWHILE = 1e-7;

    private final Tree tree;
    private final UpDownNextHops ways;
    private final RoleTraffic traffic;
    private final ClassLoads loads;
    private final double[][] sent;

    /** For the host in hand: the flow through each switch, and from how many switches with hosts it comes. */
    private final double[][] flow;

    private final int[] senders;
    private final boolean[] hasHosts;
    private final double[] lifted;

    /** For the flow in hand: the cheapest way on from each switch, valid where {@code pricedIn} is this search. */
    private final double[] price;

    private final int[] cheapest;
    private final int[] pricedIn;
    private int search;
    private int home;
    private int[] next = new int[0];
    private long steps;

    private Refinement(Tree tree, RoleTraffic traffic, List<Destination> hosts) {
        this.tree = tree;
        this.traffic = traffic;
        ways = new UpDownNextHops(tree);
        loads = new ClassLoads(tree.linkCount(), traffic);
        sent = new double[tree.size()][traffic.groupCount()];
        flow = new double[tree.size()][traffic.groupCount()];
        lifted = new double[traffic.groupCount()];
        senders = new int[tree.size()];
        hasHosts = new boolean[tree.size()];
        price = new double[tree.size()];
        cheapest = new int[tree.size()];
        pricedIn = new int[tree.size()];
        for (Destination source : hosts) {
            sent[tree.home(source)][traffic.group(source)] += traffic.gbps(source);
            hasHosts[tree.home(source)] = true;
        }
    }

    /** @param routes one for each destination, changed in place */
    static void improve(Tree tree, RoleTraffic traffic, List<LidRoute> routes, Progress progress) {
        List<LidRoute> hosts = routes.stream()
                .filter(route -> traffic.gbps(route.destination()) > 0)
                .toList();
        Refinement refinement = new Refinement(
                tree, traffic, hosts.stream().map(LidRoute::destination).toList());
        for (LidRoute host : hosts) {
            progress.reached("balancing links", 0);
            refinement.take(host);
            refinement.book(host.destination());
        }
        long mostSteps = Math.max(MOST_STEPS, STEPS_PER_ENTRY * hosts.size() * tree.size());
        double gained = 0;
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            double tolerated = pass < TOLERATED.length ? TOLERATED[pass] : 0;
            if (!refinement.loads.anyOverloaded(tolerated)) {
                continue;
            }
            double gain = 0;
            for (int index = 0; index < hosts.size() && refinement.steps < mostSteps; index++) {
                progress.reached("balancing links", (pass + (double) index / hosts.size()) / MOST_PASSES);
                refinement.take(hosts.get(index));
                gain += refinement.relieve(tolerated);
            }
            gained += gain;
            if (tolerated == 0 && gain <= WORTHWHILE * gained) {
                break;
            }
        }
        progress.reached("balancing links", 1);
    }

    private void take(LidRoute route) {
        Destination host = route.destination();
        home = tree.home(host);
        next = route.next();
        ways.aimAt(home);
        loads.towards(traffic.group(host));
        double[] share = new double[lifted.length];
        Arrays.setAll(share, group -> traffic.share(group, host));
        for (int at = 0; at < tree.size(); at++) {
            senders[at] = hasHosts[at] && at != home ? 1 : 0;
            for (int group = 0; group < share.length; group++) {
                flow[at][group] = senders[at] * sent[at][group] * share[group];
            }
        }
        for (int place = ways.reached() - 1; place > 0; place--) {
            int at = ways.inOrder(place);
            if (senders[at] > 0) {
                pass(tree.to(next[at]), flow[at], senders[at], 1);
            }
        }
        steps += tree.size();
    }

    private void book(Destination host) {
        loads.allow(host.link(), flow[home]);
        for (int place = 1; place < ways.reached(); place++) {
            int at = ways.inOrder(place);
            if (senders[at] > 0) {
                loads.add(next[at], flow[at], 1);
            }
        }
    }

    private double relieve(double tolerated) {
        double gain = 0;
        for (int place = 1; place < ways.reached(); place++) {
            int at = ways.inOrder(place);
            if (senders[at] > 0 && ways.choiceCount(at) > 1 && meetsOverload(at, tolerated)) {
                gain += move(at);
            }
        }
        return gain;
    }

    private boolean meetsOverload(int start, double tolerated) {
        for (int at = start; at != home; at = tree.to(next[at])) {
            if (loads.isOverloaded(next[at], tolerated)) {
                return true;
            }
        }
        return false;
    }

    private double move(int start) {
        System.arraycopy(flow[start], 0, lifted, 0, lifted.length);
        int count = senders[start];
        carry(start, count, -1);
        double before = 0;
        for (int at = start; at != home; at = tree.to(next[at])) {
            before += loads.costOfAdding(next[at], lifted);
        }
        search++;
        double gain = before - priceFrom(start);
        if (gain > LEAST_GAIN) {
            for (int at = start; at != home; at = tree.to(next[at])) {
                next[at] = cheapest[at];
            }
        }
        carry(start, count, 1);
        return gain > LEAST_GAIN ? gain : 0;
    }

    private double priceFrom(int at) {
        if (at == home) {
            return 0;
        }
        if (pricedIn[at] != search) {
            pricedIn[at] = search;
            cheapest[at] = next[at];
            price[at] = loads.costOfAdding(next[at], lifted) + priceFrom(tree.to(next[at]));
            steps++;
            for (int choice = 0; senders[at] == 0 && price[at] > 0 && choice < ways.choiceCount(at); choice++) {
                int link = ways.choice(at, choice);
                double cost = loads.costOfAdding(link, lifted);
                steps++;
                if (cost < price[at] && cost + priceFrom(tree.to(link)) < price[at]) {
                    price[at] = cost + priceFrom(tree.to(link));
                    cheapest[at] = link;
                }
            }
        }
        return price[at];
    }

    /** Adds the lifted flow along its route, or takes it away. */
    private void carry(int start, int count, int sign) {
        for (int at = start; at != home; at = tree.to(next[at])) {
            loads.add(next[at], lifted, sign);
            pass(at, lifted, count, sign);
        }
    }

    private void pass(int at, double[] gbps, int count, int sign) {
        senders[at] += sign * count;
        for (int group = 0; group < gbps.length; group++) {
            flow[at][group] += sign * gbps[group];
        }
    }
}
