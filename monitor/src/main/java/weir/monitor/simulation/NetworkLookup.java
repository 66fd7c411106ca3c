package weir.monitor.simulation;

import java.util.Objects;
import java.util.Optional;
import weir.advisor.ugal.Offer;
import weir.advisor.ugal.RecordedRun;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.demand.Demand;
import weir.fabric.sweep.FabricState;
import weir.monitor.FabricStatus;
import weir.monitor.advice.GivenDemands;
import weir.monitor.query.FabricQuery;
import weir.monitor.query.Queries;
import weir.monitor.replay.Replays;
import weir.monitor.simulation.UgalSearch.Subject;
import weir.monitor.simulation.UgalSearch.TrafficBasis;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;
import weir.simulator.shapes.Shapes;
import weir.simulator.traffic.Patterns;

/** Finds the network and the traffic that an order names. A name is never taken for a file. */
record NetworkLookup(SimulationLimits limits, Queries queries, Replays replays, GivenDemands demands) {
    Shape shape(NetworkRequest scene) {
        FabricId fabric = scene.fabric();
        return fabric == null
                ? checked(Shapes.parse(Objects.requireNonNull(scene.network())))
                : cabled(fabric, queries.about(fabric).state());
    }

    Subject of(UgalSearch.Order order) {
        if (order.traffic() != null) {
            Shape shape = shape(order.scene());
            Offer offer = new Offer(
                    Patterns.parse(order.traffic(), shape, order.scene().seed()), Objects.requireNonNull(order.load()));
            return new Subject(shape, offer, TrafficBasis.PATTERN, Double.NaN);
        }
        FabricId fabric = Objects.requireNonNull(order.scene().fabric());
        FabricQuery query = queries.about(fabric, order.from(), order.to());
        return recorded(fabric)
                .filter(run -> order.from() == null && order.to() == null)
                .map(run -> new Subject(
                        checked(run.shape()), run.offer().orElseThrow(), TrafficBasis.RECORDED_RUN, Double.NaN))
                .orElseGet(() -> givenOrEstimated(query.status(), query.report()));
    }

    private Subject givenOrEstimated(FabricStatus fabric, Report report) {
        DemandEstimate demand = report.diagnosis().demand();
        Cabled shape = cabled(
                fabric.id(),
                FabricState.of(demand.topology())
                        .with(report.diagnosis().mean().state().tables()));
        Demand given = demands.of(fabric, report);
        return given.size() > 0
                ? new Subject(shape, Offer.of(shape, given), TrafficBasis.GIVEN_DEMAND, Double.NaN)
                : new Subject(shape, Offer.of(shape, demand), TrafficBasis.ESTIMATED_DEMAND, demand.fit());
    }

    Optional<RecordedRun> recorded(FabricId fabric) {
        return replays.notes(fabric)
                .filter(notes -> notes.traffic() != null || RecordedRun.namesPattern(notes.settings()))
                .map(notes -> new RecordedRun(
                        fabric.value(),
                        notes.settings(),
                        notes.traffic(),
                        queries.about(fabric).state()));
    }

    private Cabled cabled(FabricId fabric, FabricState state) {
        return checked(new Cabled(fabric.value(), state.topology(), state.tables()));
    }

    private <S extends Shape> S checked(S shape) {
        limits.check(shape);
        return shape;
    }
}
