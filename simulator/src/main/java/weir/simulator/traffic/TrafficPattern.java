package weir.simulator.traffic;

import java.util.random.RandomGenerator;

/** Where each terminal's packets go. Immutable, so one instance serves many runs at once. */
public interface TrafficPattern {
    int destination(int source, RandomGenerator random);

    /** The part of the offered load that this terminal offers, from 0 to 1. */
    default double share(int source) {
        return 1;
    }
}
