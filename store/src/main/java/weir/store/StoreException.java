package weir.store;

import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The database failed or refused. The message is for the operator. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The SQLSTATE classes that blame the data: bad value, broken constraint, past a limit of PostgreSQL. */
    private static final Set<String> REFUSALS = Set.of("22", "23", "54");

    private final boolean isTransient;
    private boolean isDiskFull;

    public StoreException(String message, boolean isTransient) {
        this(message, isTransient, null);
    }

    public StoreException(String message, boolean isTransient, @Nullable Throwable cause) {
        super(message, cause);
        this.isTransient = isTransient;
    }

    /** Whatever does not blame the data is transient, so that a full disk or a lost privilege costs no sweep. */
    public static StoreException of(String action, SQLException failure) {
        // The pool's own message says only that it waited.
        SQLException cause = failure;
        while (cause.getCause() instanceof SQLException deeper) {
            cause = deeper;
        }
        String state = Objects.requireNonNullElse(cause.getSQLState(), "");
        boolean refused = REFUSALS.stream().anyMatch(state::startsWith);
        return new StoreException("Cannot " + action + ": " + cause.getMessage(), !refused, failure);
    }

    static StoreException diskFull(String action, @Nullable StoreException cause) {
        StoreException full = new StoreException(
                "Cannot " + action + ": the database's disk is full (No space left on device)", true, cause);
        full.isDiskFull = true;
        return full;
    }

    public boolean isDiskFull() {
        return isDiskFull;
    }

    /** True when trying again can help, if need be after a repair; false when the data itself is refused. */
    public boolean isTransient() {
        return isTransient;
    }
}
