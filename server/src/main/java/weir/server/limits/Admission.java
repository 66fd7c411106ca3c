package weir.server.limits;

import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.monitor.RefusedException;
import weir.monitor.limits.ConcurrencyLimit;

/** Carries out {@link Limited}. */
@Interceptor
@Limited(RequestClass.PERIOD)
@Priority(Interceptor.Priority.APPLICATION)
public class Admission {
    /** Static, since each class of routes gets an interceptor of its own. */
    private static final Map<RequestClass, ConcurrencyLimit> TURNS =
            Stream.of(RequestClass.values()).collect(Collectors.toUnmodifiableMap(lane -> lane, RequestClass::turns));

    private final CurrentVertxRequest current;

    Admission(CurrentVertxRequest current) {
        this.current = current;
    }

    @AroundInvoke
    @Nullable
    Object admit(InvocationContext route) throws Exception {
        Limited limited = Objects.requireNonNull(route.getInterceptorBinding(Limited.class));
        RoutingContext exchange = current.getCurrent();
        if (limited.onlyPast() && !isAboutThePast(exchange.request())) {
            return route.proceed();
        }
        return Objects.requireNonNull(TURNS.get(limited.value())).run(watch(exchange.response()), route::proceed);
    }

    private static boolean isAboutThePast(HttpServerRequest request) {
        return request.getParam("from") != null || request.getParam("to") != null;
    }

    /** Objects once the client has left. */
    public static ConcurrencyLimit.Watch watch(HttpServerResponse response) {
        return () ->
                response.closed() ? Optional.of(RefusedException.stopped("The client went away.")) : Optional.empty();
    }
}
