package weir.monitor.access;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.sweep.Digest;
import weir.monitor.RefusedException;
import weir.store.AccessRole;
import weir.store.Login;
import weir.store.LoginTable;
import weir.store.LoginTable.StoredToken;
import weir.store.Store;
import weir.store.StoreException;

/**
 * Issues and checks secrets. Every check asks the database, so a revocation holds at once in every process. Secrets
 * are too random to guess, which is why a plain digest protects them and attempts need no limit.
 */
public final class Logins {
    /** Tells a token from an identity provider's, and lets a scanner find one that has leaked. */
    public static final String TOKEN_PREFIX = "weir_";

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._@-]{0,63}");
    private static final Pattern TOKEN = Pattern.compile(TOKEN_PREFIX + "[\\w-]{43}");
    private static final int SECRET_BYTES = 32;
    private static final int MOST_REMEMBERED = 10_000;
    private static final Duration LONGEST_TOKEN = Duration.ofDays(36_500);

    /** Long, for wall screens: revoking the token ends it. */
    private static final Duration TOKEN_SESSION = Duration.ofDays(30);

    /** Short, since Weir does not learn that the provider has withdrawn a role. */
    private static final Duration OIDC_SESSION = Duration.ofHours(12);

    private final LoginTable table;
    private final InstantSource clock;
    private final SecureRandom random = new SecureRandom();

    /** Answers only while the database is away, so that the page and the metrics can still say that it is. */
    private final Map<Digest, Login> lastSeen = Caffeine.newBuilder()
            .maximumSize(MOST_REMEMBERED)
            .<Digest, Login>build()
            .asMap();

    /** A secret, which is shown this once, and what it stands for. */
    public record Issued<T>(T grant, String secret) {
        @Override
        public String toString() {
            return String.valueOf(grant);
        }
    }

    public Logins(Store store, InstantSource clock) {
        this.table = new LoginTable(store);
        this.clock = clock;
    }

    /** For text that is kept, into which somebody may have pasted a token. */
    public static String withoutTokens(String text) {
        return TOKEN.matcher(text).replaceAll(TOKEN_PREFIX + "...");
    }

    /** @param expires null for never */
    public Issued<StoredToken> createToken(String name, AccessRole role, @Nullable Instant expires, Login creator) {
        // A token that was pasted as a name must not be stored, or repeated, in the clear.
        if (!NAME.matcher(name).matches() || name.startsWith(TOKEN_PREFIX)) {
            throw RefusedException.invalid("A token's name has up to 64 letters, digits and . _ @ -. It starts with a"
                    + " letter or digit, and not with " + TOKEN_PREFIX + ".");
        }
        Instant now = clock.instant();
        if (expires != null && (!expires.isAfter(now) || expires.isAfter(now.plus(LONGEST_TOKEN)))) {
            throw RefusedException.invalid("A token must expire in the future, within 100 years, or never.");
        }
        StoredToken token = new StoredToken(
                name,
                role,
                now.truncatedTo(ChronoUnit.SECONDS),
                creator.name(),
                expires == null ? null : expires.truncatedTo(ChronoUnit.MILLIS));
        String secret = TOKEN_PREFIX + newSecret();
        if (!table.addToken(token, digest(secret))) {
            throw RefusedException.conflict("A token named " + name + " exists. Revoke it, or choose another name.");
        }
        return new Issued<>(token, secret);
    }

    public List<StoredToken> tokens() {
        return table.tokens();
    }

    /** Also ends the sessions that the token began. */
    public void revokeToken(String name) {
        if (!table.deleteToken(name)) {
            throw RefusedException.notFound("No token has that name.");
        }
        forget(Login.Via.TOKEN, name);
    }

    /** The sessions that began at the identity provider. */
    public List<Login> signOns() {
        return table.signOns().stream()
                .filter(login -> login.isValidAt(clock.instant()))
                .toList();
    }

    /** Ends all of one person's, who must then go to the provider again. */
    public void endSignOns(String name) {
        if (!table.deleteSignOns(name)) {
            throw RefusedException.notFound("No single-sign-on session has that name.");
        }
        forget(Login.Via.OIDC, name);
    }

    private void forget(Login.Via via, String name) {
        lastSeen.values().removeIf(login -> login.via() == via && login.name().equals(name));
    }

    /** A session does not outlast the token that began it. */
    public Issued<Login> beginSession(Login login) {
        boolean byToken = login.via() == Login.Via.TOKEN;
        Instant end = clock.instant().plus(byToken ? TOKEN_SESSION : OIDC_SESSION);
        Login session = new Login(
                login.name(), login.role(), login.via(), byToken && !login.isValidAt(end) ? login.expires() : end);
        String secret = newSecret();
        if (!table.addSession(session, digest(secret))) {
            throw RefusedException.conflict("The token has been revoked.");
        }
        lastSeen.values().removeIf(seen -> !seen.isValidAt(clock.instant()));
        return new Issued<>(session, secret);
    }

    public void endSession(String secret) {
        table.deleteSession(digest(secret));
        lastSeen.remove(digest(secret));
    }

    /**
     * Whose token or session this is, unless it is unknown, revoked or expired.
     *
     * @throws StoreException if the database is away and this process has not seen the secret before
     */
    public Optional<Login> check(String secret) {
        Digest digest = digest(secret);
        Optional<Login> login;
        try {
            login = table.find(digest);
            login.ifPresentOrElse(found -> lastSeen.put(digest, found), () -> lastSeen.remove(digest));
        } catch (StoreException e) {
            login = Optional.of(Optional.ofNullable(lastSeen.get(digest)).orElseThrow(() -> e));
        }
        return login.filter(found -> found.isValidAt(clock.instant()));
    }

    private String newSecret() {
        byte[] bytes = new byte[SECRET_BYTES];
        random.nextBytes(bytes);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static Digest digest(String secret) {
        return Digest.of(secret.getBytes(StandardCharsets.UTF_8));
    }
}
