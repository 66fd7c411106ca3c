package weir.server.requests;

import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.ext.ParamConverter;
import jakarta.ws.rs.ext.ParamConverterProvider;
import jakarta.ws.rs.ext.Provider;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import weir.monitor.RefusedException;

/** Gives path and query parameters their declared types. */
@Provider
public class TypedParameters implements ParamConverterProvider {
    @Override
    public <T> @Nullable ParamConverter<T> getConverter(Class<T> type, Type generic, Annotation[] annotations) {
        String name = "";
        Schema schema = null;
        for (Annotation annotation : annotations) {
            if (annotation instanceof QueryParam query) {
                name = query.value();
            } else if (annotation instanceof PathParam path) {
                name = path.value();
            } else if (annotation instanceof Schema declared) {
                schema = declared;
            }
        }
        Function<String, ?> reader = TypedValues.reader(name, type, schema);
        return reader == null ? null : new Converter<>(reader);
    }

    private record Converter<T>(Function<String, ?> reader) implements ParamConverter<T> {
        @Override
        @SuppressWarnings("unchecked") // Class.cast cannot give a primitive.
        public T fromString(String text) {
            try {
                return (T) reader.apply(text);
            } catch (RefusedException e) {
                throw new BadRequestException(e); // JAX-RS answers any other exception with 404.
            }
        }

        @Override
        public String toString(T value) {
            return value.toString();
        }
    }
}
