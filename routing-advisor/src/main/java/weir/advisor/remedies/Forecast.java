package weir.advisor.remedies;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import weir.advisor.Score;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.report.Diagnosis;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.topology.Topology;

/**
 * Predicts how the estimated traffic would fare on other cables, or from other hosts. The flows of jobs whose estimate
 * fits badly stay in as load, since their links are not free, but no speed is given for them.
 */
final class Forecast {
    /** A change of speed below this is within the estimate's noise. */
    static final double NOISE = 0.02;

    private static final String GUESSED = "";

    private final Topology topology;
    private final Demand demand;
    private final Forwarding inForce;

    private Forecast(Topology topology, Demand demand, Forwarding inForce) {
        this.topology = topology;
        this.demand = demand;
        this.inForce = inForce;
    }

    /** None unless the traffic of some job is known well. */
    static Optional<Forecast> of(Diagnosis diagnosis, Forwarding inForce) {
        DemandEstimate estimate = diagnosis.demand();
        Demand wanted = estimate.wanted();
        if (IntStream.range(0, wanted.size())
                .noneMatch(flow -> estimate.jobOf(flow).isTrusted())) {
            return Optional.empty();
        }
        Demand.Builder flows = new Demand.Builder();
        for (int flow = 0; flow < wanted.size(); flow++) {
            boolean trusted = estimate.jobOf(flow).isTrusted();
            flows.add(
                    wanted.source(flow),
                    wanted.destination(flow),
                    trusted ? wanted.gbps(flow) : estimate.deliveredGbps()[flow],
                    trusted ? estimate.jobOf(flow).id() : GUESSED);
        }
        return Optional.of(new Forecast(diagnosis.topology(), flows.build(), inForce));
    }

    /** Under the routing in force: the tables' own paths where they are followed, else the ideal. */
    Score now() {
        return inForce.followsTables() ? reported(Score.of(inForce, demand), Set.of()) : ideal(topology);
    }

    /** The best that rerouting can reach on these cables. A job that loses an adapter's cable stops. */
    Score ideal(Topology cables) {
        int[] there = IntStream.range(0, topology.linkCount())
                .map(link -> cables.link(topology.portId(link)))
                .toArray();
        Demand.Builder flows = new Demand.Builder();
        Set<String> stopped = new HashSet<>();
        for (int flow = 0; flow < demand.size(); flow++) {
            int source = there[demand.source(flow)];
            int destination = there[demand.destination(flow)];
            if (source == Topology.ABSENT || destination == Topology.ABSENT) {
                stopped.add(jobOf(flow));
            } else {
                flows.add(source, destination, demand.gbps(flow), jobOf(flow));
            }
        }
        return reported(IdealSpread.score(cables, flows.build(), inForce), stopped);
    }

    /** With one job's flows at other adapters. Both keys and values are the links that leave them. */
    Forecast moving(String job, Map<Integer, Integer> adapters) {
        Demand.Builder flows = new Demand.Builder();
        for (int flow = 0; flow < demand.size(); flow++) {
            Map<Integer, Integer> moved = jobOf(flow).equals(job) ? adapters : Map.of();
            flows.add(
                    moved.getOrDefault(demand.source(flow), demand.source(flow)),
                    moved.getOrDefault(demand.destination(flow), demand.destination(flow)),
                    demand.gbps(flow),
                    jobOf(flow));
        }
        return new Forecast(topology, flows.build(), inForce);
    }

    private String jobOf(int flow) {
        return demand.jobs().get(demand.job(flow));
    }

    private Score reported(Score score, Set<String> stopped) {
        Map<String, Double> speeds = new LinkedHashMap<>(score.speedByJob());
        stopped.forEach(job -> speeds.put(job, 0.0));
        speeds.remove(GUESSED);
        return Score.weighted(score.worstLoad(), speeds, demand);
    }
}
