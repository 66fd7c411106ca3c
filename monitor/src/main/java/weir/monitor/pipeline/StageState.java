package weir.monitor.pipeline;

/** From best to worst. */
public enum StageState {
    OK,
    /** Not measured yet, or hidden by the failure of another stage. */
    UNKNOWN,
    /** It is late, or is running out of room. */
    BEHIND,
    FAILING
}
