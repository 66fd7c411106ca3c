package weir.benchmarks.accuracy;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import weir.advisor.Progress;
import weir.advisor.routes.RouteAdvice;
import weir.advisor.routes.RouteAdvisor;
import weir.advisor.routes.RouteRequest;
import weir.analytics.frame.Frame;
import weir.fabric.demand.Demand;
import weir.fabric.demand.Roles;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;
import weir.monitor.query.Recording;

/**
 * How a job fares after one round of {@code weir advise routes} from counters. A job is free if none of its true flows
 * crosses an overloaded link.
 *
 * @param before its true stretch in the recording
 * @param predicted the cautious stretch that the advice gives it, or NaN if it gives none
 * @param ofTrueFlows the stretch that its true flows have under the advised tables, if all jobs send at once
 * @param rerun its stretch when the simulator runs the jobs under those tables, or NaN for another simulator's recording
 */
public record AdviceMark(
        String id, boolean wasFree, boolean isFree, double before, double predicted, double ofTrueFlows, double rerun) {
    private static final int RERUN_INTERVALS = 8;

    public static List<AdviceMark> of(CaseFolder folder) throws IOException {
        Recording recording = folder.recording(true);
        List<Frame> frames = recording.analysis().frames();
        FabricState state = frames.get(frames.size() - 1).state();
        Topology topology = state.topology();
        RouteAdvice advice = RouteAdvisor.advise(
                new RouteRequest(
                        topology,
                        Roles.NONE,
                        recording.settings().hostRule(),
                        state.tables(),
                        Demand.NONE,
                        frames,
                        Integer.MAX_VALUE),
                Progress.UNHEARD);

        Demand flows = folder.trueFlows(topology);
        Offered before = new Offered(Forwarding.of(topology, state.tables(), RoutingMode.STATIC), flows);
        Offered after = new Offered(Forwarding.of(topology, advice.tables(), RoutingMode.STATIC), flows);
        KnownTruth truth = folder.truth();
        List<Rhythm> rhythms = flows.jobs().stream()
                .map(id -> truth.of(id).rhythm())
                .filter(Objects::nonNull)
                .toList();
        Map<String, KnownTruth.OfJob> rerun = rhythms.isEmpty()
                ? Map.of()
                : new FlitRun(topology, advice.tables(), flows, rhythms)
                        .run(RERUN_INTERVALS, 1)
                        .jobs();
        return flows.jobs().stream()
                .map(id -> new AdviceMark(
                        id,
                        before.isFree(id),
                        after.isFree(id),
                        truth.of(id).stretch(),
                        1 / advice.after().speedByJob().getOrDefault(id, Double.NaN),
                        after.stretch(id),
                        rerun.containsKey(id) ? rerun.get(id).stretch() : Double.NaN))
                .toList();
    }

    /** Whether it has a prediction, and that is no more than 20% better than what the true flows give. */
    public boolean keepsPromise() {
        return predicted >= (1 - DiagnosisMarks.TOLERANCE) * ofTrueFlows;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "job %s: predicted %.2f, true flows %.2f, rerun %.2f%s%s",
                id,
                predicted,
                ofTrueFlows,
                rerun,
                isFree ? "" : ", MISS [not free]",
                keepsPromise() ? "" : ", MISS [prediction]");
    }
}
