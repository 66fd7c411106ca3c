package weir.server.problems;

import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.util.List;
import java.util.Objects;

/** Makes problem documents of what fails outside the API's routes, where {@link ProblemMapper} is not asked. */
@Singleton
class StrayFailures {
    /** Just before Quarkus's own handler, which answers in HTML. */
    private static final int ORDER = Integer.MAX_VALUE - 1;

    void install(@Observes Router router) {
        router.route().order(ORDER).failureHandler(StrayFailures::failed);
        for (Status unrouted : List.of(Status.BAD_REQUEST, Status.NOT_FOUND, Status.METHOD_NOT_ALLOWED)) {
            router.errorHandler(unrouted.getStatusCode(), exchange -> answer(exchange, unrouted));
        }
    }

    private static void failed(RoutingContext exchange) {
        Throwable failure = exchange.failure();
        if (failure instanceof SecurityException) {
            exchange.next(); // Quarkus answers it with the challenge of the login in use.
            return;
        }
        Status status =
                Objects.requireNonNullElse(Status.fromStatusCode(exchange.statusCode()), Status.INTERNAL_SERVER_ERROR);
        if (failure != null && status == Status.INTERNAL_SERVER_ERROR) {
            ProblemMapper.log(failure);
        }
        if (exchange.response().headWritten() && !exchange.response().ended()) {
            exchange.response().reset(); // Half an answer must not pass for a whole one.
        }
        answer(exchange, status);
    }

    private static void answer(RoutingContext exchange, Status status) {
        ProblemMapper.send(exchange.response(), status, ProblemMapper.explanation(status.getStatusCode()));
    }
}
