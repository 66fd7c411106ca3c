package weir.simulator;

/** A network, routing, traffic or size that cannot be simulated. The message gives the reason, for the user. */
public final class SimulationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SimulationException(String reason) {
        super(reason);
    }
}
