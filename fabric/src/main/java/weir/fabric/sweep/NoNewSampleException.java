package weir.fabric.sweep;

/** A source that samples at its own pace has nothing newer than its last sweep, and is not late. The slot needs no sweep. */
public final class NoNewSampleException extends SourceException {
    private static final long serialVersionUID = 1;

    public NoNewSampleException() {
        super("The source has taken no new sample yet.");
    }
}
