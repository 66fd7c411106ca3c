package weir.cli.settings;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.formats.UnusableInputException;
import weir.formats.input.TextLines;

/** Lines of {@code name = value} under optional {@code [command]} headings. No message of it shows a value. */
final class SettingsFile {
    private static final int MAX_LINE_BYTES = 1 << 16;
    private static final int MAX_LINES = 10_000;
    private static final Pattern BLANK = Pattern.compile("([#;].*)?", Pattern.DOTALL);
    private static final Pattern HEADING = Pattern.compile("\\[([^\\]]+)]\\s*(#.*)?");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?:--)?(\\w[\\w.-]{0,39})\\s*=(.*)", Pattern.DOTALL);
    private static final Pattern QUOTED = Pattern.compile("\\s*(?:\"(.*?)\"|'(.*?)'|[“‘](.*?)[”’])(?:\\s+#.*)?");
    private static final Pattern COMMENT = Pattern.compile("\\s#.*");

    private SettingsFile() {}

    /** Checks every section, whichever command runs, so that a mistake shows at the first start. */
    static List<Setting> read(Setting naming, Sections sections, PrintWriter err) {
        Path file = naming.path();
        List<Setting> settings = new ArrayList<>();
        String section = Sections.TOP;
        int number = 0;
        for (String line : lines(naming)) {
            String origin = file + ":" + ++number;
            Matcher heading = HEADING.matcher(line);
            Matcher assignment = ASSIGNMENT.matcher(line);
            if (heading.matches()) {
                section = section(heading.group(1), origin, sections);
            } else if (assignment.matches()) {
                Setting setting = new Setting(
                        section, Setting.nameOf(assignment.group(1)), value(assignment.group(2)), origin, file);
                check(setting, sections);
                settings.add(setting);
            } else if (!BLANK.matcher(line).matches()) {
                throw new UnusableInputException(origin + ": expected 'name = value', '[command]' or '# a comment'.");
            }
        }
        settings.stream()
                .filter(setting -> Secret.isIn(setting.name() + "=" + setting.value()) && isReadableByAll(file))
                .limit(1)
                .forEach(secret -> err.println("warning: other users of this host can read the secret in "
                        + secret.origin() + ". Run: chmod o-r " + file));
        return settings;
    }

    /** The stripped lines of the file that a setting names. */
    static List<String> lines(Setting naming) {
        Path file = naming.path();
        try (InputStream in = Files.newInputStream(file)) {
            TextLines text = new TextLines(in, MAX_LINE_BYTES);
            List<String> lines = new ArrayList<>();
            for (String line = text.next(); line != null; line = text.next()) {
                if (text.number() > MAX_LINES) {
                    throw naming.refusal(file + " has more than " + MAX_LINES + " lines.");
                }
                if (line.contains(TextLines.UNDECODED) && !line.matches("\\s*+[#;].*")) {
                    throw naming.refusal(file + ":" + text.number() + " is not UTF-8. Save the file as UTF-8.");
                }
                lines.add(line.strip());
            }
            return lines;
        } catch (NoSuchFileException e) {
            throw naming.refusal("there is no file " + file + ".");
        } catch (AccessDeniedException e) {
            throw naming.refusal("this user may not read " + file + ".");
        } catch (IOException e) {
            throw naming.refusal(
                    file + (Files.isDirectory(file) ? " is a folder." : " cannot be read: " + e.getMessage()));
        }
    }

    private static boolean isReadableByAll(Path file) {
        try {
            return Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ);
        } catch (IOException unknown) {
            return false;
        }
    }

    private static String section(String heading, String origin, Sections sections) {
        String section = heading.strip().toLowerCase(Locale.ROOT).replaceAll("[\\s.]+", " ");
        if (sections.isHeading(section)) {
            return section;
        }
        String suggestion = Spelling.suggestion(section, sections.headings(), meant -> "[" + meant + "]");
        throw new UnusableInputException(origin + ": [" + section + "] is not a command."
                + (suggestion.isEmpty() ? " A section is named for one, as [serve] is." : suggestion));
    }

    private static String value(String text) {
        Matcher quoted = QUOTED.matcher(text);
        return quoted.matches()
                ? quoted.replaceFirst("$1$2$3")
                : COMMENT.matcher(text).replaceFirst("").strip();
    }

    private static void check(Setting setting, Sections sections) {
        String name = setting.name();
        if (sections.allows(setting.section(), name)) {
            return;
        }
        List<String> homes = sections.headings().stream()
                .filter(home -> sections.namesIn(home).contains(name))
                .toList();
        if (!homes.isEmpty()) {
            throw setting.refusal("'" + name + "' is not a setting of "
                    + (setting.section().equals(Sections.TOP) ? "the whole site" : "[" + setting.section() + "]")
                    + ". Put it under [" + String.join("] or [", homes) + "].");
        }
        String word = name.replaceFirst("^weir[-.]", "");
        String suggestion = Spelling.suggestion(word, sections.namesIn(setting.section()), meant -> "'" + meant + "'");
        if (suggestion.isEmpty()) {
            suggestion = Spelling.suggestion(word, sections.allNames().toList(), meant -> "'" + meant + "'");
        }
        if (suggestion.isEmpty() && setting.value().matches("=*")) {
            throw setting.refusal("this line names no setting."); // It may be a stray secret in Base64.
        }
        throw setting.refusal("'" + name + "' is not a setting." + suggestion);
    }
}
