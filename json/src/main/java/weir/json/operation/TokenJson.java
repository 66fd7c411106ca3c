package weir.json.operation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.monitor.access.Logins;
import weir.store.AccessRole;
import weir.store.LoginTable.StoredToken;

/** A token, without its secret. */
public record TokenJson(
        String name,
        AccessRole role,
        Instant created,
        String createdBy,
        @Nullable Instant expires) {
    /** @param expires null for never */
    public record NewTokenJson(
            String name, AccessRole role, @Nullable Instant expires) {}

    /** The only place where a token's secret ever appears. */
    public record IssuedTokenJson(TokenJson token, String secret) {
        public static IssuedTokenJson of(Logins.Issued<StoredToken> issued) {
            return new IssuedTokenJson(TokenJson.of(issued.grant()), issued.secret());
        }
    }

    public static TokenJson of(StoredToken token) {
        return new TokenJson(token.name(), token.role(), token.created(), token.createdBy(), token.expires());
    }

    public String describe() {
        return "Token " + name + ", role " + Wording.word(role) + (expires == null ? "" : ", until " + expires);
    }
}
