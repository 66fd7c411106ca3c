package weir.analytics.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.analytics.congestion.Congestion;
import weir.analytics.congestion.Imbalance;
import weir.analytics.congestion.PossibleTurns;
import weir.analytics.congestion.Root;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.demand.DemandEstimator;
import weir.analytics.demand.Evidence;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Window;
import weir.analytics.health.Fault;
import weir.analytics.jobs.PlacedJob;
import weir.analytics.jobs.Placer;
import weir.analytics.verdicts.FaultReach;
import weir.analytics.verdicts.PrecedingHour;
import weir.analytics.verdicts.Verdicts;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;

/**
 * Diagnoses the windows of one fabric. It keeps what it has worked out from the cables and tables for as long as they
 * stay the same, so one thread uses an instance.
 */
public final class Diagnostician {
    private final HostRule hostRule;
    private @Nullable Known known;
    private PrecedingHour recalled = new PrecedingHour(List.of());

    private record Known(
            Topology topology,
            ForwardingTables tables,
            RoutingMode mode,
            PossibleTurns turns,
            Hosts hosts,
            Placer placer,
            FaultReach reach) {}

    public Diagnostician(HostRule hostRule) {
        this.hostRule = hostRule;
    }

    /**
     * The slow part, which may run on a slower clock.
     *
     * @param frames oldest first; each stretch under the same tables is a period of evidence
     */
    public DemandEstimate estimate(List<Frame> frames, RoutingMode mode) {
        return estimate(frames, mode, 0);
    }

    /** The same, with so many {@link DemandEstimate#otherOrders}. */
    public DemandEstimate estimate(List<Frame> frames, RoutingMode mode, int otherOrders) {
        Known now = know(frames.get(frames.size() - 1).state(), mode);
        if (!now.turns.routes().explainsLoads()) {
            return DemandEstimate.none(now.topology); // Nothing is known of where the routes go.
        }
        List<List<Frame>> spans = underSameTables(frames);
        List<Evidence> periods = new ArrayList<>();
        for (List<Frame> span : spans) {
            Window window = new Window(span);
            periods.add(new Evidence(
                    window,
                    periods.size() == spans.size() - 1
                            ? now.turns.routes()
                            : Forwarding.of(
                                    window.topology(), span.get(0).state().tables(), mode)));
        }
        return DemandEstimator.estimate(periods, now.hosts, otherOrders);
    }

    static List<List<Frame>> underSameTables(List<Frame> frames) {
        List<List<Frame>> spans = new ArrayList<>();
        for (int start = 0, end = 1; end <= frames.size(); end++) {
            if (end == frames.size()
                    || !frames.get(end)
                            .state()
                            .tables()
                            .equals(frames.get(start).state().tables())) {
                spans.add(frames.subList(start, end));
                start = end;
            }
        }
        return spans;
    }

    /**
     * @param demand may be older than the window, and is passed over if the cables have changed since
     * @param earlier frames of the hour before the window, if any
     */
    public Diagnosis diagnose(Window window, RoutingMode mode, DemandEstimate demand, List<Frame> earlier) {
        return diagnose(window, mode, demand, earlier, List.of());
    }

    /** The same, with each job's share of these faults in its verdict. */
    public Diagnosis diagnose(
            Window window, RoutingMode mode, DemandEstimate demand, List<Frame> earlier, List<Fault> faults) {
        Known now = know(window.mean().state(), mode);
        DemandEstimate usable = demand.topology().equals(now.topology) ? demand : DemandEstimate.none(now.topology);
        List<PlacedJob> jobs = now.placer.jobsIn(window);
        List<Root> roots = Congestion.roots(window, now.turns, usable, jobs, now.hosts);
        List<Imbalance> imbalances =
                now.turns.routes().adapts() ? Imbalance.in(window.mean(), now.turns.levels()) : List.of();
        Map<String, List<Fault>> met = now.reach.of(faults, jobs, window, usable);
        return new Diagnosis(
                window.mean(),
                roots,
                imbalances,
                Verdicts.of(jobs, window, roots, now.turns.routes().hashes(), recall(earlier, now.topology)).stream()
                        .map(verdict ->
                                verdict.meeting(met.getOrDefault(verdict.job().id(), List.of())))
                        .toList(),
                usable);
    }

    private PrecedingHour recall(List<Frame> frames, Topology topology) {
        List<Frame> comparable = frames.stream()
                .filter(frame -> frame.topology().equals(topology))
                .toList();
        if (!comparable.equals(recalled.frames())) {
            recalled = new PrecedingHour(comparable);
        }
        return recalled;
    }

    private Known know(FabricState state, RoutingMode mode) {
        if (known == null
                || known.mode != mode
                || !known.topology.equals(state.topology())
                || !known.tables.equals(state.tables())) {
            Hosts hosts = new Hosts(state.topology(), hostRule);
            Forwarding routes = Forwarding.of(state.topology(), state.tables(), mode);
            known = new Known(
                    state.topology(),
                    state.tables(),
                    mode,
                    new PossibleTurns(routes),
                    hosts,
                    new Placer(hosts),
                    new FaultReach(routes, hostRule));
        }
        return known;
    }
}
