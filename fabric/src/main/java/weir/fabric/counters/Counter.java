package weir.fabric.counters;

/** A port counter, under the name that perfquery gives it. Codes are stored, so they never change. */
public enum Counter {
    /** Counts words of {@link #BYTES_PER_DATA_WORD} bytes, at any link width. */
    XMIT_DATA(1, "PortXmitData", 32, Kind.TRAFFIC),
    RCV_DATA(2, "PortRcvData", 32, Kind.TRAFFIC),
    XMIT_PACKETS(3, "PortXmitPkts", 32, Kind.TRAFFIC),
    RCV_PACKETS(4, "PortRcvPkts", 32, Kind.TRAFFIC),
    /** Counts ticks in which the port had data and no credit. The length of a tick depends on the port. */
    XMIT_WAIT(5, "PortXmitWait", 32, Kind.TRAFFIC),

    SYMBOL_ERRORS(6, "SymbolErrorCounter", 16, Kind.ERROR),
    LINK_ERROR_RECOVERIES(7, "LinkErrorRecoveryCounter", 8, Kind.ERROR),
    LINK_DOWNED(8, "LinkDownedCounter", 8, Kind.ERROR),
    RCV_ERRORS(9, "PortRcvErrors", 16, Kind.ERROR),
    RCV_REMOTE_PHYSICAL_ERRORS(10, "PortRcvRemotePhysicalErrors", 16, Kind.ERROR),
    RCV_SWITCH_RELAY_ERRORS(11, "PortRcvSwitchRelayErrors", 16, Kind.ERROR),
    XMIT_DISCARDS(12, "PortXmitDiscards", 16, Kind.ERROR),
    XMIT_CONSTRAINT_ERRORS(13, "PortXmitConstraintErrors", 8, Kind.ERROR),
    RCV_CONSTRAINT_ERRORS(14, "PortRcvConstraintErrors", 8, Kind.ERROR),
    LOCAL_LINK_INTEGRITY_ERRORS(15, "LocalLinkIntegrityErrors", 4, Kind.ERROR),
    EXCESSIVE_BUFFER_OVERRUNS(16, "ExcessiveBufferOverrunErrors", 4, Kind.ERROR),
    VL15_DROPPED(17, "VL15Dropped", 16, Kind.ERROR),
    QP1_DROPPED(18, "QP1Dropped", 16, Kind.ERROR),

    UNICAST_XMIT_PACKETS(19, "PortUnicastXmitPkts", 64, Kind.DETAIL),
    UNICAST_RCV_PACKETS(20, "PortUnicastRcvPkts", 64, Kind.DETAIL),
    MULTICAST_XMIT_PACKETS(21, "PortMulticastXmitPkts", 64, Kind.DETAIL),
    MULTICAST_RCV_PACKETS(22, "PortMulticastRcvPkts", 64, Kind.DETAIL),

    LOCAL_PHYSICAL_ERRORS(23, "PortLocalPhysicalErrors", 16, Kind.DETAIL),
    MALFORMED_PACKETS(24, "PortMalformedPktErrors", 16, Kind.DETAIL),
    BUFFER_OVERRUNS(25, "PortBufferOverrunErrors", 16, Kind.DETAIL),
    DLID_MAPPING_ERRORS(26, "PortDLIDMappingErrors", 16, Kind.DETAIL),
    VL_MAPPING_ERRORS(27, "PortVLMappingErrors", 16, Kind.DETAIL),
    LOOPING_ERRORS(28, "PortLoopingErrors", 16, Kind.DETAIL),
    INACTIVE_DISCARDS(29, "PortInactiveDiscards", 16, Kind.DETAIL),
    NEIGHBOR_MTU_DISCARDS(30, "PortNeighborMTUDiscards", 16, Kind.DETAIL),
    SWITCH_LIFETIME_DISCARDS(31, "PortSwLifetimeLimitDiscards", 16, Kind.DETAIL),
    HEAD_OF_QUEUE_DISCARDS(32, "PortSwHOQLifetimeLimitDiscards", 16, Kind.DETAIL),

    /** Cells that the link itself sent again, as UFM and ibdiagnet count them. */
    LINK_RETRANSMISSIONS(33, "PlrXmitRetryCodes", 64, Kind.DETAIL),
    /** Errors that forward error correction could not mend. */
    EFFECTIVE_ERRORS(34, "PhyEffectiveErrors", 64, Kind.DETAIL),

