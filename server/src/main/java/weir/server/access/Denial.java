package weir.server.access;

import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response.Status;
import weir.server.problems.ProblemMapper;

/** Why a request is not let in. The message is for whoever sent it. */
final class Denial extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    Denial(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    static Denial unauthorized(String detail) {
        return new Denial(401, detail);
    }

    static Denial forbidden(String detail) {
        return new Denial(403, detail);
    }

    int status() {
        return status;
    }

    void answer(RoutingContext context) {
        if (status == 401 && !context.response().headWritten()) {
            context.response().putHeader("WWW-Authenticate", "Bearer realm=\"Weir\"");
        }
        ProblemMapper.send(context.response(), Status.fromStatusCode(status), String.valueOf(getMessage()));
        // A client that is still sending its body would not read the answer.
        context.request().resume();
    }
}
