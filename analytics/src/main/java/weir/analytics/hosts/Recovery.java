package weir.analytics.hosts;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.analytics.cables.CableRecord;
import weir.analytics.cables.CableState;
import weir.analytics.frame.Frame;
import weir.fabric.Nanos;
import weir.fabric.topology.Topology;

/**
 * How far a host has come back from one trouble. Errors and slowness show only under load, so on an idle link their
 * end proves nothing. Immutable, and stored as JSON, so the names of its parts must stay.
 *
 * @param sinceNanos when it reached its stage
 * @param provenSeconds under load since the trouble ended
 * @param relapses how often the trouble came back after the host was let go
 * @param ground why it may resume; empty until then
 */
public record Recovery(
        HostTrouble trouble, Stage stage, long sinceNanos, double provenSeconds, int relapses, String ground) {

    /** The names are stored. */
    public enum Stage {
        TROUBLED,
        UNPROVEN,
        MAY_RESUME,
        /** Remembered only to tell a relapse. */
        RESUMED
    }

    /** A link is under load while it carries this share of its rate, as in the check of a repair. */
    private static final double LOAD = 0.05;

    private static final int MOST_DOUBLINGS = 4;

    /** Of a longer frame, nobody knows when the link was busy. */
    private static final double LONGEST_FRAME_SECONDS = 300;

    static Recovery begin(HostTrouble trouble, @Nullable Recovery before, long nanos) {
        if (before != null && before.stage == Stage.TROUBLED) {
            return new Recovery(trouble, Stage.TROUBLED, before.sinceNanos, 0, before.relapses, "");
        }
        int relapses = before == null ? 0 : before.relapses + (before.isOver() ? 1 : 0);
        return new Recovery(trouble, Stage.TROUBLED, nanos, 0, relapses, "");
    }

    public boolean isOver() {
        return stage == Stage.MAY_RESUME || stage == Stage.RESUMED;
    }

    /** After a frame that does not show the trouble. */
    Recovery without(Frame frame, @Nullable CableRecord cable) {
        long now = frame.endNanos();
        if (stage == Stage.TROUBLED) {
            return new Recovery(trouble, Stage.UNPROVEN, now, 0, relapses, "").judged(now, cable);
        }
        double seconds = Nanos.toSeconds(now - frame.startNanos());
        double loaded = isLoaded(frame) && seconds <= LONGEST_FRAME_SECONDS ? seconds : 0;
        return new Recovery(trouble, stage, sinceNanos, provenSeconds + loaded, relapses, "").judged(now, cable);
    }

    private Recovery judged(long now, @Nullable CableRecord cable) {
        if (cable != null && HostTroubles.awaitsCheck(cable, now)) {
            return this;
        }
        if (cable != null && cable.state() == CableState.REPAIRED) {
            return over(now, "its repaired cable needs load to finish its check");
        }
        if (cable != null && vouches(cable)) {
            return over(
                    now,
                    cable.state() == CableState.VERIFIED ? "its repair is verified" : "an operator put its cable back");
        }
        if (neededLoad().isZero()) {
            return over(now, "that has ended");
        }
        if (provenSeconds >= neededLoad().toSeconds()) {
            return over(now, "that has ended, and the link has carried load since");
        }
        return now - sinceNanos >= trialWait().toNanos()
                ? over(now, "that has not shown for " + hours() + ", and only a job can prove more")
                : this;
    }

    /** The sweep that shows a mark's effect comes a little after the mark. An older mark is of an earlier trouble. */
    private boolean vouches(CableRecord cable) {
        return (cable.state() == CableState.VERIFIED || cable.state() == CableState.BACK)
                && Objects.requireNonNull(cable.sinceNanos()) >= sinceNanos - LONGEST_FRAME_SECONDS * Nanos.PER_SECOND;
    }

    private Duration neededLoad() {
        return switch (trouble.kind()) {
            case ERRORS -> Duration.ofMinutes(10);
            case SLOW_HOST -> Duration.ofMinutes(1);
            default -> Duration.ZERO;
        };
    }

    private Duration trialWait() {
        return HostTroubles.TRIAL_WAIT.multipliedBy(1L << Math.min(relapses, MOST_DOUBLINGS));
    }

    private boolean isLoaded(Frame frame) {
        int toHost = frame.topology().link(trouble.place());
        return toHost != Topology.ABSENT
                && (frame.utilization().orZero(toHost) >= LOAD
                        || (trouble.kind() != HostTrouble.Kind.SLOW_HOST
                                && frame.utilization().orZero(frame.topology().reverse(toHost)) >= LOAD));
    }

    private Recovery over(long nanos, String why) {
        return new Recovery(trouble, Stage.MAY_RESUME, nanos, provenSeconds, relapses, why);
    }

    Recovery resumed() {
        return new Recovery(trouble, Stage.RESUMED, sinceNanos, provenSeconds, relapses, ground);
    }

    private String hours() {
        return Wording.count(trialWait().toHours(), "hour");
    }

    /** For a host whose trouble no longer shows. */
    public String sentence() {
        String past = trouble.host() + " had trouble at " + trouble.where() + " (" + Wording.word(trouble.kind()) + ")";
        if (isOver()) {
            return past + ", but " + ground + ".";
        }
        return past + ", and is not proven sound yet. If drained, it may resume "
                + (neededLoad().isZero()
                        ? "when its repair is verified, or an hour after the repair."
                        : "after " + Wording.count(neededLoad().toMinutes(), "minute")
                                + " under load, a verified repair, or " + hours() + " without trouble.");
    }
}
