package weir.simulator.experiment;

import org.jspecify.annotations.Nullable;

/**
 * What one run measured. Loads are flits for each terminal and cycle, and times are cycles.
 *
 * @param offered less than the trial's load if the pattern leaves terminals idle
 * @param latency from a packet's creation to its tail's arrival; null if the network is saturated, since it then grows
 *     for as long as the run lasts, or if no packet was created
 * @param latency99 the 99th percentile; NaN where the latency is null
 * @param hops the mean number of links between routers on a packet's way
 * @param packets delivered in the whole run
 * @param cycles the length of the whole run
 */
public record Outcome(
        double offered,
        Estimate accepted,
        boolean saturated,
        @Nullable Estimate latency,
        double latency99,
        double hops,
        long packets,
        long cycles) {}
