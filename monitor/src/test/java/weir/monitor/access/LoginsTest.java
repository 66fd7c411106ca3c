package weir.monitor.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import weir.store.AccessRole;
import weir.store.Login;
import weir.store.Store;
import weir.store.StoreException;
import weir.store.TestDatabase;

class LoginsTest {
    private static final Login ROOT = new Login("root", AccessRole.ADMIN, Login.Via.LOOPBACK, null);

    private Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final Store store = Store.open(TestDatabase.PLAIN.create());
    private final Logins logins = new Logins(store, () -> now);

    @AfterEach
    void close() {
        store.close();
    }

    private String token(String name, Duration life) {
        return logins.createToken(name, AccessRole.OPERATOR, now.plus(life), ROOT)
                .secret();
    }

    private String session(String token) {
        return logins.beginSession(logins.check(token).orElseThrow()).secret();
    }

    @Test
    void aSessionExpiresWithItsTokenOrAfterThirtyDays() {
        String brief = token("brief", Duration.ofHours(1));
        String lasting = token("lasting", Duration.ofDays(90));
        String briefSession = session(brief);
        String lastingSession = session(lasting);
        assertThat(logins.check(briefSession)).isEqualTo(logins.check(brief)).isPresent();

        now = now.plus(Duration.ofHours(1));
        assertThat(logins.check(brief)).isEmpty();
        assertThat(logins.check(briefSession)).isEmpty();
        assertThat(logins.check(lastingSession)).isPresent();

        now = now.plus(Duration.ofDays(30));
        assertThat(logins.check(lastingSession)).isEmpty();
        assertThat(logins.check(lasting)).isPresent();
    }

    @Test
    void endingAPersonsSingleSignOnLeavesOthersAndTokensOfThatNameAlone() {
        String byToken = session(token("olga", Duration.ofDays(90)));
        String desk = signOn("olga");
        String laptop = signOn("olga");
        String other = signOn("omar");
        assertThat(logins.signOns()).extracting(Login::name).containsExactly("olga", "olga", "omar");
        assertThat(logins.check(desk)).isPresent();

        logins.endSignOns("olga");

        Logins restarted = new Logins(store, () -> now);
        assertThat(restarted.check(desk)).isEmpty();
        assertThat(restarted.check(laptop)).isEmpty();
        assertThat(restarted.check(byToken)).isPresent();
        assertThat(restarted.check(other)).isPresent();
        assertThatThrownBy(() -> logins.endSignOns("olga")).hasMessageContaining("No single-sign-on session");
        now = now.plus(Duration.ofHours(12));
        assertThat(logins.signOns()).isEmpty();
        now = now.minus(Duration.ofHours(12));
        store.close();
        assertThatThrownBy(() -> logins.check(desk)).isInstanceOf(StoreException.class);
    }

    private String signOn(String name) {
        return logins.beginSession(new Login(name, AccessRole.VIEWER, Login.Via.OIDC, null))
                .secret();
    }

    @Test
    void aTokenIsCutOutOfTextThatIsKept() {
        assertThat(Logins.withoutTokens("/tokens/" + token("pasted", Duration.ofDays(1)) + "?fabric=weir_a"))
                .isEqualTo("/tokens/weir_...?fabric=weir_a");
    }

    @Test
    void aNameIsUniquePlainAndFreeAgainOnceRevoked() {
        String first = token("alice", Duration.ofDays(1));
        String session = session(first);
        assertThatThrownBy(() -> token("alice", Duration.ofDays(1))).hasMessageContaining("exists");
        assertThatThrownBy(() -> token(first, Duration.ofDays(1))).hasMessageNotContaining(first);
        assertThatThrownBy(() -> token("a/b", Duration.ofDays(1))).hasMessageContaining("letters");
        assertThatThrownBy(() -> token("late", Duration.ZERO)).hasMessageContaining("future");

        new Logins(store, () -> now).revokeToken("alice");
        assertThat(logins.check(token("alice", Duration.ofDays(1)))).isPresent();
        assertThat(logins.check(first)).isEmpty();
        assertThat(logins.check(session)).isEmpty();
    }

    @Test
    void withoutTheDatabaseOnlyWhatWasLastSeenValidGetsIn() {
        String seen = token("seen", Duration.ofDays(1));
        String unseen = token("unseen", Duration.ofDays(1));
        String revoked = token("revoked", Duration.ofDays(1));
        String ended = session(seen);
        logins.check(revoked);
        logins.check(ended);
        logins.revokeToken("revoked");
        logins.endSession(ended);

        store.close();

        assertThat(logins.check(seen)).isPresent();
        for (String secret : List.of(unseen, revoked, ended)) {
            assertThatThrownBy(() -> logins.check(secret)).isInstanceOf(StoreException.class);
        }
    }
}
