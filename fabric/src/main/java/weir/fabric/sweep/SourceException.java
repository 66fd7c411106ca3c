package weir.fabric.sweep;

/** A source could read nothing. The message is for the operator: the cause, and what to do about it. */
public sealed class SourceException extends Exception permits NoNewSampleException {
    private static final long serialVersionUID = 1;

    public SourceException(String message) {
        super(message);
    }

    public SourceException(String message, Throwable cause) {
        super(message, cause);
    }
}
