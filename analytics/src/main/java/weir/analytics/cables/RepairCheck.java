package weir.analytics.cables;

import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;
import weir.analytics.Wording;
import weir.analytics.health.CableMark;
import weir.analytics.health.Fault;
import weir.fabric.Nanos;

/**
 * How far a repaired cable has come in showing that it is sound. It must run under load for as many bits as bound its
 * bit error rate below the limit with 95% confidence: 3.0 over the limit without an error, and more for each error, by
 * the Poisson distribution. Bits are counted at the link's data rate, as they are for faults. Immutable, and stored as
 * JSON, so the names of its parts must stay.
 *
 * @param lastNanos the last sweep that it took
 * @param settledNanos what the counters show up to then is put down to the repair itself
 * @param loadedSeconds under load, whether or not the error counters were read
 * @param provenSeconds of those, the time for which they were read at every end that matters
 * @param neededSeconds NaN until the link's rate is known
 */
public record RepairCheck(
        Phase phase,
        long lastNanos,
        long settledNanos,
        double loadedSeconds,
        double provenSeconds,
        double neededSeconds,
        long errors,
        EndTally near,
        EndTally far) {

    /** The mean of a Poisson distribution that gives at most 0, 1, 2… events in 5% of all cases. */
    private static final double[] UPPER_BOUNDS = {3.00, 4.75, 6.30, 7.76, 9.16, 10.52, 11.85, 13.15, 14.44, 15.71, 16.97
    };

    /** A link is under load while it carries this share of its rate in either direction. */
    private static final double LOAD = 0.05;

    /** However lenient the limit, a bad contact gets this long to show. */
    private static final double LEAST_SECONDS = 600;

    private static final long SETTLING_NANOS = CableMark.SETTLING.toNanos();
    private static final long UNREAD_NANOS = Duration.ofMinutes(5).toNanos();
    private static final long RESTART_NANOS = Duration.ofMinutes(15).toNanos();

    /** Of a longer time between two sweeps, nobody knows when the link was busy. */
    private static final int BRIDGED_SLOTS = 3;

    /** What the check is doing or waiting for. The names are stored, and in camel case they are public. */
    public enum Phase {
        SETTLING,
        LINK_DOWN,
        LINK_SLOW,
        UNREAD,
        COUNTER_STUCK,
        IDLE,
        COUNTING,
        /** The time is complete, but a fault of another kind still stands. */
        STILL_SUSPECT,
        PASSED,
        FAILED
    }

    static RepairCheck after(long markNanos) {
        return settling(Phase.SETTLING, markNanos, markNanos + SETTLING_NANOS, EndTally.NONE, EndTally.NONE);
    }

    private static RepairCheck settling(Phase phase, long nanos, long settledNanos, EndTally near, EndTally far) {
        return new RepairCheck(phase, nanos, settledNanos, 0, 0, Double.NaN, 0, near, far);
    }

    /** From 0 to 1. */
    public double progress() {
        return Double.isNaN(neededSeconds) ? 0 : Math.min(1, provenSeconds / neededSeconds);
    }

    /** @param limit of the bit error rate */
    RepairCheck next(CableSight cable, double limit) {
        if (cable.nanos() <= lastNanos) {
            return this;
        }
        boolean isSettling = lastNanos < settledNanos;
        // A fault from before the mark may still be on its way out in the first sweeps.
        if (cable.faults().stream()
                .anyMatch(fault -> fails(fault) && (!isSettling || fault.lastNanos() > settledNanos))) {
            return in(Phase.FAILED, cable);
        }
        if (cable.has(Fault.Kind.DEGRADED)) {
            return loadedSeconds > 0 ? in(Phase.FAILED, cable) : anew(Phase.LINK_SLOW, cable);
        }
        if (isSettling) {
            return cable.up()
                    ? settling(
                            Phase.SETTLING,
                            cable.nanos(),
                            settledNanos,
                            base(cable.near(), cable),
                            base(cable.far(), cable))
                    : anew(Phase.LINK_DOWN, cable);
        }
        RepairCheck counted = count(cable, limit);
        if (near.wentDownBefore(cable.near().values())
                || far.wentDownBefore(cable.far().values())) {
            return counted.mayHaveRestarted(cable) ? anew(Phase.SETTLING, cable) : counted.in(Phase.FAILED, cable);
        }
        return counted.in(counted.phaseAt(cable), cable);
    }

    /** Whether a fault means that the repair has not helped. */
    static boolean fails(Fault fault) {
        return switch (fault.kind()) {
            case SYMBOL_ERRORS, RECEIVE_ERRORS, FLAPPING -> true;
            default -> false;
        };
    }

    private RepairCheck count(CableSight cable, double limit) {
        long elapsed = cable.nanos() - lastNanos;
        boolean watched = elapsed <= BRIDGED_SLOTS * cable.slotNanos();
        double loaded = loadedSeconds + (watched && cable.utilization() >= LOAD ? Nanos.toSeconds(elapsed) : 0);
        // An idle link earns no time, so its strays are not held against it either. Many of them make a fault.
        long seen = errors
                + (!watched || loaded > near.loadedAtRead()
                        ? near.errorsUpTo(cable.near().values())
                        : 0)
                + (!watched || loaded > far.loadedAtRead()
                        ? far.errorsUpTo(cable.far().values())
                        : 0);
        EndTally nearNow = near.next(cable.near().values(), cable.nanos(), loaded);
        EndTally farNow = far.next(cable.far().values(), cable.nanos(), loaded);
        double proven = Math.min(nearNow.provenSeconds(), cable.far().needed() ? farNow.provenSeconds() : loaded);
        double bits = UPPER_BOUNDS[(int) Math.min(seen, UPPER_BOUNDS.length - 1)] / limit;
        double needed = cable.up() ? Math.max(LEAST_SECONDS, bits / (cable.gbps() * 1e9)) : neededSeconds;
        return new RepairCheck(phase, lastNanos, settledNanos, loaded, proven, needed, seen, nearNow, farNow);
    }

    private Phase phaseAt(CableSight cable) {
        if (errors >= UPPER_BOUNDS.length) {
            return Phase.FAILED;
        }
        if (!cable.up()) {
            return Phase.LINK_DOWN;
        }
        if (provenSeconds >= neededSeconds) {
            return cable.faults().isEmpty() ? Phase.PASSED : Phase.STILL_SUSPECT;
        }
        if (neededEnds(cable).anyMatch(EndTally::isStuck)) {
            return Phase.COUNTER_STUCK;
        }
        if (Double.isNaN(cable.utilization())
                || neededEnds(cable).anyMatch(end -> cable.nanos() - end.readNanos() > UNREAD_NANOS)) {
            return Phase.UNREAD;
        }
        return cable.utilization() >= LOAD ? Phase.COUNTING : Phase.IDLE;
    }

    private Stream<EndTally> neededEnds(CableSight cable) {
        return cable.far().needed() ? Stream.of(near, far) : Stream.of(near);
    }

    /** A node that does not answer, or whose counters were just cleared, may have taken the link down itself. */
    private boolean mayHaveRestarted(CableSight cable) {
        return cable.near().values().isEmpty()
                || cable.far().values().isEmpty()
                || cable.nanos() - Math.max(near.clearedNanos(), far.clearedNanos()) <= RESTART_NANOS;
    }

    private static RepairCheck anew(Phase phase, CableSight cable) {
        return settling(phase, cable.nanos(), cable.nanos() + SETTLING_NANOS, EndTally.NONE, EndTally.NONE);
    }

    private static EndTally base(CableSight.Side side, CableSight cable) {
        return EndTally.NONE.next(side.values(), cable.nanos(), 0);
    }

    private RepairCheck in(Phase next, CableSight cable) {
        return new RepairCheck(
                next, cable.nanos(), settledNanos, loadedSeconds, provenSeconds, neededSeconds, errors, near, far);
    }

    /** Where it stands, and what it needs from the operator. Of a failure that a fault caused, the fault tells more. */
    public String sentence() {
        String done = Math.round(Math.floor(provenSeconds / 60)) + " of " + minutes(Math.ceil(neededSeconds / 60));
        String errorsSeen = errors == 0 ? "no error" : Wording.count(errors, "error");
        return switch (phase) {
            case SETTLING ->
                "The check starts when the link has been up for " + minutes(CableMark.SETTLING.toSeconds() / 60.0)
                        + ".";
            case LINK_DOWN -> "The check waits for the link to come up. Plug it in, and enable its port.";
            case LINK_SLOW -> "The check waits for the link to run at its proper rate. Reset its port.";
            case UNREAD -> "The check waits: the link's rate, traffic or error counters are not being read.";
            case COUNTER_STUCK ->
                "The check waits: an error counter is stuck at its maximum. Clear it with perfquery -R.";
            case IDLE ->
                "The check waits for traffic, after " + done + " under load. Let a job or a test such as ib_write_bw"
                        + " use the link.";
            case COUNTING -> "The check has had " + done + " under load, with " + errorsSeen + ".";
            case STILL_SUSPECT -> "The check has had its time under load, and waits for the cable's last fault to end.";
            case PASSED ->
                String.format(
                        Locale.ROOT,
                        "It ran for %s under load, with %s, and stayed up.",
                        minutes(provenSeconds / 60),
                        errorsSeen);
            case FAILED ->
                errors >= UPPER_BOUNDS.length
                        ? "It had " + errorsSeen + " during the check."
                        : "It went down again during the check.";
        };
    }

    private static String minutes(double minutes) {
        return Wording.count(Math.round(minutes), "minute");
    }
}
