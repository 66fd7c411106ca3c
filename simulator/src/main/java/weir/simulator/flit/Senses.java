package weir.simulator.flit;

/** What a router may know when it routes a packet. */
public interface Senses {
    /** Uniform from 0 up to, but not including, the bound. */
    int random(int bound);

    /** Passes on a choice that rests on load. A routing branches on load only through here. */
    default boolean decide(boolean byLoad) {
        return byLoad;
    }

    /** The flits that have been granted the channel and whose credits have not come back, over all its lanes. */
    int queue(int channel);

    /** A trunk's {@link #queue} as other routers have heard of it: one to two {@link Routing#newsDelay}s ago. */
    int pastQueue(int channel);

    /** DestC / h: the flits a cycle that entered at one router, bound for another, over the last h cycles. */
    double localImpact(int router, int destinationRouter);

    /** Port_thr / h: the flits a cycle from other routers that were routed over the trunk, over the last h cycles. */
    double globalImpact(int channel);
}
