package weir.cli.remote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.std.FromStringDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.function.Function;
import weir.fabric.Guid;
import weir.json.Json;

/** Turns the API's documents back into the records that they were written from, for printing as text. */
public final class Answers {
    private static final ObjectMapper READER = Json.configure(new ObjectMapper())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .registerModule(new SimpleModule("answers")
                    .addDeserializer(Guid.class, fromText(Guid.class, Guid::parse))
                    .addDeserializer(Instant.class, fromText(Instant.class, Instant::parse)));

    private Answers() {}

    public static <T> T read(JsonNode document, Class<T> type) {
        try {
            return READER.treeToValue(document, type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(
                    "The answer is not one that this version of Weir can show. --json prints it as it is.", e);
        }
    }

    @SuppressWarnings("serial") // Jackson's base class is serializable, and this is never stored.
    private static <T> FromStringDeserializer<T> fromText(Class<T> type, Function<String, T> parser) {
        return new FromStringDeserializer<>(type) {
            @Override
            protected T _deserialize(String text, DeserializationContext context) {
                return parser.apply(text);
            }
        };
    }
}
