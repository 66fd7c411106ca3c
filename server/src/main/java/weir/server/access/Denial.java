package weir.server.access;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.RoutingContext;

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
        // A client that is still sending its body would not read the answer.
        context.request().resume();
        if (context.response().closed() || context.response().ended()) {
            return;
        }
        if (status == 401) {
            context.response().putHeader("WWW-Authenticate", "Bearer realm=\"Weir\"");
        }
        context.response()
                .setStatusCode(status)
                .putHeader("Content-Type", "application/problem+json")
                .end(new JsonObject()
                        .put("title", HttpResponseStatus.valueOf(status).reasonPhrase())
                        .put("status", status)
                        .put("detail", getMessage())
                        .encode());
    }
}
