package weir.server.requests;

import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.container.ResourceInfo;
import java.lang.reflect.AnnotatedElement;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import weir.monitor.RefusedException;

/** Holds a query to the parameters that its resource method declares: a misspelt filter must not widen an answer. */
public class DeclaredParameters {
    private record Declared(String name, Class<?> type, boolean required) {
        static Stream<Declared> of(AnnotatedElement element, Class<?> type) {
            if (element.isAnnotationPresent(BeanParam.class)) {
                return Stream.of(type.getDeclaredFields()).flatMap(field -> of(field, field.getType()));
            }
            Parameter described = element.getAnnotation(Parameter.class);
            return Stream.ofNullable(element.getAnnotation(QueryParam.class))
                    .map(query -> new Declared(query.value(), type, described != null && described.required()));
        }
    }

    @ServerRequestFilter
    public void check(ResourceInfo resource, RoutingContext exchange) {
        MultiMap query = exchange.queryParams();
        List<Declared> declared = Stream.of(resource.getResourceMethod().getParameters())
                .flatMap(parameter -> Declared.of(parameter, parameter.getType()))
                .toList();
        List<String> known = declared.stream().map(Declared::name).toList();
        String hint = known.isEmpty() ? " This route takes none." : " Known: " + String.join(", ", known) + ".";
        for (String name : query.names()) {
            if (!known.contains(name)) {
                throw RefusedException.invalid("There is no parameter '" + name + "'." + hint);
            }
            if (query.getAll(name).size() > 1) {
                throw RefusedException.invalid("The parameter '" + name + "' is given more than once." + hint);
            }
        }
        for (Declared parameter : declared) {
            String text = Objects.requireNonNullElse(query.get(parameter.name()), "");
            if (parameter.required() && text.isBlank()) {
                throw RefusedException.invalid(parameter.name() + " is missing.");
            }
            if (parameter.type() == Instant.class && !text.isEmpty()) {
                // Quarkus asks no converter for a time, and answers one that it cannot read with 404.
                query.set(
                        parameter.name(),
                        TypedValues.time(parameter.name()).apply(text).toString());
            }
        }
    }
}
