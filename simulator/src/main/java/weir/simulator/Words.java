package weir.simulator;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The words by which users name the constants of an enum. */
public final class Words {
    private Words() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Letter case, hyphens and underscores make no difference. */
    public static <E extends Enum<E>> E parse(String what, String text, E[] constants) {
        return Arrays.stream(constants)
                .filter(constant -> letters(constant.name()).equalsIgnoreCase(letters(text)))
                .findFirst()
                .orElseThrow(() -> new SimulationException("there is no " + what + " '" + text + "'. The " + what
                        + "s are " + Arrays.stream(constants).map(Words::of).collect(Collectors.joining(", "))));
    }

    private static String letters(String text) {
        return text.replaceAll("[-_\\s]", "");
    }
}
