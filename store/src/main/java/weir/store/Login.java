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
    /** Whoever reaches a Weir that needs no login. */
    public static final Login ANYONE = new Login("anyone", AccessRole.ADMIN, Via.LOOPBACK, null);

    /** Who vouches for the name. */
    public enum Via {
        /** Nobody: Weir runs on loopback without a login. */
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

    /** The name to put under what this login does, unless it stands for anyone. */
    public @Nullable String signature() {
        return via == Via.LOOPBACK ? null : name;
    }
}
