package weir.analytics.hosts;

/** Whether a host should take jobs. Where fabrics differ, the later one wins. The names, in camel case, are public. */
public enum Fitness {
    FIT,
    /** Its trouble is gone, but may only be hidden. It is neither drained for that nor resumed. */
    UNPROVEN,
    /** Weir cannot tell, so nothing should change. */
    UNKNOWN,
    DRAIN
}
