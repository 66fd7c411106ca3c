package weir.analytics.incidents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.analytics.Finding;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultDetail;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.topology.Levels;
import weir.fabric.topology.Topology;

/**
 * Tells which findings of one topology share a cause and a remedy: the fabric's routes, a switch's uplinks, a host, a
 * node, the subnet managers or, for all else that lies at a port, its cable. The causes' texts are stored, so they must stay.
 */
final class Causes {
    private static final String ROUTES = "routes";
    private static final String CAPACITY = "capacity";
    private static final Set<String> OF_THE_MANAGERS = Set.of("noMaster", "severalMasters", "failover", "standbyLost");
    private static final Set<String> OF_A_LOST_CABLE = Set.of("vanished", "inactive");

    /** Sums of rates differ by their rounding. */
    private static final double AS_MUCH = 0.999;

    private final Topology topology;
    private final HostRule hostRule;
    private final Levels levels;
    private final Map<Integer, Double> usualUplinkGbps = new HashMap<>();

    Causes(Topology topology, HostRule hostRule) {
        this.topology = topology;
        this.hostRule = hostRule;
        levels = new Levels(topology);
    }

    boolean suits(Topology other, HostRule otherRule) {
        return topology.equals(other) && hostRule.equals(otherRule);
    }

    /**
     * @param faults those behind the findings
     * @param largeLoss in GPUs
     */
    List<Symptom> of(List<Finding> findings, List<Fault> faults, double largeLoss) {
        OneSweep sweep = new OneSweep(faults);
        return findings.stream()
                .filter(finding -> finding.severity() != Finding.Severity.INFO)
                .map(finding -> sweep.symptom(finding, largeLoss))
                .filter(symptom -> !sweep.isUnderRepair(symptom))
                .toList();
    }

    private final class OneSweep {
        private final Places places;
        private final Set<PortId> slowUnderRepair = new HashSet<>();
        private final Map<Guid, List<IncidentPlace>> lostUplinks = new HashMap<>();
        private final Map<Guid, List<IncidentPlace>> slowUplinks = new HashMap<>();

        /** Of switches that carried the traffic of others, which now crowds the remaining ways. */
        private final List<String> deadSpines = new ArrayList<>();

        OneSweep(List<Fault> faults) {
            places = new Places(topology, hostRule, faults);
            for (Fault fault : faults) {
                switch (fault.kind()) {
                    case VANISHED, INACTIVE -> noteUplink(fault, lostUplinks);
                    case DEGRADED -> {
                        noteUplink(fault, slowUplinks);
                        if (isExcused(fault)) {
                            slowUnderRepair.add(fault.place());
                        }
                    }
                    case SWITCH_DOWN -> {
                        if (!wasALeaf(fault) || levels.top() <= 1) {
                            deadSpines.add(deathOf(fault.port().guid()));
                        }
                    }
                    default -> {}
                }
            }
        }

        private void noteUplink(Fault fault, Map<Guid, List<IncidentPlace>> bySwitch) {
            IncidentPlace cable = places.at(fault.port());
            if (fault.severity() != Finding.Severity.INFO) {
                switchBelow(cable)
                        .ifPresent(below -> bySwitch.computeIfAbsent(below, first -> new ArrayList<>())
                                .add(cable));
            }
        }

        boolean isUnderRepair(Symptom symptom) {
            return symptom.finding().kind().equals("slowLink")
                    && slowUnderRepair.contains(symptom.place().lowerEnd());
        }

        Symptom symptom(Finding finding, double largeLoss) {
            IncidentPlace place = places.at(finding.place());
            return new Symptom(
                    finding,
                    place,
                    cause(finding.kind(), place),
                    place.port().port() == 0 || Kinds.isUrgent(finding.kind())
                            ? List.of()
                            : widerCauses(finding.kind(), place),
                    Objects.requireNonNullElse(finding.figures().lostGpus(), 0.0) / largeLoss);
        }

        private String cause(String kind, IncidentPlace place) {
            if (OF_THE_MANAGERS.contains(kind)) {
                return "managers";
            }
            if (Kinds.isUrgent(kind)) {
                return kind;
            }
            if (place.port().port() == 0) {
                return kind + " " + place.port().guid();
            }
            Optional<Guid> below = switchBelow(place);
            return switch (kind) {
                case "collidingRoutes", "imbalance" -> ROUTES;
                case "tooLittleCapacity" ->
                    below.map(Causes.this::causeOfShortage).orElse(CAPACITY);
                case "manySenders", "slowHost" -> ofHost(kind, place);
                default ->
                    below.filter(node -> OF_A_LOST_CABLE.contains(kind)
                                    && lostUplinks.getOrDefault(node, List.of()).size() > 1)
                            .map(Causes::uplinksOf)
                            .orElse(cable(place));
            };
        }

