package weir.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking.
 *
 * @param expires null for never
 */
public record Login(
        String name, AccessRole role, Via via, @Nullable Instant expires) {
    /** Who vouches for the name. */
    public enum Via {
        /** The kernel: it is the account at the other end of a loopback connection. */
        LOOPBACK,
        /** Weir: it is the name of a token. */
        TOKEN,
        /** The identity provider. */
        OIDC,
        /** The operating system: it is the account that ran a command on the database. */
        COMMAND
    }

    public boolean isValidAt(Instant time) {
        return expires == null || time.isBefore(expires);
    }
}
