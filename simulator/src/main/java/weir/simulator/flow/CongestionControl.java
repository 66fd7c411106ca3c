package weir.simulator.flow;

/** Whether a {@link FlowModel}'s senders slow down when their packets are marked, and who counts the marks. */
public enum CongestionControl {
    /** Credits alone hold senders back. */
    OFF,
    /** Switches count the packets that they mark, and adapters their notifications. */
    COUNTED,
    /** Only adapters count: the marked packets that they get, and their notifications. */
    COUNTED_BY_HOSTS,
    /** No counter tells of it. */
    UNCOUNTED
}