        private List<String> widerCauses(String kind, IncidentPlace place) {
            List<String> wider = new ArrayList<>();
            Stream.concat(Stream.of(place.port()), Stream.ofNullable(place.farEnd()))
                    .forEach(end -> wider.add(deathOf(end.guid())));
            switch (kind) {
                case "collidingRoutes", "tooLittleCapacity", "imbalance" -> {
                    wider.addAll(deadSpines);
                    switchBelow(place).ifPresent(below -> wider.addAll(weaknessesOf(below, kind)));
                }
                case "discards" -> wider.addAll(place.host() == null ? deadSpines : List.of(ofHost("slowHost", place)));
                // While a slow host takes data in, several senders' traffic queues for it.
                case "manySenders" -> wider.add(ofHost("slowHost", place));
                default -> {}
            }
            return wider;
        }

        private List<String> weaknessesOf(Guid node, String kind) {
            List<IncidentPlace> lost = lostUplinks.getOrDefault(node, List.of());
            List<String> causes = new ArrayList<>();
            if (lost.size() == 1) {
                causes.add(cable(lost.get(0)));
            }
            // A slow cable takes room away, but moves no route.
            if (!kind.equals("collidingRoutes") && lost.size() <= 1) {
                slowUplinks.getOrDefault(node, List.of()).forEach(slow -> causes.add(cable(slow)));
            }
            causes.add(uplinksOf(node));
            return causes;
        }
    }

    /** The lower end of a cable between two switches. */
    private Optional<Guid> switchBelow(IncidentPlace cable) {
        int near = topology.indexOf(cable.port().guid());
        int far = cable.farEnd() == null
                ? Topology.ABSENT
                : topology.indexOf(cable.farEnd().guid());
        return near == Topology.ABSENT || far == Topology.ABSENT || !topology.isSwitch(near) || !topology.isSwitch(far)
                ? Optional.empty()
                : Optional.of(topology.node(levels.of(far) < levels.of(near) ? far : near)
                        .guid());
    }

    /** A switch has fewer uplinks than its peers, or its whole level is oversubscribed, or other routes would do. */
    private String causeOfShortage(Guid below) {
        int node = topology.indexOf(below);
        double up = gbps(node, slope -> slope > 0);
        if (up >= AS_MUCH * gbps(node, slope -> slope < 0)) {
            return ROUTES;
        }
        return up < AS_MUCH * usualUplinkGbps.computeIfAbsent(levels.of(node), this::medianUplinkGbps)
                ? uplinksOf(below)
                : CAPACITY;
    }

    private double medianUplinkGbps(int level) {
        double[] all = IntStream.range(0, topology.nodeCount())
                .filter(node -> topology.isSwitch(node) && levels.of(node) == level)
                .mapToDouble(node -> gbps(node, slope -> slope > 0))
                .sorted()
                .toArray();
        return all[all.length / 2];
    }

    private double gbps(int node, IntPredicate ofSlope) {
        return topology.links(node)
                .filter(link -> ofSlope.test(levels.slope(link))
                        && (topology.isTrunk(link) || topology.isHost(topology.target(link))))
                .mapToDouble(topology::gbps)
                .sum();
    }

    /** Health makes a note of a cable that is being worked on, and of one that is as slow as many others. */
    private static boolean isExcused(Fault degraded) {
        return degraded.severity() == Finding.Severity.INFO
                && degraded.detail() instanceof FaultDetail.Rates rates
                && rates.baseline() != FaultDetail.Baseline.BOTH_ENDS;
    }

    private static boolean wasALeaf(Fault deadSwitch) {
        return deadSwitch.detail() instanceof FaultDetail.Surroundings around
                && 4 * around.adapters() >= deadSwitch.figures().count();
    }

    private static String deathOf(Guid node) {
        return "switchDown " + node;
    }

    private static String uplinksOf(Guid node) {
        return "uplinks " + node;
    }

    private static String cable(IncidentPlace place) {
        return "cable " + place.lowerEnd();
    }

    private static String ofHost(String kind, IncidentPlace place) {
        return kind + " " + (place.host() != null ? place.host() : place.lowerEnd());
    }
}
