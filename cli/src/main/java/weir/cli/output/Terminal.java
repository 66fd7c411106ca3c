package weir.cli.output;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weir.formats.Warning;
import weir.json.Json;

/** A command's output. Results go to standard output, as text or JSON, and everything else to standard error. */
public final class Terminal {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}]");
    private static final int WARNINGS_SHOWN = 20;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--json", description = "Print one JSON document.")
    private boolean json;

    /** The terminal of a command that has no result, and so no {@code --json}. */
    public static Terminal of(CommandSpec command) {
        Terminal terminal = new Terminal();
        terminal.command = command;
        return terminal;
    }

    /** Names come from files and switches, so none may steer the terminal. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    /** The files and folders that the command's other options name. A network is a file or a built-in one. */
    List<Path> pathsBesides(String option) {
        return command.options().stream()
                .filter(other -> !other.longestName().equals(option))
                .filter(other -> List.of(other.auxiliaryTypes()).contains(Path.class)
                        || other.longestName().equals("--network"))
                .flatMap(other -> other.stringValues().stream())
                .map(Path::of)
                .toList();
    }

    public boolean wantsJson() {
        return json;
    }

    /** Prints the document, or has the text written instead. */
    public void result(Object document, Consumer<Terminal> text) throws IOException {
        if (json) {
            PrintWriter out = command.commandLine().getOut();
            out.println(Json.configure(new ObjectMapper()).writeValueAsString(document));
        } else {
            text.accept(this);
        }
    }

    public void line(String text) {
        command.commandLine().getOut().println(printable(text).stripTrailing());
    }

    /** Prints a title, then the rows in aligned columns under their headings. Without rows it prints nothing. */
    public void table(String title, List<String> headings, List<List<String>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        List<List<String>> all =
                Stream.concat(Stream.of(headings), rows.stream()).toList();
        int[] widths = IntStream.range(0, headings.size())
                .map(column -> all.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        line("");
        line(title);
        for (List<String> row : all) {
            line(IntStream.range(0, widths.length)
                    .mapToObj(column -> "  " + row.get(column)
                            + " ".repeat(widths[column] - row.get(column).length()))
                    .collect(Collectors.joining()));
        }
    }

    /** A heading, and what an item shows under it. */
    public record Column<T>(String heading, Function<T, ?> cell, boolean shown) {
        public Column<T> onlyIf(boolean wanted) {
            return new Column<>(heading, cell, wanted);
        }
    }

    public static <T> Column<T> column(String heading, Function<T, ?> cell) {
        return new Column<>(heading, cell, true);
    }

    /** A table with a row for each item. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public final <T> void table(String title, Stream<T> items, Column<T>... columns) {
        List<Column<T>> shown = Stream.of(columns).filter(Column::shown).toList();
        table(
                title,
                shown.stream().map(Column::heading).toList(),
                items.map(item -> shown.stream()
                                .map(column -> String.valueOf(column.cell().apply(item)))
                                .toList())
                        .toList());
    }

    public void note(String text) {
        command.commandLine().getErr().println(printable(text));
    }

    public void warn(List<Warning> warnings) {
        warnings.stream()
                .limit(WARNINGS_SHOWN)
                .forEach(warning -> note("warning: " + warning.file() + (warning.line() > 0 ? ":" + warning.line() : "")
                        + ": " + warning.message()));
        if (warnings.size() > WARNINGS_SHOWN) {
            note("warning: " + (warnings.size() - WARNINGS_SHOWN) + " more; 'weir inspect --json' lists them");
        }
    }

    public static String percent(@Nullable Double share, boolean estimated) {
        return percent(share) + (estimated ? " (est.)" : "");
    }

    public static String percent(@Nullable Double share) {
        return share == null ? "unknown" : String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    public static String decimal(@Nullable Double value) {
        return value == null ? "unknown" : String.format(Locale.ROOT, "%.2f", value);
    }
}
