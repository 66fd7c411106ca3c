package weir.analytics.demand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.fabric.topology.Topology;

/**
 * A group in which each member sends to one other, as a matching of senders to receivers that is being sought. Its
 * error is the sum of the squares of the load that it leaves unexplained, counted in flows: of each link's whole load,
 * and of the group's own part where its timing shows that.
 */
final class Ring {
    /** Regression now and then gives a flow to the wrong group, so its word counts for less than a counter's. */
    private static final double MOST_TRUST = 0.5;

    /** A footprint that is this far from whole flows, in the mean of squares, is noise. Chance gives 1/12. */
    private static final double NOISE = 0.05;

    /** Senders whose rates are within this factor load the links alike. */
    private static final double ALIKE = 1.2;

    /**
     * The group in one period.
     *
     * @param unexplainedGbps shared with the other rings, which change it as they go
     * @param isWhole whether all other traffic has been taken off that
     */
    record Seen(Observed period, int group, double[] unexplainedGbps, boolean isWhole) {}

    /** One rail in one period. A path is the rows of its links. */
    private record View(double[] sentGbps, int[][] paths, Rows rows) {}

    private record Rows(int[] links, double[] wholeGbps, double wholeWeight, double[] ownGbps, double ownWeight) {}

    private final List<int[]> members;

    /** Members on the same switches share a place, since switches do not route by sender. */
    private final int[] placeOf;

    private final List<int[]> places;
    private final List<View> views = new ArrayList<>();
    private final Seen latest;
    private final int[] receiverOf;
    private double weight;

    /**
     * Starts in the members' order, and takes that off the unexplained loads.
     *
     * @param members for each, the links that leave its adapters: a host's by rail, or a single one
     */
    Ring(List<int[]> members, List<Seen> latestFirst) {
        this.members = members;
        latest = latestFirst.get(0);
        places = places(members, latest.period.window().topology());
        placeOf = new int[members.size()];
        IntStream.range(0, places.size())
                .forEach(place -> Arrays.stream(places.get(place)).forEach(member -> placeOf[member] = place));
        latestFirst.forEach(this::addViews);
        receiverOf = listOrder();
        carryAll(1);
    }

