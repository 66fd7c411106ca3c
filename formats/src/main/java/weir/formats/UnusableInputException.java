package weir.formats;

/** The input is missing, of no known kind, or past a limit. The message is for the user. */
public final class UnusableInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private boolean pastLimit;

    public UnusableInputException(String message) {
        super(message);
    }

    public UnusableInputException(String message, Throwable cause) {
        super(message, cause);
    }

    public static UnusableInputException pastLimit(String message) {
        UnusableInputException refusal = new UnusableInputException(message);
        refusal.pastLimit = true;
        return refusal;
    }

    /** Whether it is only the input's size that is refused. */
    public boolean isPastLimit() {
        return pastLimit;
    }
}
