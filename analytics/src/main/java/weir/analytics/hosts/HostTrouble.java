package weir.analytics.hosts;

import weir.fabric.PortId;

/**
 * One reason why a host should take no job. It is stored as JSON, so the names of its parts must stay.
 *
 * @param host as its adapter spells it
 * @param place the switch's end of the host's cable, or port 0 of a dead switch
 * @param where that place in words
 */
public record HostTrouble(String host, Kind kind, PortId place, String where) {
    /** The most telling first. The names are stored, and in camel case they are public. */
    public enum Kind {
        OUT_OF_SERVICE("has a cable that is out of service"),
        CHECK_FAILED("has a cable whose repair did not help"),
        SWITCH_DOWN("is cabled to a switch that is down"),
        HOST_DOWN("has lost all its cables"),
        VANISHED("has lost a cable"),
        INACTIVE("has a link that is not active"),
        FLAPPING("has a cable that keeps going down"),
        ERRORS("has a cable that damages packets"),
        DEGRADED("has a cable that runs below its rate"),
        SLOW_HOST("takes data too slowly");

        private final String clause;

        Kind(String clause) {
            this.clause = clause;
        }

        /** What follows a host's name. */
        public String clause() {
            return clause;
        }
    }

    public String sentence() {
        return host + " " + kind.clause + " (" + where + ").";
    }
}
