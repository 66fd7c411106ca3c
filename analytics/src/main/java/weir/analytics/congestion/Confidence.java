package weir.analytics.congestion;

/** What a root rests on, the best first. */
public enum Confidence {
    /** The port marked packets, or the stall was followed along flows that explain the load. */
    HIGH,
    /** The stall was followed along the turns that the tables allow, or the senders were told to slow down. */
    MEDIUM,
    /** The stall was followed along any turn, or only the load hints at congestion control. */
    LOW
}
