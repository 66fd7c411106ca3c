package weir.server.access;

import io.vertx.ext.web.RoutingContext;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.store.Login;

/** What passes between the {@link Gate} and a route. */
public final class Caller {
    private static final String LOGIN = "weir.login";
    private static final String DETAIL = "weir.audit-detail";

    private Caller() {}

    /** Who is asking, on any route that is not open to all. */
    public static Login of(RoutingContext context) {
        return Objects.requireNonNull(context.get(LOGIN), "an open route has no caller");
    }

    public static Optional<Login> ifAny(RoutingContext context) {
        return Optional.ofNullable(context.get(LOGIN));
    }

    /** Adds to the request's entry in the audit log what its path does not tell. */
    public static void note(RoutingContext context, String detail) {
        context.put(DETAIL, detail);
    }

    static void set(RoutingContext context, Login login) {
        context.put(LOGIN, login);
    }

    static @Nullable String noted(RoutingContext context) {
        return context.get(DETAIL);
    }
}
