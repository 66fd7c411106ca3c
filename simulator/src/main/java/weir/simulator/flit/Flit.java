package weir.simulator.flit;

import org.jspecify.annotations.Nullable;

/** A flit in the network. Flits are pooled, and each carries its packet's header, so a packet needs no record. */
final class Flit {
    /** The next in its lane's buffer, or in the pool. */
    @Nullable
    Flit next;

    /** The index of the lane that it is entering or lies in. */
    int lane;

    /** Of a head: its {@link Hop} out of the router that it is entering or lies in. */
    long hop;

    long created;
    int destination;
    int tag;
    short packetFlits;
    short hops;
    boolean head;
    boolean tail;
}
