package weir.server.access;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.analytics.Wording;
import weir.monitor.access.Logins;
import weir.store.AccessRole;
import weir.store.AuditTable;
import weir.store.Login;
import weir.store.StoreException;

/** Every request passes here before any route, file or health check sees it. */
@Singleton
public class Gate {
    private static final Logger LOG = LoggerFactory.getLogger(Gate.class);

    /** After Quarkus has set up its authenticator, and before all that answers. */
    private static final int PRIORITY = 150;

    private static final long RECHECK_MILLIS = 1000;
    private static final String BEARER = "Bearer ";

    private final AccessSettings settings;
    private final BrowserGuard guard;
    private final LoopbackAccounts accounts = new LoopbackAccounts();
    private final Provider provider;
    private final Logins logins;
    private final AuditTable audit;

    Gate(AccessSettings settings, Provider provider, Logins logins, AuditTable audit) {
        this.settings = settings;
        this.guard = new BrowserGuard(settings);
        this.provider = provider;
        this.logins = logins;
        this.audit = audit;
    }

    void install(@Observes Filters filters) {
        filters.register(this::handle, PRIORITY);
    }

    private void handle(RoutingContext context) {
        guard.addHeaders(context.response().headers());
        Future.succeededFuture(context)
                .compose(this::admit)
                .onSuccess(admitted -> {
                    // What follows would wait for ever for the end of a request that has ended meanwhile.
                    if (!context.response().closed()) {
                        context.next();
                    }
                })
                .onFailure(failure -> denial(failure).answer(context));
    }

    private Future<Void> admit(RoutingContext context) {
        guard.check(context.request());
        String method = context.request().method().name();
        String path = path(context);
        Optional<AccessRole> needed = Rules.neededFor(method, path, settings);
        if (needed.isEmpty() && !path.equals(Rules.SESSION)) {
            return Future.succeededFuture();
        }
        return identify(context).compose(found -> {
            found.ifPresent(login -> Caller.set(context, login));
            if (needed.isEmpty()) {
                return Future.succeededFuture();
            }
            Login login = found.orElseThrow(() -> Denial.unauthorized(whyNot(context)));
            Future<Void> recorded = Rules.isAudited(method, path) ? audit(context, login) : Future.succeededFuture();
            return recorded.compose(done -> authorize(context, login, needed.get()));
        });
    }

    private String whyNot(RoutingContext context) {
        if (secret(context).isPresent()) {
            return "The token or session is unknown, revoked or expired.";
        }
        return (settings.requiresLogin()
                        ? "This needs a login."
                        : "Only Weir's own account, its group and root get in without a token, and not through a proxy.")
                + " Weir's account can make a token with 'weir token create NAME'."
                + " Send it in the header 'Authorization: Bearer', or give it to a command in WEIR_TOKEN.";
    }

    private Future<Void> authorize(RoutingContext context, Login login, AccessRole needed) {
        if (!login.role().includes(needed)) {
            throw Denial.forbidden("This needs the role " + Wording.word(needed) + ", and " + login.name()
                    + " has the role " + Wording.word(login.role()) + ".");
        }
        if (login.via() != Login.Via.LOOPBACK
                && context.request().method().name().equals("GET")) {
            recheckWhileOpen(context, login);
        }
        return Future.succeededFuture();
    }

    /** The REST layer drops whatever follows a semicolon, so it would see another path than the rules do. */
    private static String path(RoutingContext context) {
        String path;
        try {
            path = context.normalizedPath();
        } catch (IllegalArgumentException e) {
            throw new Denial(400, "The path has a broken percent escape.");
        }
        if (path.contains(";")) {
            throw new Denial(400, "A semicolon in a path must be percent-encoded.");
        }
        return path;
    }

    private Future<Optional<Login>> identify(RoutingContext context) {
        if (settings.requiresLogin() || bearer(context).isPresent()) {
            return identifyBySecret(context);
        }
        // The account goes first, since a browser sends a cookie to every port, and so to any other Weir on localhost.
        return accounts.identify(context)
                .compose(account -> account.isPresent() ? Future.succeededFuture(account) : identifyBySecret(context));
    }

    private Future<Optional<Login>> identifyBySecret(RoutingContext context) {
        if (isProviders(context)) {
            return provider.identify(context).map(Optional::of);
        }
        return secret(context)
                .map(secret -> blocking(context, () -> logins.check(secret)))
                .orElse(Future.succeededFuture(Optional.empty()));
    }

    private boolean isProviders(RoutingContext context) {
        return settings.oidc() != null && bearer(context).isPresent() && !showsToken(context);
    }

    /** Whether the request carries one of Weir's tokens itself, and not only a session. */
    public static boolean showsToken(RoutingContext context) {
        return bearer(context)
                .filter(token -> token.startsWith(Logins.TOKEN_PREFIX))
                .isPresent();
    }

    private static Optional<String> secret(RoutingContext context) {
        return bearer(context).or(() -> SessionCookie.read(context));
    }

    private static Optional<String> bearer(RoutingContext context) {
        return Optional.ofNullable(context.request().getHeader("Authorization"))
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(header -> header.substring(BEARER.length()).strip());
    }

    /** Cuts off an answer that outlasts its login, such as the live feed or a long download. */
    private void recheckWhileOpen(RoutingContext context, Login login) {
        context.vertx().setTimer(RECHECK_MILLIS, timer -> {
            if (context.response().ended() || context.response().closed()) {
                return;
            }
            Future<Boolean> valid = isProviders(context)
                    ? Future.succeededFuture(login.isValidAt(Instant.now()))
                    : identifyBySecret(context).map(Optional::isPresent);
            valid.otherwise(false).onSuccess(stays -> {
                if (stays) {
                    recheckWhileOpen(context, login);
                } else if (!context.response().ended()) {
                    context.response().reset();
                }
            });
        });
    }

    private Future<Void> audit(RoutingContext context, Login login) {
        HttpServerRequest request = context.request();
        String action = request.method().name() + " " + Logins.withoutTokens(request.uri());
        String address = request.remoteAddress().hostAddress();
        return blocking(context, () -> audit.begin(login, address, action))
                .onSuccess(entry -> context.addHeadersEndHandler(answered -> finish(context, entry)))
                .mapEmpty();
    }

    private void finish(RoutingContext context, long entry) {
        int status = context.response().getStatusCode();
        String detail = Caller.noted(context);
        blocking(context, () -> {
                    audit.finish(entry, status, detail);
                    return entry;
                })
                .onFailure(failure -> LOG.warn("Entry {} stays without its status. {}", entry, failure.getMessage()));
    }

    private static <T> Future<T> blocking(RoutingContext context, Callable<T> work) {
        return context.vertx().executeBlocking(work, false);
    }

    static Denial denial(Throwable failure) {
        if (failure instanceof Denial denial) {
            return denial;
        }
        if (failure instanceof StoreException database) {
            // The database's own words are not for someone who has not logged in.
            return new Denial(
                    503,
                    "Weir cannot check logins or record changes while "
                            + (database.isDiskFull()
                                    ? "its database's disk is full."
                                    : "its database is unavailable."));
        }
        LOG.error("A request could not be checked", failure);
        return new Denial(500, "Weir failed to answer. Its log has the cause.");
    }
}
