package weir.simulator.flit;

/** Reads the counters of a run at even intervals, from cycle 0 on. */
public interface Tap {
    long periodCycles();

    void read(long cycle, Counters counters);

    /** Totals from the start of the run up to, but not including, the current cycle. */
    interface Counters {
        long flits(int channel);

        /** Counted as a tail joins the channel's output queue. */
        long packets(int channel);

        /** Cycles in which the channel was idle although it had data, for want of credit. */
        long stalledCycles(int channel);

        /** False on a network with too many routers to count every pair; the two methods below then fail. */
        boolean hasImpacts();

        /** What DestC counts: the flits that entered at one router, bound for another or for the same. */
        long entered(int router, int destinationRouter);

        /** What Port_thr counts: the flits from other routers that were routed over the trunk. */
        long passed(int trunk);
    }
}
