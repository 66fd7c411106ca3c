package weir.json.simulation;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;
import weir.fabric.Provenance;
import weir.json.Json;
import weir.simulator.experiment.Estimate;
import weir.simulator.experiment.Outcome;

/**
 * One simulated run. Loads are flits for each terminal and cycle, and times are cycles. A margin is half the width of
 * the 95% confidence interval.
 *
 * @param latency the mean; null if the network is saturated, or no packet was created
 * @param packets delivered in the whole run
 * @param offered less than the load if the pattern leaves terminals idle
 * @param latency99 the 99th percentile
 * @param hops the mean number of links between routers on a packet's way
 * @param cycles the length of the whole run
 * @param provenance always {@code simulated}
 */
public record OutcomeJson(
        @Nullable Double latency,
        double accepted,
        long packets,
        double load,
        double offered,
        boolean saturated,
        @Nullable Double latencyMargin,
        @Nullable Double acceptedMargin,
        @Nullable Double latency99,
        @Nullable Double hops,
        long cycles,
        Provenance provenance) {
    public static OutcomeJson of(double load, Outcome outcome) {
        Estimate latency = outcome.latency();
        Estimate accepted = outcome.accepted();
        return new OutcomeJson(
                latency == null ? null : Json.figure(latency.mean()),
                rate(accepted.mean()),
                outcome.packets(),
                load,
                rate(outcome.offered()),
                outcome.saturated(),
                latency == null ? null : Json.figure(latency.margin()),
                Double.isNaN(accepted.margin()) ? null : rate(accepted.margin()),
                Json.figure(outcome.latency99()),
                Json.figure(outcome.hops()),
                outcome.cycles(),
                Provenance.SIMULATED);
    }

    /** To five digits, since an incast's rate is too small for a fixed number of decimals. */
    static double rate(double flitsPerCycle) {
        return BigDecimal.valueOf(flitsPerCycle).round(new MathContext(5)).doubleValue();
    }
}