    ACK_TIMEOUTS(35, "local_ack_timeout_err", 64, Kind.TRANSPORT),
    SEQUENCE_ERRORS(36, "packet_seq_err", 64, Kind.TRANSPORT),
    OUT_OF_SEQUENCE(37, "out_of_sequence", 64, Kind.TRANSPORT),
    IMPLIED_SEQUENCE_ERRORS(38, "implied_nak_seq_err", 64, Kind.TRANSPORT),
    DUPLICATE_REQUESTS(39, "duplicate_request", 64, Kind.TRANSPORT),
    RECEIVER_NOT_READY_RETRIES(40, "rnr_nak_retry_err", 64, Kind.TRANSPORT),
    RETRIES_EXCEEDED(41, "req_transport_retries_exceeded", 64, Kind.TRANSPORT),

    /** What TPR's Port_thr counts: the data from other switches that was routed over this port. */
    PASSED_DATA(42, "TprPassedData", 64, Kind.IMPACT),
    /** The switch's largest DestC in each interval, summed. Its fastest port to another switch has it. */
    PEAK_DESTINATION_DATA(43, "TprPeakDestinationData", 64, Kind.IMPACT),
    /** The most that the switch's hosts have sent to any one other switch since time 0, on that same port. */
    TOP_DESTINATION_DATA(44, "TprTopDestinationData", 64, Kind.IMPACT),

    /** Packets that this port marked as it sent them, not those that came to it marked. */
    MARKED_PACKETS(45, "EcnMarkedPkts", 64, Kind.CONGESTION),
    /** Counts the time in which the port, as a sender, was in the congested state, where it marks packets. */
    XMIT_TIME_CONGESTED(46, "PortXmitTimeCong", 32, Kind.CONGESTION),
    /** Packets that came in with a mark, set anywhere on their way. */
    RCV_FECN(47, "PortPktRcvFECN", 32, Kind.CONGESTION),
    /** Packets that came in with a notification for the sender of marked ones. */
    RCV_BECN(48, "PortPktRcvBECN", 32, Kind.CONGESTION),
    /** RoCE's {@link #RCV_FECN}. */
    RCV_MARKED_PACKETS(49, "np_ecn_marked_roce_packets", 64, Kind.NOTIFICATION),
    /** One notification may answer many marked packets. */
    NOTIFICATIONS_SENT(50, "np_cnp_sent", 64, Kind.NOTIFICATION),
    /** Notifications that made the adapter slow a flow down. */
    NOTIFICATIONS_HANDLED(51, "rp_cnp_handled", 64, Kind.NOTIFICATION);

    public static final int BYTES_PER_DATA_WORD = 4;

    /** What a counter tells. */
    public enum Kind {
        /** Moves all the time, and is read on every sweep. */
        TRAFFIC,
        /** Should stand still. */
        ERROR,
        /** Breaks another counter down. */
        DETAIL,
        /** An adapter's retries and sequence errors, which only its host can read. Named as in sysfs. */
        TRANSPORT,
        /** What only a simulated router counts, in the words of {@link #XMIT_DATA}. */
        IMPACT,
        /** What congestion control counts on a port. Few ports have it, and those are read on every sweep. */
        CONGESTION,
        /** The same on a RoCE adapter, which only its host can read. Named as in sysfs. */
        NOTIFICATION;

        /** Whether a value means something only beside the data counters of the same moment. */
        public boolean movesWithTraffic() {
            return this == TRAFFIC || this == CONGESTION || this == NOTIFICATION;
        }

        public boolean isReadByHostOnly() {
            return this == TRANSPORT || this == NOTIFICATION;
        }
    }

    private final int code;
    private final String label;
    private final int basicBits;
    private final Kind kind;

    Counter(int code, String label, int basicBits, Kind kind) {
        this.code = code;
        this.label = label;
        this.basicBits = basicBits;
        this.kind = kind;
    }

    public int code() {
        return code;
    }

    public String label() {
        return label;
    }

    public Kind kind() {
        return kind;
    }

    int basicBits() {
        return basicBits;
    }

    /** The register that every port has. For a counter that comes in 64 bits only, it is the extended one. */
    public Register basic() {
        return Register.of(this, basicBits == Long.SIZE);
    }

    /** The 64-bit register. */
    public Register extended() {
        return Register.of(this, true);
    }
}
