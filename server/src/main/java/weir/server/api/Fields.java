package weir.server.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.monitor.RefusedException;

/** A request's body, as a flat JSON object. An unknown field is refused: a misspelt one must not widen a request. */
final class Fields {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final int MAX_CHARACTERS = 2000;
    private static final int MAX_COUNT = 999_999_999;

    private final JsonNode object;
    private final Map<String, String> filledIn = new HashMap<>();

    Fields(@Nullable String body, String... known) {
        try {
            object = JSON.readTree(body == null || body.isBlank() ? "{}" : body.replaceFirst("^\\x{FEFF}", ""));
        } catch (JsonProcessingException e) {
            throw RefusedException.invalid("The body is not JSON: " + e.getOriginalMessage() + ".");
        }
        if (!object.isObject()) {
            throw RefusedException.invalid("The body must be a JSON object.");
        }
        object.fieldNames().forEachRemaining(name -> {
            if (!List.of(known).contains(name)) {
                throw RefusedException.invalid(
                        "There is no field '" + name + "'. Known: " + String.join(", ", known) + ".");
            }
        });
    }

    Optional<String> optional(String name) {
        if (!object.hasNonNull(name)) {
            return Optional.ofNullable(filledIn.get(name));
        }
        JsonNode value = object.get(name);
        if (!value.isValueNode() || value.asText().length() > MAX_CHARACTERS) {
            throw RefusedException.invalid(name + " must be one value of up to " + MAX_CHARACTERS + " characters.");
        }
        return Optional.of(value.asText().strip());
    }

    /** An array's values with commas between them. One text may stand for the array. */
    Optional<String> list(String name) {
        JsonNode array = object.path(name);
        if (!array.isArray()) {
            return optional(name);
        }
        String values = array.valueStream().map(JsonNode::asText).collect(Collectors.joining(","));
        if (!array.valueStream().allMatch(JsonNode::isValueNode) || values.length() > MAX_CHARACTERS) {
            throw RefusedException.invalid(name + " must be a flat list of up to " + MAX_CHARACTERS + " characters.");
        }
        return Optional.of(values);
    }

    /** The objects in an array, each as a body of its own. */
    List<String> objects(String name, int limit) {
        JsonNode array = object.path(name);
        if (!array.isArray() || array.size() > limit || !array.valueStream().allMatch(JsonNode::isObject)) {
            throw RefusedException.invalid(name + " must be a list of up to " + limit + " objects.");
        }
        return array.valueStream().map(JsonNode::toString).toList();
    }

    @Nullable
    Integer count(String name) {
        return optional(name)
                .map(text -> Parameters.number(name, text, 0, MAX_COUNT))
                .orElse(null);
    }

    /** Letter case, hyphens and underscores make no difference. */
    <E extends Enum<E>> Optional<E> constant(String name, E[] constants) {
        return optional(name)
                .map(text -> Arrays.stream(constants)
                        .filter(each -> Wording.word(each).equalsIgnoreCase(text.replaceAll("[-_]", "")))
                        .findFirst()
                        .orElseThrow(() -> RefusedException.invalid(name + " must be one of "
                                + Arrays.stream(constants).map(Wording::word).collect(Collectors.joining(", "))
                                + ", not '" + text + "'.")));
    }

    /** Gives a field this value, unless the body has its own. */
    void fillIn(String name, String value) {
        filledIn.put(name, value);
    }

    String required(String name) {
        return optional(name)
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> RefusedException.invalid(name + " is missing."));
    }
}
