package weir.server.requests;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;
import weir.monitor.RefusedException;

/**
 * Reads a JSON body as the record that a resource method takes, whatever media type the client states.
 *
 * <p>The fields are checked before Jackson binds them, since it lets unknown fields pass beside an unwrapped record,
 * and knows neither bounds nor nullness. A field that is not {@link Nullable} is required.
 */
@Provider
public class TypedBodies implements MessageBodyReader<Object> {
    private static final int MAX_CHARACTERS = 2000;
    private static final int MAX_ITEMS = 200;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .addModule(new JavaTimeModule())
            .build();

    @Override
    public boolean isReadable(Class<?> type, Type generic, Annotation[] annotations, MediaType mediaType) {
        return type.isRecord();
    }

    @Override
    public Object readFrom(
            Class<Object> type,
            Type generic,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, String> headers,
            InputStream in)
            throws IOException {
        try {
            JsonNode body = JSON.readTree(in.readAllBytes());
            ObjectNode fields = fields("The body", body.isMissingNode() ? JSON.createObjectNode() : body, type);
            if (body.isMissingNode()
                    && Stream.of(annotations).noneMatch(each -> each instanceof RequestBody it && !it.required())) {
                throw RefusedException.invalid("The body is missing. Send a JSON object.");
            }
            return JSON.treeToValue(fields, type);
        } catch (JsonMappingException e) {
            throw RefusedException.invalid("The body cannot be used: " + e.getOriginalMessage() + ".");
        } catch (JsonProcessingException e) {
            throw RefusedException.invalid("The body is not JSON: " + e.getOriginalMessage() + ".");
        }
    }

    /** The request with these values, written as in a body, for the fields that it leaves out. */
    public static <T extends Record> T withDefaults(T request, Class<T> type, Map<String, String> defaults) {
        ObjectNode merged = JSON.valueToTree(request);
        for (RecordComponent field : fieldsOf(type).toList()) {
            String text = defaults.get(field.getName());
            if (text != null && !merged.hasNonNull(field.getName())) {
                merged.set(field.getName(), field(field, JSON.valueToTree(text)));
            }
        }
        return JSON.convertValue(merged, type);
    }

    private static ObjectNode fields(String name, JsonNode given, Class<?> type) {
        if (!(given instanceof ObjectNode object)) {
            throw RefusedException.invalid(name + " must be a JSON object.");
        }
        List<String> known = fieldsOf(type).map(RecordComponent::getName).toList();
        object.fieldNames().forEachRemaining(field -> {
            if (!known.contains(field)) {
                throw RefusedException.invalid(
                        "There is no field '" + field + "'. Known: " + String.join(", ", known) + ".");
            }
        });
        for (RecordComponent field : fieldsOf(type).toList()) {
            JsonNode value = object.path(field.getName());
            boolean absent = !object.hasNonNull(field.getName());
            if (!field.getAnnotatedType().isAnnotationPresent(Nullable.class)
                    && (absent || (value.isTextual() && value.asText().isBlank()))) {
                throw RefusedException.invalid(field.getName() + " is missing.");
            }
            if (!absent) {
                object.set(field.getName(), field(field, value));
            }
        }
        return object;
    }

    private static Stream<RecordComponent> fieldsOf(Class<?> type) {
        return Stream.of(type.getRecordComponents())
                .flatMap(field -> field.getAccessor().isAnnotationPresent(JsonUnwrapped.class)
                        ? fieldsOf(field.getType())
                        : Stream.of(field));
    }

    /** A text with commas may stand for a list, as on the command line. */
    private static JsonNode field(RecordComponent field, JsonNode given) {
        String name = field.getName();
        Schema schema = field.getAccessor().getAnnotation(Schema.class);
        if (field.getType() != List.class) {
            return value(name, given, field.getType(), schema);
        }
        JsonNode items = given.isValueNode() ? JSON.valueToTree(given.asText().split(",", -1)) : given;
        if (!items.isArray() || items.size() > MAX_ITEMS) {
            throw RefusedException.invalid(name + " must be a list of up to " + MAX_ITEMS + " items.");
        }
        Class<?> type =
                JSON.constructType(field.getGenericType()).getContentType().getRawClass();
        ArrayNode checked = JSON.createArrayNode();
        for (JsonNode item : items) {
            try {
                checked.add(value("the value", item, type, null));
            } catch (RefusedException e) {
                throw RefusedException.invalid("Item " + (checked.size() + 1) + " of " + name + ": " + e.getMessage());
            }
        }
        return checked;
    }

    private static JsonNode value(String name, JsonNode given, Class<?> type, @Nullable Schema schema) {
        Function<String, ?> reader = type == String.class ? text -> text : TypedValues.reader(name, type, schema);
        if (reader == null) {
            return type.isRecord() ? fields(name, given, type) : given;
        }
        int most = schema == null || schema.maxLength() == Integer.MAX_VALUE ? MAX_CHARACTERS : schema.maxLength();
        if (!given.isValueNode() || given.isNull() || given.asText().length() > most) {
            throw RefusedException.invalid(name + " must be one value of up to " + most + " characters.");
        }
        return JSON.valueToTree(reader.apply(given.asText().strip()));
    }
}
