package weir.server.limits;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import weir.server.problems.ProblemMapper;

/** Refuses a request by its headers, before it takes a thread, and ends one whose body is too slow to arrive. */
@Singleton
class RequestLimits {
    /** After the checks of access, and before Quarkus's own limit on size, whose refusal has no body. */
    private static final int ORDER = -3;

    /** Closing on a client that is still sending would reset the connection before it has read the refusal. */
    private static final Duration LINGER = Duration.ofSeconds(5);

    private static final Duration UPLOAD_TIME = Duration.ofMinutes(15);
    private static final Duration JSON_TIME = Duration.ofMinutes(1);
    private static final Set<String> READING = Set.of("GET", "HEAD");

    private final Seats listeners = new Seats(256, "clients of the live feed");
    private final Seats uploads = new Seats(4, "uploads under way");
    private final Seats changes = new Seats(32, "requests for changes under way");

    void install(@Observes Router router) {
        router.route().order(ORDER).handler(this::admit);
    }

    private void admit(RoutingContext exchange) {
        String path = exchange.normalizedPath();
        if (!READING.contains(exchange.request().method().name())) {
            boolean upload = path.startsWith("/api/v1/uploads") || path.contains("/settings/");
            admitBody(
                    exchange,
                    upload ? BodySize.UPLOAD : BodySize.JSON,
                    upload ? uploads : changes,
                    upload ? UPLOAD_TIME : JSON_TIME);
        } else if (path.startsWith("/api/v1/live") && !listeners.take(exchange)) {
            ProblemMapper.send(exchange.response(), Status.TOO_MANY_REQUESTS, listeners.refusal());
        } else {
            exchange.next();
        }
    }

    private static void admitBody(RoutingContext exchange, BodySize size, Seats seats, Duration time) {
        String length = exchange.request().getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null && Long.parseLong(length) > size.bytes()) {
            turnAway(exchange, Status.REQUEST_ENTITY_TOO_LARGE, size.refusal());
        } else if (!seats.take(exchange)) {
            turnAway(exchange, Status.TOO_MANY_REQUESTS, seats.refusal());
        } else {
            long timer = exchange.vertx().setTimer(time.toMillis(), unused -> endIfArriving(exchange, time));
            exchange.addEndHandler(unused -> {
                if (exchange.request().isEnded() || exchange.response().closed()) {
                    exchange.vertx().cancelTimer(timer);
                }
            });
            exchange.next();
        }
    }

    private static void endIfArriving(RoutingContext exchange, Duration time) {
        if (!exchange.request().isEnded()) {
            ProblemMapper.send(
                    exchange.response(),
                    Status.REQUEST_TIMEOUT,
                    "The request did not arrive within " + time.toSeconds() + " s.");
            hangUp(exchange);
        }
    }

    private static void turnAway(RoutingContext exchange, Status status, String why) {
        HttpServerRequest request = exchange.request();
        if (request.version() != HttpVersion.HTTP_2) {
            exchange.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
        }
        ProblemMapper.send(exchange.response(), status, why);
        request.resume();
        exchange.vertx().setTimer(LINGER.toMillis(), unused -> hangUp(exchange));
    }

    /** An HTTP/2 connection carries other requests too. */
    private static void hangUp(RoutingContext exchange) {
        if (exchange.request().version() == HttpVersion.HTTP_2) {
            exchange.response().reset();
        } else {
            exchange.request().connection().close();
        }
    }

    /** The requests of one kind that are open. */
    private static final class Seats {
        private final int count;
        private final String what;
        private final Set<RoutingContext> taken = new HashSet<>();

        Seats(int count, String what) {
            this.count = count;
            this.what = what;
        }

        boolean take(RoutingContext exchange) {
            synchronized (taken) {
                if (taken.size() >= count) {
                    return false;
                }
                taken.add(exchange);
            }
            exchange.addEndHandler(unused -> {
                synchronized (taken) {
                    taken.remove(exchange);
                }
            });
            return true;
        }

        String refusal() {
            return "Weir has " + count + " " + what + ", which is its limit. Try again shortly.";
        }
    }
}
