package weir.server.requests;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.Times;
import weir.monitor.RefusedException;
import weir.monitor.replay.Speed;
import weir.simulator.SimulationException;
import weir.simulator.messages.Collective;
import weir.simulator.messages.LinkPreset;
import weir.simulator.messages.Operation;
import weir.simulator.routing.Algorithm;

/** Reads one value of a request as its declared type. A number's bounds are those of its {@link Schema}. */
final class TypedValues {
    private static final Map<Class<?>, Function<String, ?>> PARSERS = Map.of(
            FabricId.class, FabricId::new,
            Guid.class, Guid::parse,
            Speed.class, Speed::parse,
            Algorithm.class, Algorithm::parse,
            Collective.class, Collective::parse,
            LinkPreset.class, LinkPreset::parse,
            Operation.class, Operation::parse);

    private TypedValues() {}

    /** Null for other types. The function refuses a bad value, and says what is allowed. */
    static @Nullable Function<String, ?> reader(String name, Class<?> type, @Nullable Schema schema) {
        Function<String, ?> parser = PARSERS.get(type);
        if (parser != null) {
            return text -> {
                try {
                    return parser.apply(text);
                } catch (IllegalArgumentException | SimulationException e) {
                    throw RefusedException.invalid(name + ": " + e.getMessage() + ".");
                }
            };
        } else if (type == int.class || type == Integer.class) {
            return number(name, "a whole number", schema, BigDecimal::intValueExact);
        } else if (type == long.class || type == Long.class) {
            return number(name, "a whole number", schema, BigDecimal::longValueExact);
        } else if (type == double.class || type == Double.class) {
            return number(name, "a number", schema, BigDecimal::doubleValue);
        } else if (type == boolean.class || type == Boolean.class) {
            return choice(name, true, false);
        } else if (type == Instant.class) {
            return time(name);
        }
        return type.isEnum() ? choice(name, (Object[]) type.getEnumConstants()) : null;
    }

    /** A plus sign that was not escaped arrives as a space. Times must fit a long of nanoseconds. */
    static Function<String, ?> time(String name) {
        return mustBe(
                name,
                "a time such as 2026-03-01T14:30:00Z or -2h",
                text -> Nanos.toInstant(Nanos.of(Times.time(text.replace(' ', '+'), Instant.now()))));
    }

    private static Function<String, ?> number(
            String name, String kind, @Nullable Schema schema, Function<BigDecimal, Number> narrow) {
        String min = schema == null ? "" : schema.minimum();
        String max = schema == null ? "" : schema.maximum();
        boolean above = schema != null && schema.exclusiveMinimum();
        String allowed = kind
                + (min.isEmpty() ? "" : (above ? " above " : " from ") + min)
                + (max.isEmpty() ? "" : (above ? " and at most " : " to ") + max);
        double least = min.isEmpty() ? -Double.MAX_VALUE : Double.parseDouble(min);
        double most = max.isEmpty() ? Double.MAX_VALUE : Double.parseDouble(max);
        return mustBe(name, allowed, text -> {
            Number number = narrow.apply(new BigDecimal(text));
            double value = number.doubleValue();
            return (above ? value > least : value >= least) && value <= most ? number : null;
        });
    }

    /** Letter case, hyphens and underscores make no difference. */
    private static Function<String, ?> choice(String name, Object... choices) {
        List<String> words = Stream.of(choices)
                .map(choice -> choice instanceof Enum<?> constant ? Wording.word(constant) : choice.toString())
                .toList();
        return mustBe(
                name,
                "one of " + String.join(", ", words),
                text -> IntStream.range(0, choices.length)
                        .filter(at -> words.get(at).equalsIgnoreCase(text.replaceAll("[-_]", "")))
                        .mapToObj(at -> choices[at])
                        .findFirst()
                        .orElse(null));
    }

    private static Function<String, ?> mustBe(String name, String allowed, Function<String, @Nullable Object> parser) {
        return text -> {
            try {
                Object value = parser.apply(text.strip());
                if (value != null) {
                    return value;
                }
            } catch (NumberFormatException | ArithmeticException | DateTimeException unreadable) {
                // Refused below.
            }
            throw RefusedException.invalid(name + " must be " + allowed + ", not '" + text + "'.");
        };
    }
}
