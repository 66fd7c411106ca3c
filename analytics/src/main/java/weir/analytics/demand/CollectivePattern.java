package weir.analytics.demand;

/** How a job's traffic is laid out. */
public enum CollectivePattern {
    /** On each rail, every host sends to the next in the job's list. */
    RING,
    REVERSE_RING,
    TWO_WAY_RING,
    /** Every adapter sends to the same rail of every other host. */
    RAIL_ALL_TO_ALL,
    ALL_TO_ALL,
    /** To the adapters that take in more than their own jobs send, as with checkpoints and data loading. */
    STORAGE,
    /** To every adapter of the fabric, by how much each receives. */
    EVERYWHERE,
    /** Each adapter sends to one other, in an order that was found from the loads. */
    REORDERED_RING,
    /** None of the usual ones: the pairs were fitted one by one. */
    FITTED;

    /** Whether each adapter has many small flows. */
    boolean isSpread() {
        return this == RAIL_ALL_TO_ALL || this == ALL_TO_ALL || this == EVERYWHERE;
    }
}
