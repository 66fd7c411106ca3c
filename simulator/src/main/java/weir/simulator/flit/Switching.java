package weir.simulator.flit;

/** When a router forwards a packet. */
public enum Switching {
    /** The head is a probe that reserves a lane on every link. The rest leaves when its acknowledgement is back. */
    CIRCUIT,
    /** The head leaves when the whole packet has arrived and the next buffer has room for all of it. */
    STORE_AND_FORWARD,
    /** The head leaves as soon as the next buffer has room for the whole packet, so a blocked packet holds no link. */
    VIRTUAL_CUT_THROUGH,
    /** Each flit leaves when it has a credit. A blocked packet holds the lanes that it lies across. */
    WORMHOLE,
    /**
     * FRAMP's: a blocked packet fills what room there is, and only then holds its links. There are no credits: a buffer
     * says stop when it has only the slack of a round trip left, and go when it has drained.
     */
    EXHAUSTED_CUT_THROUGH;

    public boolean buffersWholePackets() {
        return this == STORE_AND_FORWARD || this == VIRTUAL_CUT_THROUGH;
    }
}
