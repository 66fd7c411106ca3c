package weir.server.api;

import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import java.util.Objects;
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
public class Problems {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    /** The document. */
    public record ProblemJson(String title, int status, String detail) {}

    @ServerExceptionMapper
    public Response refused(RefusedException e) {
        Status status = switch (e.reason()) {
            case INVALID -> Status.BAD_REQUEST;
            case NOT_FOUND -> Status.NOT_FOUND;
            case CONFLICT -> Status.CONFLICT;
            case BUSY -> Status.TOO_MANY_REQUESTS;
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
        return problem(e.getResponse().getStatusInfo(), "The routes are described at /api/v1/openapi.");
    }

    @ServerExceptionMapper
    public Response unexpected(Exception e) {
        LOG.error("A request failed", e);
        return problem(Status.INTERNAL_SERVER_ERROR, "Weir failed to answer. Its log has the cause.");
    }

    static Response problem(Response.StatusType status, @Nullable String detail) {
        return Response.status(status)
                .type("application/problem+json")
                .entity(new ProblemJson(
                        status.getReasonPhrase(), status.getStatusCode(), Objects.requireNonNullElse(detail, "")))
                .build();
    }
}
