package weir.analytics.congestion;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weir.analytics.frame.Frame;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/** Tells why a link is full, by comparing it with the links beside it: those that its traffic might have taken. */
final class RootClassifier {
    /** Links beside a root that carry this much of its load leave no room to route around it. */
    private static final double NO_ROOM = 0.8;

    private static final double LITTLE_ROOM = 0.6;
    private static final double OVERLOADED = 1.3;

    private final Frame mean;
    private final Topology topology;
    private final Levels levels;

    RootClassifier(Frame mean, Levels levels) {
        this.mean = mean;
        this.topology = mean.topology();
        this.levels = levels;
    }

    /** @param throttled the worst stretch that congestion control gives a job there, or 1 */
    RootKind of(int link, double share, List<Integer> victims, double throttled) {
        boolean toHost = !topology.isSwitch(topology.target(link));
        if (toHost && mean.stall().orZero(link) >= Math.max(RootEvidence.STALLED, 0.1 * share)) {
            return RootKind.SLOW_HOST;
        }
        int[] beside = beside(link).toArray();
        if (2
                        * Arrays.stream(beside)
                                .filter(other -> topology.gbps(other) > topology.gbps(link))
                                .count()
                > beside.length) {
            return RootKind.SLOW_LINK;
        }
        if (toHost) {
            return RootKind.MANY_SENDERS;
        }
        double busyBeside = Arrays.stream(beside)
                .mapToDouble(
                        other -> mean.utilization().orZero(other) + mean.stall().orZero(other))
                .average()
                .orElse(1);
        double evenLoad = (busyBeside * beside.length + mean.utilization().orZero(link))
                / (beside.length + 1)
                / mean.utilization().orZero(link);
        boolean noRoom = busyBeside >= NO_ROOM * mean.utilization().orZero(link);
        boolean overloadedIfEven =
                evenLoad >= LITTLE_ROOM && evenLoad * Math.max(throttled, 1 / pace(victims)) >= OVERLOADED;
        return noRoom || overloadedIfEven ? RootKind.TOO_LITTLE_CAPACITY : RootKind.COLLIDING_ROUTES;
    }

    /** The part of what the waiting adapters had to send that they could send. */
    private double pace(List<Integer> victims) {
        List<Integer> adapters = victims.stream()
                .filter(victim -> !topology.isSwitch(topology.source(victim)))
                .toList();
        double sent = adapters.stream().mapToDouble(mean.utilization()::orZero).sum();
        return sent == 0
                ? 1
                : sent
                        / (sent
                                + adapters.stream()
                                        .mapToDouble(mean.stall()::orZero)
                                        .sum());
    }

    /** The other ways out of the switch below a link that rises, and into the switch below one that descends. */
    IntStream beside(int link) {
        boolean descends = topology.isTrunk(link) && levels.slope(link) < 0;
        int own = descends ? topology.reverse(link) : link;
        return topology.links(topology.source(own))
                .filter(other -> other != own
                        && levels.slope(other) == levels.slope(own)
                        && topology.isTrunk(other) == topology.isTrunk(own))
                .map(other -> descends ? topology.reverse(other) : other);
    }
}
