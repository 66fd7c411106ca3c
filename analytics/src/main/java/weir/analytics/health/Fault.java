package weir.analytics.health;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.Wording;
import weir.fabric.PortId;

/**
 * Something wrong with one cable, or with a whole node.
 *
 * @param port the end that counts the errors; where neither does or both do, a switch's end, then the lower one
 * @param end that port in the rack
 * @param peer the cable's other end, unless the fault is of a whole node or the other end is unknown
 * @param firstNanos the wall time of the first sweep that showed it
 * @param lastNanos the wall time of the last such sweep; a fault may be held for longer
 * @param sentence what is wrong, where, and what to do about it
 */
public record Fault(
        Kind kind,
        PortId port,
        CableEnd end,
        @Nullable CableEnd peer,
        Figures figures,
        long firstNanos,
        long lastNanos,
        Severity severity,
        String sentence) {

    /** What is wrong. The names, in camel case, are public and stored. */
    public enum Kind {
        SWITCH_DOWN,
        SWITCH_SILENT,
        FLAPPING,
        SYMBOL_ERRORS,
        /** Damaged packets on a cable whose symbol errors do not show it. */
        RECEIVE_ERRORS,
        /** Narrower or slower than its like, than it was, than planned, or than both its ends can run. */
        DEGRADED,
        DISCARDS,
        VANISHED,
        /** Trained, but left in Initialize or Armed. */
        INACTIVE,
        HOST_DOWN,
        MOVED,
        /** Leads elsewhere than planned. */
        MISCABLED,
        /** Planned, and never seen. */
        MISSING,
        /** Joins two nodes of the plan, which does not list it. */
        UNPLANNED,
        /** Rows of the plan that could not be checked. */
        PLAN_UNMATCHED,
        STUCK_COUNTER,
        CONTRADICTED_COUNTER
    }

    /**
     * The evidence. What is unknown or does not apply is NaN.
     *
     * @param count errors, discards or downs; for a whole node, its cables
     * @param seconds over which they were counted
     * @param gbps the data rate of a degraded link
     * @param expectedGbps the rate that it should have
     */
    public record Figures(double count, double seconds, double bitErrorRate, double gbps, double expectedGbps) {
        public static final Figures NONE = counted(Double.NaN, Double.NaN);

        static Figures counted(double count, double seconds) {
            return errors(count, seconds, Double.NaN);
        }

        static Figures errors(double count, double seconds, double bitErrorRate) {
            return new Figures(count, seconds, bitErrorRate, Double.NaN, Double.NaN);
        }

        static Figures rates(double gbps, double expectedGbps) {
            return new Figures(Double.NaN, Double.NaN, Double.NaN, gbps, expectedGbps);
        }
    }

    /** What is wrong and where: the text up to its last sentence. */
    public String cause() {
        return sentence.substring(0, actionStart()).strip();
    }

    /** What to do about it, with which every fault's text ends. */
    public String action() {
        return sentence.substring(actionStart()).strip();
    }

    private int actionStart() {
        return sentence.lastIndexOf(". ") + 1;
    }

    public Finding toFinding() {
        return new Finding(Wording.word(kind), port, severity, sentence, List.of());
    }

    Fault during(long first, long last) {
        return new Fault(kind, port, end, peer, figures, first, last, severity, sentence);
    }
}
