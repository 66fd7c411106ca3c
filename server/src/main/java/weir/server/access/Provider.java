package weir.server.access;

import io.quarkus.oidc.AccessTokenCredential;
import io.quarkus.oidc.IdTokenCredential;
import io.quarkus.oidc.TenantIdentityProvider;
import io.quarkus.security.AuthenticationCompletionException;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticator;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Future;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eclipse.microprofile.jwt.Claims;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.monitor.access.Logins;
import weir.store.AccessRole;
import weir.store.AuditTable;
import weir.store.Login;

/**
 * Logins that an OpenID Connect provider vouches for. Quarkus speaks the protocol and verifies the tokens. A browser
 * that comes back from the provider gets a session of Weir's, like one that has shown a token.
 */
@Singleton
public class Provider {
    private static final Logger LOG = LoggerFactory.getLogger(Provider.class);

    private final AccessSettings settings;
    private final HttpAuthenticator authenticator;
    private final TenantIdentityProvider verifier;
    private final Logins logins;
    private final AuditTable audit;

    Provider(
            AccessSettings settings,
            HttpAuthenticator authenticator,
            TenantIdentityProvider verifier,
            Logins logins,
            AuditTable audit) {
        this.settings = settings;
        this.authenticator = authenticator;
        this.verifier = verifier;
        this.logins = logins;
        this.audit = audit;
    }

    void install(@Observes Router router) {
        if (settings.oidc() != null) {
            router.get(Rules.OIDC_LOGIN).handler(this::logIn);
        }
    }

    /** Verifies the request's bearer token or authorization code. It fails with a {@link Denial}. */
    Future<Login> identify(RoutingContext context) {
        return onEventLoop(context, Uni.createFrom().deferred(() -> authenticator.attemptAuthentication(context)))
                .recover(failure -> Future.failedFuture(denial(failure)))
                .compose(identity -> {
                    if (identity == null
                            || !(identity.getPrincipal() instanceof JsonWebToken token)
                            || !oidc().isAddressee(token)
                            || token.getName() == null) {
                        throw rejected();
                    }
                    return roles(context, identity, token).map(roles -> login(token, roles));
                });
    }

    /** Keycloak leaves roles out of the ID token, so the access token that came with it is looked at next. */
    private Future<Set<String>> roles(RoutingContext context, SecurityIdentity identity, JsonWebToken token) {
        AccessTokenCredential access = identity.getCredential(AccessTokenCredential.class);
        if (oidc().roleOf(identity.getRoles()).isPresent()
                || identity.getCredential(IdTokenCredential.class) == null
                || access == null
                || access.isOpaque()) {
            return Future.succeededFuture(identity.getRoles());
        }
        return onEventLoop(context, Uni.createFrom().deferred(() -> verifier.authenticate(access)))
                .map(verified -> verified.getPrincipal() instanceof JsonWebToken other && belongsTo(other, token)
                        ? verified.getRoles()
                        : Set.<String>of())
                .otherwise(Set.of());
    }

    /** Keycloak's access tokens name the client as the authorized party, and others as the audience. */
    private boolean belongsTo(JsonWebToken access, JsonWebToken identity) {
        return Objects.equals(access.getSubject(), identity.getSubject())
                && (oidc().isAddressee(access) || oidc().clientId().equals(access.getClaim(Claims.azp)));
    }

    private Login login(JsonWebToken token, Set<String> roles) {
        AccessRole role = oidc().roleOf(roles)
                .orElseThrow(() -> Denial.forbidden(
                        "The claim " + oidc().rolesClaim() + " gives " + token.getName() + " no role in Weir."));
        return new Login(token.getName(), role, Login.Via.OIDC, Instant.ofEpochSecond(token.getExpirationTime()));
    }

    private OidcSettings oidc() {
        return Objects.requireNonNull(settings.oidc());
    }

    /** Both ends of the code flow: the way to the provider, and the way back. */
    private void logIn(RoutingContext context) {
        HttpServerRequest request = context.request();
        URI publicUrl = settings.publicUrl();
        if (publicUrl != null
                && !BrowserGuard.authority(request.authority()).equalsIgnoreCase(publicUrl.getRawAuthority())) {
            Denial.forbidden("Log in at " + publicUrl + ". A proxy in front of Weir must pass the Host header on.")
                    .answer(context);
            return;
        }
        // Quarkus builds the way back from these headers, and would take a proxy's own login for a bearer token.
        request.headers().set("X-Forwarded-Prefix", settings.pagePath()).remove("Authorization");
        Future<?> answered = request.params().contains("state")
                ? identify(context).compose(login -> beginSession(context, login))
                : onEventLoop(context, Uni.createFrom().deferred(() -> authenticator.sendChallenge(context)))
                        .recover(failure -> Future.failedFuture(denial(failure)))
                        .compose(sent -> context.response().getStatusCode() == 302
                                ? context.response().end()
                                : Future.failedFuture(unreachable()));
        answered.onFailure(failure -> toPage(context, "?login=" + reason(failure)));
    }

    private Future<?> beginSession(RoutingContext context, Login login) {
        String address = context.request().remoteAddress().hostAddress();
        return context.vertx()
                .executeBlocking(
                        () -> {
                            long entry = audit.begin(login, address, "GET " + Rules.OIDC_LOGIN);
                            var session = logins.beginSession(login);
                            audit.finish(entry, 303, "Logged in");
                            return session;
                        },
                        false)
                .onSuccess(session -> {
                    SessionCookie.set(context, settings, session);
                    toPage(context, "");
                });
    }

    private void toPage(RoutingContext context, String query) {
        for (Cookie cookie : List.copyOf(context.request().cookies())) {
            if (cookie.getName().startsWith("q_session")) {
                cookie.setValue("").setMaxAge(0);
            }
        }
        context.response()
                .setStatusCode(303)
                .putHeader("Location", settings.pagePath() + query)
                .end();
    }

    /** A word that the page explains. No text travels in the address, where anyone could write it. */
    private static String reason(Throwable failure) {
        return switch (Gate.denial(failure).status()) {
            case 401 -> "rejected";
            case 403 -> "no-role";
            default -> "unavailable";
        };
    }

    private static Denial denial(Throwable failure) {
        if (failure instanceof AuthenticationFailedException || failure instanceof AuthenticationCompletionException) {
            return rejected();
        }
        LOG.warn("The identity provider cannot be used: {}", failure.toString());
        return unreachable();
    }

    private static Denial rejected() {
        return Denial.unauthorized("The token has expired, or the identity provider did not issue it for Weir.");
    }

    private static Denial unreachable() {
        return new Denial(503, "Weir cannot reach the identity provider.");
    }

    private static <T> Future<T> onEventLoop(RoutingContext context, Uni<T> work) {
        return Future.fromCompletionStage(
                work.subscribeAsCompletionStage(), context.vertx().getOrCreateContext());
    }
}
