package weir.simulator.flit;

/** A packet as it passes between the traffic and the terminals. One instance is filled again and again. */
public final class Packet {
    public static final int MAX_FLITS = Short.MAX_VALUE;

    int destination;
    int flits;
    int tag;
    int hops;
    long created;

    /** @param tag anything by which the traffic knows the packet again */
    public void set(int destination, int flits, int tag) {
        this.destination = destination;
        this.flits = flits;
        this.tag = tag;
    }

    public int destination() {
        return destination;
    }

    public int tag() {
        return tag;
    }

    /** On delivery, the trunks that it crossed. */
    public int hops() {
        return hops;
    }

    /** On delivery, the cycle in which it was due. */
    public long created() {
        return created;
    }
}
