package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.advisor.Score;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Levels;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/**
 * What mending one dead or slow cable, and no other, would gain.
 *
 * @param gbps its rate now; 0 if it is dead
 * @param repairedGbps for a dead cable, the usual rate of the cables of its sort on its switch; NaN if unknown
 * @param reconnected the adapters that it would bring back
 * @param uplinks what the node that misses it most has now, against what it would have
 * @param prediction null if the traffic is not known, or the cable is not among those that are forecast
 */
public record CableRepair(
        Fault fault,
        double gbps,
        double repairedGbps,
        int reconnected,
        @Nullable Uplinks uplinks,
        @Nullable Prediction prediction) {
    private static final int MOST_RANKED = 50;
    private static final int MOST_FORECAST = 16;

    /** Speeds are compared in whole percent, so that noise does not decide. */
    private static final Comparator<CableRepair> BEST_FIRST = Comparator.<CableRepair>comparingLong(
                    repair -> repair.prediction == null ? 0 : -Math.round(100 * repair.prediction.gain()))
            .thenComparingInt(repair -> -repair.reconnected)
            .thenComparingDouble(repair -> repair.uplinks == null ? 1 : repair.uplinks.share());

    /** By the jobs' predicted stretch, then by the adapters brought back, then by the share of uplinks restored. */
    static List<CableRepair> ranked(
            Topology topology, List<Fault> faults, Optional<Forecast> forecast, List<String> notes) {
        Map<Set<PortId>, Fault> byCable = new LinkedHashMap<>();
        for (Fault fault : faults) {
            CableEnd peer = fault.peer();
            if (peer != null && stillHolds(topology, fault, peer)) {
                byCable.putIfAbsent(Set.of(fault.port(), peer.port()), fault);
            }
        }
        if (byCable.size() > MOST_RANKED) {
            notes.add("Of " + byCable.size() + " dead or slow cables, the " + MOST_RANKED
                    + " that lack the most Gb/s are ranked.");
        }
        Levels levels = new Levels(topology);
        List<CableRepair> repairs = byCable.values().stream()
                .sorted(Comparator.comparingDouble(fault -> -lackingGbps(topology, fault)))
                .limit(MOST_RANKED)
                .map(fault -> of(topology, levels, fault))
                .sorted(BEST_FIRST)
                .collect(Collectors.toCollection(ArrayList::new));
        if (forecast.isPresent() && !repairs.isEmpty()) {
            Score before = forecast.get().now();
            for (int rank = 0; rank < Math.min(repairs.size(), MOST_FORECAST); rank++) {
                CableRepair repair = repairs.get(rank);
                Topology repaired = repaired(topology, repair.fault);
                Score after = repair.fault.kind() == Fault.Kind.DEGRADED
                        ? forecast.get().on(repaired)
                        : forecast.get().rerouted(repaired);
                repairs.set(rank, repair.with(new Prediction(before, after)));
            }
        }
        return repairs.stream().sorted(BEST_FIRST).toList();
    }

    /** A fault of the period may be over by its end. */
    private static boolean stillHolds(Topology topology, Fault fault, CableEnd peer) {
        int link = topology.link(fault.port());
        return switch (fault.kind()) {
            case DEGRADED ->
                link != Topology.ABSENT
                        && topology.portId(topology.reverse(link)).equals(peer.port())
                        && topology.gbps(link) < fault.figures().expectedGbps();
            case VANISHED, MISSING ->
                link == Topology.ABSENT
                        && topology.link(peer.port()) == Topology.ABSENT
                        && !peer.port().equals(fault.port());
            default -> false;
        };
    }

    private static CableRepair of(Topology topology, Levels levels, Fault fault) {
        Topology repaired = repaired(topology, fault);
        int link = repaired.link(fault.port());
        boolean wasDead = fault.kind() != Fault.Kind.DEGRADED;
        IntStream ends = IntStream.of(repaired.source(link), repaired.target(link));
        return new CableRepair(
                fault,
                gbpsNow(topology, fault),
                properRate(topology, fault).gbps(),
                wasDead ? Reach.of(repaired, topology, Topology.ABSENT).cutOff().size() : 0,
                Uplinks.least(repaired, topology, wasDead ? new Levels(repaired) : levels, ends)
                        .orElse(null),
                null);
    }

    private CableRepair with(Prediction predicted) {
        return new CableRepair(fault, gbps, repairedGbps, reconnected, uplinks, predicted);
    }

    private static double gbpsNow(Topology topology, Fault fault) {
        return fault.kind() == Fault.Kind.DEGRADED ? topology.gbps(topology.link(fault.port())) : 0;
    }

    private static double lackingGbps(Topology topology, Fault fault) {
        return properRate(topology, fault).gbps() - gbpsNow(topology, fault);
    }

    private static Topology repaired(Topology topology, Fault fault) {
        CableEnd peer = Objects.requireNonNull(fault.peer());
        Cable mended = new Cable(fault.port(), peer.port(), properRate(topology, fault));
        Stream<Cable> others =
                topology.cables().stream().filter(cable -> !cable.a().equals(mended.a()));
        Stream<Node> returning = Stream.of(fault.end(), peer)
                .filter(end -> topology.indexOf(end.port().guid()) == Topology.ABSENT)
                .map(CableEnd::node)
                .distinct();
        return new Topology(
                Stream.concat(topology.nodes().stream(), returning).toList(),
                Stream.concat(others, Stream.of(mended)).toList());
    }

    private static LinkRate properRate(Topology topology, Fault fault) {
        if (fault.kind() == Fault.Kind.DEGRADED) {
            return Stream.of(4, 2, 1, 8, 12)
                    .flatMap(lanes -> Stream.of(LinkSpeed.values()).map(speed -> new LinkRate(lanes, speed)))
                    .min(Comparator.comparingDouble(
                            rate -> Math.abs(rate.gbps() - fault.figures().expectedGbps())))
                    .orElseThrow();
        }
        CableEnd peer = Objects.requireNonNull(fault.peer());
        boolean trunk = fault.end().kind() == NodeKind.SWITCH && peer.kind() == NodeKind.SWITCH;
        List<LinkRate> beside = Stream.of(fault.end(), peer)
                .mapToInt(end -> topology.indexOf(end.port().guid()))
                .filter(node -> node != Topology.ABSENT)
                .flatMap(topology::links)
                .filter(link ->
                        topology.isTrunk(link) == trunk && topology.rate(link).isKnown())
                .mapToObj(topology::rate)
                .sorted(Comparator.comparingDouble(LinkRate::gbps))
                .toList();
        return beside.isEmpty() ? LinkRate.UNKNOWN : beside.get(beside.size() / 2);
    }
}
