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
    /** None of the usual ones: the pairs were fitted one by one. */
    FITTED
}
