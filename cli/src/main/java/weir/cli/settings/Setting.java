package weir.cli.settings;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.formats.UnusableInputException;

/**
 * A value that no flag gave.
 *
 * @param name an option's long name without its dashes, or a secret's name
 * @param origin a variable, or a file and line
 * @param file the settings file, or null for a variable
 */
record Setting(
        String name, String value, String origin, @Nullable Path file) {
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