    private static List<int[]> places(List<int[]> members, Topology topology) {
        return IntStream.range(0, members.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        member -> Arrays.stream(members.get(member))
                                .mapToObj(topology::target)
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(together -> together.stream().mapToInt(Integer::intValue).toArray())
                .toList();
    }

    /** How many routes a ring of these members must consider in each period. */
    static long routeCount(List<int[]> members, Topology topology) {
        return (long) places(members, topology).size() * members.size() * members.get(0).length;
    }

    private void addViews(Seen seen) {
        Observed period = seen.period;
        Topology topology = period.window().topology();
        Senders group = period.groups().get(seen.group);
        Map<Integer, Integer> rowOf = new LinkedHashMap<>();
        int rails = members.get(0).length;
        int[][][] paths = new int[rails][places.size() * members.size()][];
        for (int rail = 0; rail < rails; rail++) {
            for (int pair = 0; pair < paths[rail].length; pair++) {
                int from = topology.target(members.get(places.get(pair / members.size())[0])[rail]);
                paths[rail][pair] = Arrays.stream(period.routes()
                                .between(from, members.get(pair % members.size())[rail])
                                .links())
                        .filter(period.window().mean().utilization()::isKnown)
                        .map(link -> rowOf.computeIfAbsent(link, first -> rowOf.size()))
                        .toArray();
            }
        }
        int[] links = rowOf.keySet().stream().mapToInt(Integer::intValue).toArray();
        double flowGbps = period.flowGbps(seen.group);
        double[] ownGbps = period.separated(seen.group)
                .map(own -> Arrays.stream(links)
                        .mapToDouble(link -> own.on(link) * period.sentGbps(seen.group))
                        .toArray())
                .orElse(new double[links.length]);
        double wholeTrust = seen.isWhole ? 1 : 0;
        double ownTrust = trust(ownGbps, flowGbps);
        weight += rails * (wholeTrust + ownTrust);
        Rows rows = new Rows(
                links,
                seen.unexplainedGbps,
                wholeTrust / (flowGbps * flowGbps),
                ownGbps,
                ownTrust / (flowGbps * flowGbps));
        IntStream.range(0, rails)
                .forEach(rail -> views.add(new View(
                        members.stream()
                                .mapToDouble(member -> group.meanGbps(period.window(), member[rail]))
                                .toArray(),
                        paths[rail],
                        rows)));
    }

    private static double trust(double[] ownGbps, double flowGbps) {
        double noise = Arrays.stream(ownGbps)
                .map(gbps -> gbps / flowGbps)
                .filter(flows -> flows > 0.1)
                .map(flows -> Math.pow(flows - Math.rint(flows), 2))
                .average()
                .orElse(NOISE);
        return MOST_TRUST * Math.max(0, 1 - noise / NOISE);
    }

    /** What one flow on a wrong link adds to the error, if it is wrong on every rail and in every period. */
    double weight() {
        return weight;
    }

    /** The cost of one {@link #stir}. */
    long work() {
        return (long) members.size() * places.size() * views.size();
    }

    /** Has senders trade receivers by the Metropolis rule, so that each receiver is tried from about every place. */
    void stir(double temperature, SplittableRandom random) {
        for (int trade = members.size() * places.size(); trade > 0; trade--) {
            int a = random.nextInt(members.size());
            int b = random.nextInt(members.size());
            if (a != b
                    && receiverOf[a] != b
                    && receiverOf[b] != a
                    && trade(a, b) > temperature * random.nextExponential()) {
                trade(a, b);
            }
        }
        // No chain of good trades leads from a ring to its mirror image.
        if (changeTo(mirrored()) > temperature * random.nextExponential()) {
            changeTo(mirrored());
        }
    }

    private int[] mirrored() {
        int[] senderOf = new int[receiverOf.length];
        IntStream.range(0, senderOf.length).forEach(sender -> senderOf[receiverOf[sender]] = sender);
        return senderOf;
    }

    /** Goes back to the members' order if the loads have nothing against it, since ranks mostly follow the job list. */
    boolean takesListOrder() {
        int[] found = receiverOf.clone();
        if (changeTo(listOrder()) < MOST_TRUST) {
            return true;
        }
        changeTo(found);
        return false;
    }

    private int[] listOrder() {
        return IntStream.range(0, members.size())
                .map(member -> (member + 1) % members.size())
                .toArray();
    }

    /** This and the next three give the change in the error. */
    private double changeTo(int[] receivers) {
        double change = carryAll(-1);
        System.arraycopy(receivers, 0, receiverOf, 0, receivers.length);
        return change + carryAll(1);
    }

    private double trade(int a, int b) {
        double change = carry(a, -1) + carry(b, -1);
        int ofA = receiverOf[a];
        receiverOf[a] = receiverOf[b];
        receiverOf[b] = ofA;
        return change + carry(a, 1) + carry(b, 1);
    }

    private double carryAll(int sign) {
        return IntStream.range(0, members.size())
                .mapToDouble(sender -> carry(sender, sign))
                .sum();
    }

    private double carry(int sender, int sign) {
        int pair = placeOf[sender] * receiverOf.length + receiverOf[sender];
        double change = 0;
        for (View view : views) {
            Rows rows = view.rows;
            double gbps = sign * view.sentGbps[sender];
            for (int row : view.paths[pair]) {
                int link = rows.links[row];
                change += gbps
                        * (rows.wholeWeight * (gbps - 2 * rows.wholeGbps[link])
                                + rows.ownWeight * (gbps - 2 * rows.ownGbps[row]));
                rows.wholeGbps[link] -= gbps;
                rows.ownGbps[row] -= gbps;
            }
        }
        return change;
    }

    /** One flow for each sender. */
    Flows matching() {
        Flows flows = new Flows();
        IntStream.range(0, members.size()).forEach(sender -> add(flows, sender, receiverOf[sender], 1));
        return flows;
    }

    /** The same loads, but senders that no link can tell apart share their receivers. */
    Flows shared() {
        Flows flows = new Flows();
        double[] sentGbps = views.get(0).sentGbps;
        double flowGbps = latest.period.flowGbps(latest.group);
        for (int[] place : places) {
            Arrays.stream(place)
                    .boxed()
                    .collect(Collectors.groupingBy(
                            sender -> Math.round(Math.log(sentGbps[sender] / flowGbps) / Math.log(ALIKE)),
                            LinkedHashMap::new,
                            Collectors.toList()))
                    .values()
                    .forEach(alike -> share(flows, alike));
        }
        return flows;
    }

    /** Nobody sends to itself, and yet each sends one flow in all, and each receiver gets one. */
    private void share(Flows flows, List<Integer> senders) {
        Map<Boolean, List<Integer>> isAmongThem = senders.stream()
                .map(sender -> receiverOf[sender])
                .collect(Collectors.partitioningBy(senders::contains));
        List<Integer> inside = isAmongThem.getOrDefault(true, List.of());
        List<Integer> outside = isAmongThem.getOrDefault(false, List.of());
        double each = 1.0 / Math.max(1, senders.size() - 1);
        for (int sender : senders) {
            inside.forEach(receiver -> add(flows, sender, receiver, each));
            double left = 1 - each * (inside.size() - (inside.contains(sender) ? 1 : 0));
            outside.forEach(receiver -> add(flows, sender, receiver, left < 1e-9 ? 0 : left / outside.size()));
        }
    }

    private void add(Flows flows, int sender, int receiver, double share) {
        int[] sources = members.get(sender);
        for (int rail = 0; rail < sources.length; rail++) {
            double part = views.get(rail).sentGbps[sender] / latest.period.sentGbps(latest.group);
            flows.add(sources[rail], members.get(receiver)[rail], share * part);
        }
    }
}
