package weir.ingest.mad;

/** Everything that the direct collector can ask for. */
enum Attribute {
    NODE_INFO(Attribute.SUBNET_CLASS, 0x11, "NodeInfo"),
    PORT_INFO(Attribute.SUBNET_CLASS, 0x15, "PortInfo"),
    CLASS_PORT_INFO(Attribute.PERFORMANCE_CLASS, 0x01, "ClassPortInfo"),
    PORT_SAMPLES_CONTROL(Attribute.PERFORMANCE_CLASS, 0x10, "PortSamplesControl"),
    PORT_COUNTERS(Attribute.PERFORMANCE_CLASS, 0x12, "PortCounters"),
    PORT_COUNTERS_EXTENDED(Attribute.PERFORMANCE_CLASS, 0x1D, "PortCountersExtended"),
    PORT_RCV_CON_CTRL(Attribute.PERFORMANCE_CLASS, 0x31, "PortRcvConCtrl"),
    PORT_XMIT_CON_CTRL(Attribute.PERFORMANCE_CLASS, 0x34, "PortXmitConCtrl");

    /** Subnet management, routed by LID. */
    static final int SUBNET_CLASS = 1;

    static final int PERFORMANCE_CLASS = 4;

    private final int managementClass;
    private final int id;
    private final String label;

    Attribute(int managementClass, int id, String label) {
        this.managementClass = managementClass;
        this.id = id;
        this.label = label;
    }

    int managementClass() {
        return managementClass;
    }

    int id() {
        return id;
    }

    boolean isSubnetManagement() {
        return managementClass == SUBNET_CLASS;
    }

    boolean isOfCongestion() {
        return this == PORT_RCV_CON_CTRL || this == PORT_XMIT_CON_CTRL;
    }

    /** Whether the port is named in the data. */
    boolean selectsPort() {
        return managementClass == PERFORMANCE_CLASS && this != CLASS_PORT_INFO;
    }

    /** In a reply, PortSamplesControl's PortSelect names the port that was last sampled, which is mostly 0. */
    boolean repeatsPort() {
        return selectsPort() && this != PORT_SAMPLES_CONTROL;
    }

    @Override
    public String toString() {
        return label;
    }
}
