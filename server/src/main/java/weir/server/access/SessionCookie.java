package weir.server.access;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import weir.monitor.access.Logins;
import weir.store.Login;

/** Carries a browser's session. Scripts cannot read it, and requests from other sites go without it. */
public final class SessionCookie {
    private static final String NAME = "weir_session";

    private SessionCookie() {}

    public static Optional<String> read(RoutingContext context) {
        return Optional.ofNullable(context.request().getCookie(NAME)).map(Cookie::getValue);
    }

    public static void set(RoutingContext context, AccessSettings settings, Logins.Issued<Login> session) {
        Instant end = Objects.requireNonNull(session.grant().expires());
        send(context, settings, session.secret(), Duration.between(Instant.now(), end));
    }

    public static void clear(RoutingContext context, AccessSettings settings) {
        send(context, settings, "", Duration.ZERO);
    }

    private static void send(RoutingContext context, AccessSettings settings, String value, Duration life) {
        context.response()
                .addCookie(Cookie.cookie(NAME, value)
                        .setPath(settings.pagePath())
                        .setMaxAge(life.toSeconds())
                        .setHttpOnly(true)
                        .setSameSite(CookieSameSite.STRICT)
                        .setSecure(settings.isEncrypted()));
    }
}
