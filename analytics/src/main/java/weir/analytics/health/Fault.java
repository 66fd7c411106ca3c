package weir.analytics.health;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.Wording;
import weir.fabric.PortId;

/**
 * Something wrong with one cable, a whole node, or the subnet's management. It is stored as JSON, so the names of its parts must stay.
 * {@link FaultText} puts it into words.
 *
 * @param end the end that counts the errors; where neither does or both do, a switch's end, then the lower one
 * @param peer the cable's other end, unless the fault is of a whole node or the other end is unknown
 * @param firstNanos the wall time of the first sweep that showed it
 * @param lastNanos the wall time of the last such sweep; a fault may be held for longer
 */
public record Fault(
        Kind kind,
        CableEnd end,
        @Nullable CableEnd peer,
        Figures figures,
        @Nullable FaultDetail detail,
        long firstNanos,
        long lastNanos,
        Severity severity) {

    /** From the mildest to the worst. */
    public static final Comparator<Fault> BY_HARM =
            Comparator.comparing(Fault::severity).thenComparing(fault -> fault.figures.harm(), Finding.Figures.BY_HARM);

    /** What is wrong. The names, in camel case, are public and stored. */
    public enum Kind {
        SWITCH_DOWN,
        SWITCH_SILENT,
        FLAPPING,
        SYMBOL_ERRORS,
        /** Damaged packets on a cable whose symbol errors do not show it. */
        RECEIVE_ERRORS,
        /** Still sound, but its signal is near a limit, or far worse than its siblings' or than it was. */
        FADING,
        /** Narrower or slower than its peers, than it was, than planned, or than both its ends can run. */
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
        CONTRADICTED_COUNTER,
        NO_MASTER,
        SEVERAL_MASTERS,
        FAILOVER,
        STANDBY_LOST,
        ENGINE_FELL_BACK,
        ENGINE_CHANGED,
        AGGREGATION_NODES_GONE;

        /** Whether it is about the subnet managers or SHARP, and so lies at no cable or node. */
        public boolean concernsManagement() {
            return compareTo(NO_MASTER) >= 0 && compareTo(AGGREGATION_NODES_GONE) <= 0;
        }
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

        private Finding.Figures harm() {
            return new Finding.Figures(null, null, known(expectedGbps - gbps), known(count), known(bitErrorRate));
        }

        private static @Nullable Double known(double figure) {
            return Double.isNaN(figure) ? null : figure;
        }
    }

    public PortId port() {
        return end.port();
    }

    /** The lower of the cable's ends, which is the same whichever end reports it. */
    public PortId place() {
        return peer != null && peer.port().compareTo(port()) < 0 ? peer.port() : port();
    }

    /** Both ends, or the one that is known. */
    public List<PortId> ports() {
        return peer == null ? List.of(port()) : List.of(port(), peer.port());
    }

    /** Whether it calls for work on the cable itself, and not on a node, the traffic, the subnet or the plan. */
    public boolean blamesCable() {
        return switch (kind) {
            case DISCARDS, INACTIVE, MOVED, MISCABLED, MISSING -> false;
            default -> peer != null && severity != Severity.INFO;
        };
    }

    /** Whether it counts errors that have stopped coming. */
    public boolean hasStopped() {
        return detail instanceof FaultDetail.ErrorLimit errors && errors.stopped();
    }

    Fault at(Severity other) {
        return new Fault(kind, end, peer, figures, detail, firstNanos, lastNanos, other);
    }

    public Finding toFinding() {
        return toFinding(List.of());
    }

    /** @param jobs the ids of those that it touches */
    public Finding toFinding(List<String> jobs) {
        return new Finding(
                Wording.word(kind),
                port(),
                severity,
                figures.harm(),
                FaultText.of(this).sentence(),
                jobs);
    }

    public Fault during(long first, long last) {
        return new Fault(kind, end, peer, figures, detail, first, last, severity);
    }
}
