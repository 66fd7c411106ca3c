package weir.monitor.incidents;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.analytics.Wording;
import weir.analytics.incidents.Kinds;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.store.StoredIncident;

/**
 * Which incidents a receiver hears of: those that meet every condition, such as {@code severity=critical} or
 * {@code kind!=slowHost,manySenders}. Where an incident has several kinds or places, one that meets it is enough.
 */
public record Filter(List<Condition> conditions) {
    public static final Filter NONE = new Filter(List.of());

    private static final Pattern CONDITION = Pattern.compile("([A-Za-z_]{1,32})(!?=)(.*)");

    /** What a condition asks about. Each is a label of the alerts. */
    enum Label {
        SEVERITY(stored -> Stream.of(Wording.word(stored.incident().worst().severity()))),
        KIND(stored -> stored.incident().kinds().stream()),
        FABRIC(stored -> Stream.of(stored.fabric().value())),
        PROVENANCE(stored -> Stream.of(Wording.word(stored.site().provenance()))),
        SIMULATED(stored -> Stream.of(Boolean.toString(stored.site().provenance() == Provenance.SIMULATED))),
        NAME(stored -> stored.places().stream()
                .flatMap(place -> Stream.concat(Stream.of(place.name()), Stream.ofNullable(place.farName())))),
        HOST(stored -> stored.places().stream().map(place -> Objects.requireNonNullElse(place.host(), "")));

        @SuppressWarnings("ImmutableEnumChecker") // These lambdas hold no state.
        private final Function<StoredIncident, Stream<String>> values;

        Label(Function<StoredIncident, Stream<String>> values) {
            this.values = values;
        }
    }

    record Condition(Label label, boolean negated, List<String> values) {
        boolean isMetBy(StoredIncident incident) {
            Predicate<String> listed = actual -> values.stream()
                    .anyMatch(value -> label == Label.KIND ? Kinds.names(value, actual) : fits(value, actual));
            return label.values.apply(incident).anyMatch(negated ? listed.negate() : listed);
        }
    }

    /** @throws IllegalArgumentException if a word is no condition, or one that no incident could meet */
    public static Filter parse(List<String> words) {
        List<Condition> conditions = words.stream().map(Filter::condition).toList();
        for (Label label : List.of(Label.SEVERITY, Label.FABRIC, Label.PROVENANCE, Label.SIMULATED)) {
            if (conditions.stream()
                            .filter(each -> each.label == label && !each.negated)
                            .count()
                    > 1) {
                throw new IllegalArgumentException("all conditions must hold, so give " + Wording.word(label)
                        + " once, with commas between its values");
            }
        }
        return new Filter(conditions);
    }

    boolean passes(StoredIncident incident) {
        return conditions.stream().allMatch(condition -> condition.isMetBy(incident));
    }

    private static Condition condition(String word) {
        Matcher parts = CONDITION.matcher(word);
        if (!parts.matches()) {
            // The word is not repeated, since it may be the rest of a secret URL.
            throw new IllegalArgumentException(
                    "each word after a URL must be another URL, or LABEL=VALUE or LABEL!=VALUE without spaces");
        }
        Label label = Label.valueOf(
                oneOf("a label", parts.group(1), Stream.of(Label.values()).map(Wording::word))
                        .toUpperCase(Locale.ROOT));
        return new Condition(
                label,
                parts.group(2).equals("!="),
                Stream.of(parts.group(3).split(",", -1))
                        .map(value -> checked(label, value))
                        .toList());
    }

    private static String checked(Label label, String value) {
        String name = Wording.word(label);
        if (value.isEmpty()) {
            throw new IllegalArgumentException(name + " lacks a value");
        }
        return switch (label) {
            case SEVERITY -> oneOf(name, value, Stream.of("warning", "critical"));
            case KIND -> Kinds.parse(value);
            case PROVENANCE -> oneOf(name, value, Stream.of("measured", "simulated"));
            case SIMULATED -> oneOf(name, value, Stream.of("true", "false"));
            case FABRIC -> value.contains("*") ? value : new FabricId(value).value();
            case NAME, HOST -> {
                if (value.matches(".*[\\[\\]\"'~].*")) {
                    throw new IllegalArgumentException(name + " takes names and *, but no brackets, quotes or ~");
                }
                yield value;
            }
        };
    }

    private static String oneOf(String what, String value, Stream<String> allowed) {
        List<String> words = allowed.toList();
        return words.stream()
                .filter(value::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        what + " must be one of " + String.join(", ", words) + ", not '" + value + "'"));
    }

    /** A star stands for any text. */
    private static boolean fits(String pattern, String actual) {
        return !actual.isEmpty()
                && actual.matches(Stream.of(pattern.split("\\*", -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining(".*", "(?is)", "")));
    }
}
