package weir.monitor.simulation;

import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.advisor.Progress;
import weir.advisor.ugal.Offer;
import weir.advisor.ugal.SimulationBudget;
import weir.advisor.ugal.UgalAdvice;
import weir.advisor.ugal.UgalAdvisor;
import weir.advisor.ugal.UgalRequest;
import weir.monitor.RefusedException;
import weir.monitor.limits.Task;
import weir.simulator.experiment.Parallel;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Shape;

/** A search for UGAL's best threshold and TPR's best table, and its advice once it has ended. */
public final class UgalSearch implements Task.Body {
    /**
     * @param inForce the routing that the advice is compared with
     * @param traffic null for the fabric's own traffic
     * @param load null for that traffic's own load
     * @param from with {@code to}, the time of the fabric's own traffic; null for the present, or for all of a replay
     */
    public record Order(
            NetworkRequest scene,
            Algorithm inForce,
            @Nullable String traffic,
            @Nullable Double load,
            @Nullable Instant from,
            @Nullable Instant to,
            int packetFlits,
            SimulationBudget effort) {
        public Order {
            if (traffic == null && scene.fabric() == null) {
                throw RefusedException.invalid("traffic is missing. Only a fabric has traffic of its own.");
            }
            if (traffic != null && load == null) {
                throw RefusedException.invalid("load is missing.");
            }
            if (traffic != null && (from != null || to != null)) {
                throw RefusedException.invalid(
                        "from and to choose a fabric's own traffic, so they do not go with a pattern.");
            }
        }
    }

    /** Where the traffic comes from. */
    public enum TrafficBasis {
        PATTERN,
        /** A sheet that was uploaded with the fabric. */
        GIVEN_DEMAND,
        ESTIMATED_DEMAND,
        /** The pattern that a trace's header names, or else its exact counts between switches. */
        RECORDED_RUN
    }

    /** @param fit how much of the links' load an estimated demand explains, from 0 to 1; otherwise NaN */
    public record Subject(Shape shape, Offer offer, TrafficBasis basis, double fit) {}

    private final Order order;
    private final Subject subject;
    private final UgalRequest request;
    private final Parallel parallel;
    private volatile @Nullable UgalAdvice advice;

    UgalSearch(Order order, Subject subject, SimulationLimits limits) {
        this.order = order;
        this.subject = subject;
        NetworkRequest scene = order.scene();
        Routings routings = new Routings(subject.shape());
        Algorithm hungriest = routings.lanesNeeded(order.inForce()) > routings.lanesNeeded(Algorithm.UGAL_L)
                ? order.inForce()
                : Algorithm.UGAL_L;
        request = new UgalRequest(
                subject.shape(),
                scene.model(routings, hungriest),
                order.packetFlits(),
                subject.offer().pattern(),
                Objects.requireNonNullElse(order.load(), subject.offer().load()),
                scene.thresholds().choice(order.inForce()),
                scene.seed(),
                order.effort());
        parallel = limits.threadsFor(subject.shape(), request.model());
        UgalAdvisor.check(request);
    }

    public Order order() {
        return order;
    }

    public Subject subject() {
        return subject;
    }

    public UgalRequest request() {
        return request;
    }

    public Optional<UgalAdvice> advice() {
        return Optional.ofNullable(advice);
    }

    @Override
    public void run(Progress progress) {
        advice = UgalAdvisor.advise(request, parallel, progress);
    }
}
