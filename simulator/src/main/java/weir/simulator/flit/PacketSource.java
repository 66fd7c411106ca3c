package weir.simulator.flit;

/**
 * The packets of one run. Terminals pull them one at a time, so a source queue of any length takes no memory unless the
 * traffic chooses to hold one.
 */
public interface PacketSource {
    long NEVER = Long.MAX_VALUE;

    /**
     * The cycle in which the terminal's next packet is created, which may be long past, or {@link #NEVER} if it has
     * none for now. Asked of every idle terminal in every cycle.
     */
    long due(int terminal);

    /** Hands over the packet that is due. */
    void take(int terminal, Packet into);

    /** A packet's tail has reached its terminal. The argument is reused for the next call. */
    default void delivered(Packet packet, long cycle) {}
}
