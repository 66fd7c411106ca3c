package weir.analytics.demand;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import weir.analytics.frame.Window;
import weir.fabric.topology.Topology;

/** The flows that a group of senders would have under each of the usual patterns, given what each adapter sent. */
final class CollectiveFlows {
    /** Past this many pairs in all, each sender has only a sample of its receivers. */
    private static final int MAX_PAIRS = 600_000;

    private static final int MIN_RECEIVERS = 8;

    private final Window window;
    private final int[] receivers;
    private final double[] receivedGbps;
    private final double[] fromOutsideGbps;
    private final int maxReceivers;

    CollectiveFlows(Window window, List<Senders> groups) {
        this.window = window;
        Topology topology = window.topology();
        receivedGbps = new double[topology.linkCount()];
        Senders.hostLinks(topology)
                .forEach(link -> receivedGbps[link] = window.mean().gbpsOrZero(topology.reverse(link)));
        receivers = Senders.hostLinks(topology)
                .filter(link -> receivedGbps[link] > Senders.ACTIVE * topology.gbps(link))
                .toArray();
        // In a collective a host receives as much as it sends, so the rest came from outside its job.
        fromOutsideGbps = receivedGbps.clone();
        groups.stream()
                .filter(Senders::listed)
                .forEach(job -> job.links()
                        .forEach(link -> fromOutsideGbps[link] =
                                Math.max(0, fromOutsideGbps[link] - job.meanGbps(window, link))));
        maxReceivers = Math.max(
                MIN_RECEIVERS,
                MAX_PAIRS
                        / Math.max(
                                1,
                                groups.stream()
                                        .mapToInt(group -> (int) group.links().count())
                                        .sum()));
    }

    Flows flows(Senders group, CollectivePattern pattern) {
        int[] members = group.links().toArray();
        double total = Arrays.stream(members)
                .mapToDouble(link -> group.meanGbps(window, link))
                .sum();
        IntToDoubleFunction weight = switch (pattern) {
            case STORAGE -> link -> fromOutsideGbps[link];
            case EVERYWHERE -> link -> receivedGbps[link];
            default -> link -> 1;
        };
        int[] outside = pattern == CollectivePattern.STORAGE
                ? Arrays.stream(receivers)
                        .filter(link -> fromOutsideGbps[link] > 0.02 * receivedGbps[link])
                        .toArray()
                : receivers;
        Flows flows = new Flows();
        List<int[]> hosts = group.hosts();
        for (int host = 0; host < hosts.size(); host++) {
            for (int rail = 0; rail < hosts.get(host).length; rail++) {
                int source = hosts.get(host)[rail];
                int[] targets = switch (pattern) {
                    case RING -> onRail(hosts, rail, IntStream.of(host + 1));
                    case REVERSE_RING -> onRail(hosts, rail, IntStream.of(host - 1));
                    case TWO_WAY_RING -> onRail(hosts, rail, IntStream.of(host - 1, host + 1));
                    case RAIL_ALL_TO_ALL -> onRail(hosts, rail, IntStream.range(0, hosts.size()));
                    case ALL_TO_ALL -> members;
                    case STORAGE, EVERYWHERE, REORDERED_RING, FITTED -> outside;
                };
                share(flows, source, group.meanGbps(window, source) / total, sample(targets, source), weight);
            }
        }
        return flows;
    }

    private static int[] onRail(List<int[]> hosts, int rail, IntStream places) {
        return places.mapToObj(place -> hosts.get(Math.floorMod(place, hosts.size())))
                .mapToInt(links -> links[rail % links.length])
                .toArray();
    }

    /** Every so-many-th receiver, from a start that differs between senders. */
    private int[] sample(int[] targets, int source) {
        int step = (targets.length + maxReceivers - 1) / maxReceivers;
        return step <= 1
                ? targets
                : IntStream.iterate(new SplittableRandom(source).nextInt(step), i -> i < targets.length, i -> i + step)
                        .map(i -> targets[i])
                        .toArray();
    }

    private static void share(Flows flows, int source, double part, int[] targets, IntToDoubleFunction weight) {
        double total = Arrays.stream(targets)
                .filter(target -> target != source)
                .mapToDouble(weight)
                .sum();
        for (int i = 0; total > 0 && i < targets.length; i++) {
            flows.add(source, targets[i], part * weight.applyAsDouble(targets[i]) / total);
        }
    }
}
