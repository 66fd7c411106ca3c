package weir.cli.settings;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import weir.formats.UnusableInputException;
import weir.formats.input.TextLines;

/** Lines of {@code name = value} under optional {@code [command]} headings. No message of it shows a value. */
final class SettingsFile {
    static final SettingsFile NONE = new SettingsFile(Map.of());

    private static final int MAX_LINE_BYTES = 1 << 16;
    private static final int MAX_LINES = 10_000;
    private static final Pattern BLANK = Pattern.compile("([#;].*)?", Pattern.DOTALL);
    private static final Pattern HEADING = Pattern.compile("\\[([^\\]]+)]\\s*(#.*)?");
    private static final Pattern ASSIGNMENT = Pattern.compile("(?:--)?(\\w[\\w.-]{0,39})\\s*=(.*)", Pattern.DOTALL);
    private static final Pattern QUOTED = Pattern.compile("\\s*(?:\"(.*?)\"|'(.*?)'|[“‘](.*?)[”’])(?:\\s+#.*)?");
    private static final Pattern COMMENT = Pattern.compile("\\s#.*");

    private final Map<String, List<Setting>> bySection;

    private SettingsFile(Map<String, List<Setting>> bySection) {
        this.bySection = bySection;
    }

    /** Checks every section, whichever command runs, so that a mistake shows at the first start. */
    static SettingsFile read(Setting naming, Commands commands, Consumer<String> notes) {
        Path file = naming.path();
        Map<String, List<Setting>> bySection = new HashMap<>();
        String section = Commands.TOP;
        int number = 0;
        for (String line : lines(naming)) {
            String origin = file + ":" + ++number;
            Matcher heading = HEADING.matcher(line);
            Matcher assignment = ASSIGNMENT.matcher(line);
            if (heading.matches()) {
                section = section(heading.group(1), origin, commands);
            } else if (assignment.matches()) {
                String name = assignment.group(1).toLowerCase(Locale.ROOT).replace('_', '-');
                Setting setting = new Setting(name, value(assignment.group(2)), origin, file);
                check(setting, section, commands);
                bySection.computeIfAbsent(section, unused -> new ArrayList<>()).add(setting);
            } else if (!BLANK.matcher(line).matches()) {
                throw new UnusableInputException(origin + ": expected 'name = value', '[command]' or '# a comment'.");
            }
        }
        ExposedSecrets.warning(file, bySection.values().stream().flatMap(List::stream))
                .ifPresent(notes);
        return new SettingsFile(bySection);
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

    List<Setting> get(String section, String name) {
        return bySection.getOrDefault(section, List.of()).stream()
                .filter(setting -> setting.name().equals(name))
                .toList();
    }

    private static String section(String heading, String origin, Commands commands) {
        String section = heading.strip().toLowerCase(Locale.ROOT).replaceAll("[\\s.]+", " ");
        if (commands.sections().contains(section)) {
            return section;
        }
        Optional<String> meant = Spelling.nearest(section, commands.sections()).map(name -> "[" + name + "]");
        throw new UnusableInputException(origin + ": [" + section + "] is not a command."
                + (meant.isPresent() ? Spelling.suggestion(meant) : " A section is named for one, as [serve] is."));
    }

    private static String value(String text) {
        Matcher quoted = QUOTED.matcher(text);
        return quoted.matches()
                ? quoted.replaceFirst("$1$2$3")
                : COMMENT.matcher(text).replaceFirst("").strip();
    }

    private static void check(Setting setting, String section, Commands commands) {
        String name = setting.name();
        if (commands.namesIn(section).contains(name)) {
            return;
        }
        List<String> homes = commands.sectionsWith(name);
        if (!homes.isEmpty()) {
            throw setting.refusal("'" + name + "' is not a setting of "
                    + (section.equals(Commands.TOP) ? "the whole site" : "[" + section + "]") + ". Put it under "
                    + homes.stream().map(home -> "[" + home + "]").collect(Collectors.joining(" or ")) + ".");
        }
        String word = name.replaceFirst("^weir[-.]", "");
        Optional<String> meant =
                Spelling.nearest(word, commands.namesIn(section)).or(() -> Spelling.nearest(word, commands.allNames()));
        if (meant.isEmpty() && setting.value().matches("=*")) {
            throw setting.refusal("this line names no setting."); // It may be a stray secret in Base64.
        }
        throw setting.refusal(
                "'" + name + "' is not a setting." + Spelling.suggestion(meant.map(it -> "'" + it + "'")));
    }
}
