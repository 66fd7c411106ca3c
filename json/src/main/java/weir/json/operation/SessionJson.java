package weir.json.operation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.store.AccessRole;
import weir.store.Login;

/**
 * Whether and how to log in, and who has.
 *
 * @param oidc whether a browser can log in through an identity provider
 */
public record SessionJson(
        boolean loginRequired, boolean oidc, @Nullable LoginJson login) {
    /** Who is asking. */
    public record LoginJson(
            String name,
            AccessRole role,
            Login.Via via,
            @Nullable Instant expires) {
        public static LoginJson of(Login login) {
            return new LoginJson(login.name(), login.role(), login.via(), login.expires());
        }
    }
}
