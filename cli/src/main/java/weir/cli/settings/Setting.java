package weir.cli.settings;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import weir.formats.UnusableInputException;

/**
 * A value that no flag gave.
 *
 * @param name an option's long name without its dashes, or a secret's name
 * @param origin a variable, or a file and line
 * @param file the settings file, or null for a variable
 */
record Setting(
        String section,
        String name,
        String value,
        String origin,
        @Nullable Path file) {
    static String nameOf(String written) {
        return written.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    List<String> asFlag(OptionSpec option) {
        if (option.typeInfo().isBoolean()) {
            if (!value.matches("(?i)true|yes|on|1|false|no|off|0")) {
                throw refusal(name + " is either true or false.");
            }
            return List.of("--" + name + "=" + value.matches("(?i)true|yes|on|1"));
        }
        if (option.arity().min() > 1) {
            return List.of(("--" + name + " " + value).split("\\s+", -1));
        }
        return List.of("--" + name + "=" + (List.of(option.auxiliaryTypes()).contains(Path.class) ? path() : value));
    }

    boolean isMentionedIn(String message) {
        String word = Pattern.quote("--" + name) + "|" + Pattern.quote(value);
        return Pattern.compile("(?<![\\w.-])(" + word + ")(?![\\w-]|\\.\\w)")
                .matcher(message)
                .find();
    }

    String provenance() {
        return "--" + name + " comes from " + origin + ".";
    }

    /** The value as a path. One in the file starts from the file's folder, wherever Weir was started. */
    Path path() {
        try {
            if (value.startsWith("~/")) {
                String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
                return Path.of(home, value.substring(2));
            }
            return file == null ? Path.of(value) : file.resolveSibling(value);
        } catch (InvalidPathException e) {
            throw refusal(name + " is not a path: " + e.getReason() + ".");
        }
    }

    UnusableInputException refusal(String cause) {
        return new UnusableInputException(origin + ": " + cause);
    }

    /** Without the value, which may be a secret. */
    @Override
    public String toString() {
        return name + " from " + origin;
    }
}
