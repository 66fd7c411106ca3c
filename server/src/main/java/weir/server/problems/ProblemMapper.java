package weir.server.problems;

import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.Json;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.advisor.AdviceException;
import weir.analytics.Wording;
import weir.monitor.RefusedException;
import weir.simulator.SimulationException;
import weir.store.StoreException;

/** Answers every failure with an RFC 9457 problem document. */
public class ProblemMapper {
    private static final Logger LOG = LoggerFactory.getLogger(ProblemMapper.class);

    private static final String TYPE = "application/problem+json";
    private static final Map<Integer, String> RETRY_AFTER_SECONDS = Map.of(429, "5", 503, "30");

    /** The document. */
    public record ProblemJson(String title, int status, String detail) {}

    @ServerExceptionMapper
    public Response refused(RefusedException e) {
        Status status = switch (e.reason()) {
            case INVALID -> Status.BAD_REQUEST;
            case NOT_FOUND -> Status.NOT_FOUND;
            case CONFLICT -> Status.CONFLICT;
            case BUSY -> Status.TOO_MANY_REQUESTS;
            case TOO_LARGE -> Status.REQUEST_ENTITY_TOO_LARGE;
            case STOPPED -> Status.SERVICE_UNAVAILABLE;
        };
        return problem(status, e.getMessage());
    }

    @ServerExceptionMapper({SimulationException.class, AdviceException.class})
    public Response impossible(RuntimeException e) {
        return problem(Status.BAD_REQUEST, Wording.sentence(String.valueOf(e.getMessage())));
    }

    @ServerExceptionMapper
    public Response database(StoreException e) {
        return e.isTransient() ? problem(Status.SERVICE_UNAVAILABLE, e.getMessage()) : unexpected(e);
    }

    @ServerExceptionMapper
    public Response http(WebApplicationException e) {
        if (e.getCause() instanceof RefusedException refusal) {
            return refused(refusal);
        }
        return problem(
                e.getResponse().getStatusInfo(), explanation(e.getResponse().getStatus()));
    }

    @ServerExceptionMapper
    public Response unexpected(Exception e) {
        log(e);
        return problem(Status.INTERNAL_SERVER_ERROR, explanation(Status.INTERNAL_SERVER_ERROR.getStatusCode()));
    }

    /** Answers from outside the API's routes, unless an answer has begun. */
    public static void send(HttpServerResponse response, Status status, String detail) {
        if (response.headWritten() || response.closed()) {
            return;
        }
        Optional.ofNullable(RETRY_AFTER_SECONDS.get(status.getStatusCode()))
                .ifPresent(seconds -> response.putHeader(HttpHeaders.RETRY_AFTER, seconds));
        response.setStatusCode(status.getStatusCode())
                .putHeader(HttpHeaders.CONTENT_TYPE, TYPE)
                .end(Json.encode(new ProblemJson(status.getReasonPhrase(), status.getStatusCode(), detail)));
    }

    static void log(Throwable failure) {
        LOG.error("A request failed", failure);
    }

    /** For a failure that brings no words of its own. */
    static String explanation(int status) {
        String described = "The routes are described at /api/v1/openapi.";
        return switch (status) {
            case 400 -> "The request is malformed. " + described;
            case 404 -> "Nothing is at this address. " + described;
            case 405 -> "This address does not take that method. " + described;
            case 406, 415 -> "This address does not deal in that media type. " + described;
            case 500 -> "Weir failed to answer. Its log has the cause.";
            default -> described;
        };
    }

    static Response problem(Response.StatusType status, @Nullable String detail) {
        return Response.status(status)
                .type(TYPE)
                .header(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS.get(status.getStatusCode()))
                .entity(new ProblemJson(
                        status.getReasonPhrase(), status.getStatusCode(), Objects.requireNonNullElse(detail, "")))
                .build();
    }
}
