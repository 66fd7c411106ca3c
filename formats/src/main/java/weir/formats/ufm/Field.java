package weir.formats.ufm;

import weir.fabric.counters.Counter;
import weir.fabric.diagnostics.Gauge;
import weir.formats.profiles.CounterProfile;

/** What a column, metric or label means. Names match whatever their letter case and punctuation. */
sealed interface Field {
    record Count(CounterProfile.Meaning meaning) implements Field {}

    /** A name that is not known, and looks like one for this counter. */
    record Unread(String name, Counter like) implements Field {}

    sealed interface Figure extends Field {}

    /** @param lane from 0 or from 1, as the source counts; 0 also for a gauge of the whole port */
    record Measure(Gauge gauge, boolean milliwatts, int lane) implements Figure {}

    /** One of the module's own alarm thresholds. */
    record Alarm(Gauge gauge, boolean high) implements Figure {}

    /** A bin of the FEC histogram. */
    record Bin(int symbols) implements Figure {}

    /** A fact about the port, kept as text. */
    enum Fact implements Field {
        TIME("timestamp"),
        NODE_GUID("nodeguid"),
        PORT_GUID("portguid"),
        SOURCE("sourceid", "source"),
        PORT("portnum", "portnumber", "port"),
        NAME("nodedescription", "nodedesc"),
        NODE_TYPE("nodetype"),
        DEVICE("deviceid"),
        LID("lid"),
        LABEL("portlabel"),
        SYSTEM_GUID("sysimageguid"),
        AGGREGATE_PORT("aport"),
        PORT_TYPE("porttype"),
        PLANE("plane", "planenum", "planenumber"),
        STATE("logicalstate", "portstate", "state"),
        /** Counts only as a word, since its codes differ from those of the logical state. */
        PHYSICAL_STATE("linkstate", "phystate", "physicalstate", "portphystate"),
        SPEED("linkspeedactive", "linkspeed", "activespeed"),
        WIDTH("linkwidthactive", "linkwidth", "activewidth"),
        PEER_GUID("linkpartnernodeguid"),
        PEER_PORT("linkpartnerportnum"),
        PEER_NAME("linkpartnerdescription"),
        PEER_LABEL("linkpartnerportlabel"),
        VENDOR("cablevendor"),
        PART_NUMBER("cablepn"),
        SERIAL("cablesn");

        private final String names;

        Fact(String... names) {
            this.names = " " + String.join(" ", names) + " ";
        }

        boolean isCalled(String plainName) {
            return names.contains(" " + plainName + " ");
        }
    }
}
