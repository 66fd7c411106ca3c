package weir.monitor;

/** A question that cannot be answered. The message is for whoever asked. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Why not. */
    public enum Reason {
        /** The question is malformed, or a value in it is out of range. */
        INVALID,
        /** What it asks about does not exist, or not yet. */
        NOT_FOUND,
        /** It does not fit the present state. */
        CONFLICT,
        /** Too much else is running; later it may do. */
        BUSY,
        /** What was sent is past a limit of size. */
        TOO_LARGE,
        /** The work began, and was broken off. */
        STOPPED
    }

    private final Reason reason;

    private RefusedException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public static RefusedException invalid(String message) {
        return new RefusedException(Reason.INVALID, message);
    }

    public static RefusedException notFound(String message) {
        return new RefusedException(Reason.NOT_FOUND, message);
    }

    public static RefusedException conflict(String message) {
        return new RefusedException(Reason.CONFLICT, message);
    }

    public static RefusedException busy(String message) {
        return new RefusedException(Reason.BUSY, message);
    }

    public static RefusedException tooLarge(String message) {
        return new RefusedException(Reason.TOO_LARGE, message);
    }

    public static RefusedException stopped(String message) {
        return new RefusedException(Reason.STOPPED, message);
    }

    public Reason reason() {
        return reason;
    }
}
