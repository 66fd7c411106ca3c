package weir.advisor.remedies;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.advisor.Baseline;
import weir.advisor.Score;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.report.Diagnosis;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;

/**
 * Predicts how the jobs would fare on other cables, or from other hosts, starting from the stretch that they have. The
 * flows of jobs whose estimate fits badly stay in as load, since their links are not free. Such a job keeps its
 * stretch, unless it loses an adapter.
 */
final class Forecast {
    /** A change of speed below this is within the estimate's noise. */
    static final double NOISE = 0.02;

    private final Diagnosis diagnosis;
    private final Topology topology;
    private final Demand demand;
    private final Forwarding inForce;
    private final List<String> guessed;
    private final Baseline baseline;

    private Forecast(Diagnosis diagnosis, Demand demand, Forwarding inForce, @Nullable Baseline baseline) {
        this.diagnosis = diagnosis;
        this.demand = demand;
        this.inForce = inForce;
        topology = diagnosis.topology();
        guessed = diagnosis.demand().jobs().stream()
                .filter(job -> !job.isTrusted())
                .map(DemandEstimate.JobTraffic::id)
                .toList();
        this.baseline = baseline != null ? baseline : baselineAt(modelled());
    }

    /** None unless the traffic of some job is known well. */
    static Optional<Forecast> of(Diagnosis diagnosis, RoutingMode mode) {
        DemandEstimate estimate = diagnosis.demand();
        Demand wanted = estimate.wanted();
        if (IntStream.range(0, wanted.size())
                .noneMatch(flow -> estimate.jobOf(flow).isTrusted())) {
            return Optional.empty();
        }
        Demand.Builder flows = new Demand.Builder();
        for (int flow = 0; flow < wanted.size(); flow++) {
            flows.add(
                    wanted.source(flow),
                    wanted.destination(flow),
                    estimate.jobOf(flow).isTrusted() ? wanted.gbps(flow) : estimate.deliveredGbps()[flow],
                    estimate.jobOf(flow).id());
        }
        Forwarding inForce =
                Forwarding.of(diagnosis.topology(), diagnosis.mean().state().tables(), mode);
        return Optional.of(new Forecast(diagnosis, flows.build(), inForce, null));
    }

    /** On the present cables. */
    Score now() {
        return baseline.predictRemedy(modelled(), root -> false);
    }

    /** With some cables out or at other rates. A job that loses an adapter's cable stops. */
    Score on(Topology cables) {
        int[] there = linksIn(cables);
        Score model = inForce.followsTables()
                ? told(Detours.score(inForce, demand, cables, there), stopped(there))
                : spread(cables, there);
        return baseline.predictRemedy(model, curedIn(cables, there));
    }

    /** With a cable more. No table leads over it yet, so the gain is that of the best routes with it over those without. */
    Score rerouted(Topology cables) {
        int[] there = linksIn(cables);
        return baselineAt(spread(topology, linksIn(topology)))
                .predictRemedy(spread(cables, there), curedIn(cables, there));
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
        return new Forecast(diagnosis, flows.build(), inForce, baseline);
    }

    private Baseline baselineAt(Score model) {
        return new Baseline(model, demand, diagnosis.verdicts(), guessed);
    }

    private Score modelled() {
        return inForce.followsTables()
                ? told(Score.of(inForce, demand), Set.of())
                : spread(topology, linksIn(topology));
    }

    private Score spread(Topology cables, int[] there) {
        Demand.Builder flows = new Demand.Builder();
        for (int flow = 0; flow < demand.size(); flow++) {
            if (hasBothEnds(flow, there)) {
                flows.add(there[demand.source(flow)], there[demand.destination(flow)], demand.gbps(flow), jobOf(flow));
            }
        }
        return told(IdealSpread.score(cables, flows.build(), inForce), stopped(there));
    }

    /** A link that has become faster, or a slow one that is out, holds nothing back, even if the model missed it. */
    private Predicate<Root> curedIn(Topology cables, int[] there) {
        return root -> root.kind() != RootKind.SLOW_HOST
                && root.links().stream()
                        .allMatch(link -> there[link] == Topology.ABSENT
                                ? root.kind() == RootKind.SLOW_LINK
                                : cables.gbps(there[link]) > topology.gbps(link));
    }

    private int[] linksIn(Topology cables) {
        int[] there = new int[topology.linkCount()];
        Arrays.setAll(there, link -> cables.link(topology.portId(link)));
        return there;
    }

    private boolean hasBothEnds(int flow, int[] there) {
        return there[demand.source(flow)] != Topology.ABSENT && there[demand.destination(flow)] != Topology.ABSENT;
    }

    private Set<String> stopped(int[] there) {
        Set<String> stopped = new LinkedHashSet<>();
        IntStream.range(0, demand.size())
                .filter(flow -> !hasBothEnds(flow, there))
                .forEach(flow -> stopped.add(jobOf(flow)));
        return stopped;
    }

    private String jobOf(int flow) {
        return demand.jobs().get(demand.job(flow));
    }

    private Score told(Score score, Set<String> stopped) {
        Map<String, Double> cautious = new LinkedHashMap<>(score.speedByJob());
        Map<String, Double> best = new LinkedHashMap<>(score.bestSpeedByJob());
        for (Map<String, Double> speeds : List.of(cautious, best)) {
            guessed.forEach(speeds::remove);
            stopped.forEach(job -> speeds.put(job, 0.0));
        }
        return Score.weighted(score.worstLoad(), cautious, demand).atBest(best);
    }
}
