package weir.monitor.doctor;

/**
 * How one stage fared.
 *
 * @param detail what was found, and unless all is well, what to do about it
 */
public record StageOutcome(Verdict verdict, String detail) {
    /** From best to worst, then that of a stage that was not tried. */
    public enum Verdict {
        OK,
        /** Weir works, but knows less than it could. */
        WARNING,
        FAILED,
        SKIPPED
    }

    static StageOutcome ok(String detail) {
        return new StageOutcome(Verdict.OK, detail);
    }

    static StageOutcome warning(String detail) {
        return new StageOutcome(Verdict.WARNING, detail);
    }

    static StageOutcome failed(String detail) {
        return new StageOutcome(Verdict.FAILED, detail);
    }
}
