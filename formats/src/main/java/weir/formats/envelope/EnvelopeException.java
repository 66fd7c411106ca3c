package weir.formats.envelope;

import org.jspecify.annotations.Nullable;

/** Bytes that are no message or document that this Weir can read. The message names the cause. */
public final class EnvelopeException extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean newer;

    private EnvelopeException(String message, boolean newer, @Nullable Throwable cause) {
        super(message, cause);
        this.newer = newer;
    }

    static EnvelopeException damaged(String what, Exception cause) {
        return new EnvelopeException("damaged " + what + ": " + cause.getMessage(), false, cause);
    }

    static EnvelopeException misframed(String cause) {
        return new EnvelopeException(cause, false, null);
    }

    static EnvelopeException newer(long version) {
        return new EnvelopeException(
                "written by a newer Weir, in format version " + version + "; this one reads up to version "
                        + Envelopes.VERSION + ", so upgrade it",
                true,
                null);
    }

    /** Whether a later Weir wrote the bytes. They are then not damaged, and worth keeping. */
    public boolean isNewer() {
        return newer;
    }
}
