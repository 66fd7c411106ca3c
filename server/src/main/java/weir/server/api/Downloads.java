package weir.server.api;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;

/** Answers that a browser saves as a file. */
final class Downloads {
    private Downloads() {}

    /** @param name must not come from a request unchecked */
    static Response of(String name, String type, Object content) {
        return Response.ok(content, type)
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + "\"")
                .build();
    }
}
