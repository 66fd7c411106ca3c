package weir.formats.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.formats.input.WarningLog;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** The tables that squeue, sacct and sinfo print: padded or with separators, with or without their header. */
public final class SlurmTables implements TextFormat {
    private static final Pattern HEADING = Pattern.compile("(?i)job[ _-]?id|stepid|nodelist|hostnames");
    /** What {@code -l} prints above its header. */
    private static final Pattern DATE = Pattern.compile("\\s*+[A-Z][a-z]{2} [A-Z][a-z]{2} ++\\d++ [\\d:]{8} \\d{4}");
    /** What {@code -M} prints above each cluster's jobs. */
    private static final Pattern CLUSTER = Pattern.compile("\\s*+CLUSTER: (\\S++)");

    private static final Pattern COMMAND = Pattern.compile("\\b(?:squeue|sacct|sinfo)\\b");
    private static final Pattern RULE = Pattern.compile("\\s*+-++ [- ]*+");
    private static final Pattern EMPTY_CELLS = Pattern.compile("[|;,\"\\s]++");
    private static final Pattern CROWDED = Pattern.compile("(?i)\\BJOBID|JOBID(?:PART|NAME|JOBNAME|USER|ST|NODE)");
    private static final int MOST_ROWS_ABOVE = 1000;

    /** Lines such as {@code 61 fit fir3}, which are rows only if a clearer one follows. */
    private final List<Line> above = new ArrayList<>();

    private @Nullable Place searched;
    private int crowdedLine;

    @Override
    public String name() {
        return "squeue/sacct/sinfo";
    }

    @Override
    public boolean startsAt(String line, Place place) {
        if (COMMAND.matcher(place.command()).find()
                && (DATE.matcher(line).matches()
                        || typed(place).orElseGet(Unheaded::new).split(line).isPresent())) {
            return true;
        }
        if (!place.equals(searched)) {
            searched = place;
            above.clear();
            crowdedLine = 0;
        }
        if (CLUSTER.matcher(line).matches() || headed(line).isPresent()) {
            above.clear();
            return true;
        }
        if (Unheaded.startsAt(line)) {
            return true;
        }
        if (above.size() < MOST_ROWS_ABOVE && new Unheaded().split(line).isPresent()) {
            above.add(new Line(place.line(), line, false, ""));
        }
        crowdedLine = crowdedLine == 0 && CROWDED.matcher(line).find() ? place.line() : crowdedLine;
        return false;
    }

    @Override
    public Optional<String> nearMiss(Place place) {
        return place.equals(searched) && crowdedLine > 0
                ? Optional.of("as a list of jobs, line " + crowdedLine + " has no space between its headings")
                : Optional.empty();
    }

    @Override
    public Section open(Place place) {
        Table table = new Table(place);
        if (place.equals(searched)
                && !above.isEmpty()
                && above.get(above.size() - 1).number() == place.line() - 1) {
            table.held.addAll(above);
        }
        above.clear();
        return table;
    }

    private static Optional<LineLayout> typed(Place place) {
        return TypedFormat.header(place.command()).flatMap(SlurmTables::headed);
    }

    private static Optional<LineLayout> headed(String line) {
        if (!HEADING.matcher(line).find()) {
            return Optional.empty();
        }
        Optional<Separated> separated = Separated.under(line)
                .filter(layout -> isTable(layout.columns()))
                .findFirst();
        if (separated.isPresent()) {
            return Optional.of(separated.get());
        }
        List<Aligned.Span> spans = Aligned.words(line);
        List<String> words = spans.stream().map(word -> word.in(line)).toList();
        List<Column> columns = Column.of(words);
        boolean headings = words.stream().allMatch(word -> word.matches("[A-Za-z][\\w():/+]*+"));
        return headings && isTable(columns) ? Optional.of(new Aligned(columns, spans, line)) : Optional.empty();
    }

    private static boolean isTable(List<Column> columns) {
        return columns.contains(Column.ID)
                ? Stream.of(Column.HOSTS, Column.STATE, Column.NAME).anyMatch(columns::contains)
                : columns.contains(Column.HOSTS) && columns.contains(Column.STATE);
    }

    private static final class Table implements Section {
        private static final int LONGEST_OPEN_ROW = 10_000;
        private static final int MOST_HELD_CHARACTERS = 1 << 22;

        private final Place place;
        private final RowReader rows;
        /** Rows without a header, until one of them shows which column holds the hosts. */
        private final List<Line> held = new ArrayList<>();

        private int heldCharacters;
        private @Nullable LineLayout layout;
        private String cluster = "";
        private int lastLine;
        /** The start of a row whose quoted cell goes on in the next line. */
        private @Nullable Line open;

        Table(Place place) {
            this.place = place;
            this.rows = new RowReader(place);
        }

        @Override
        public boolean read(String text) {
            boolean afterGap = place.line() > lastLine + 1;
            lastLine = place.line();
            String padded = text + " ".repeat(place.trailingBlanks());
            if (readsAsHeader(text, padded)) {
                return true;
            }
            if (layout == null) {
                layout = typed(place)
                        .filter(named -> named.split(padded).isPresent())
                        .orElseGet(Unheaded::new);
            }
            Optional<SlurmRow> row = layout.split(padded);
            Line line = new Line(place.line(), padded, place.mayBeCut(), cluster);
            if (row.isPresent()) {
                giveUpOnQuote();
            } else if (open != null) {
                line = new Line(open.number(), open.text() + " " + padded, line.mayBeCut(), cluster);
                row = layout.split(line.text());
                open = null;
            }
            if (row.isPresent()) {
                add(row.get(), line);
                return true;
            }
            if (layout instanceof Separated by
                    && by.leavesQuoteOpen(line.text())
                    && line.text().length() < LONGEST_OPEN_ROW) {
                open = line;
                return true;
            }
            if (line.number() < place.line()) {
                place.warnAt(
                        line.number(), "the row does not fit the columns above it: " + WarningLog.quote(line.text()));
                return true;
            }
            if (!afterGap
                    && Unheaded.startsAt(text)
                    && text.contains("|")
                            == (layout instanceof Separated by && by.separator().contains("|"))) {
                // Left to start a table of its own, it would have the rows below it read without their header.
                throw new IllegalArgumentException("the row does not fit the columns above it");
            }
            return EMPTY_CELLS.matcher(text).matches();
        }

        private boolean readsAsHeader(String text, String padded) {
            Optional<LineLayout> header = headed(padded);
            Matcher named = CLUSTER.matcher(text);
            if (header.isPresent()) {
                release();
                layout = header.get();
                rows.startUnder(text);
            } else if (named.matches()) {
                cluster = named.group(1);
            } else if (layout instanceof Aligned aligned && RULE.matcher(text).matches()) {
                List<Aligned.Span> dashes = Aligned.words(text);
                layout =
                        dashes.size() == aligned.columns().size() ? new Aligned(aligned.columns(), dashes, "") : layout;
            } else {
                return DATE.matcher(text).matches();
            }
            return true;
        }

        private void add(SlurmRow row, Line line) {
            if (layout instanceof Unheaded looks
                    && !looks.knowsItsHosts()
                    && !row.cells().containsKey(Column.HOSTS)
                    && heldCharacters < MOST_HELD_CHARACTERS) {
                held.add(line);
                heldCharacters += line.text().length();
            } else {
                release();
                rows.add(row, line);
            }
        }

        private void giveUpOnQuote() {
            if (open != null) {
                place.warnAt(open.number(), "a quote is not closed: " + WarningLog.quote(open.text()));
                open = null;
            }
        }

        private void release() {
            giveUpOnQuote();
            for (Line line : held) {
                Objects.requireNonNullElseGet(layout, Unheaded::new)
                        .split(line.text())
                        .ifPresentOrElse(
                                row -> rows.add(row, line),
                                () -> place.warnAt(
                                        line.number(),
                                        "the row does not fit those below it: " + WarningLog.quote(line.text())));
            }
            held.clear();
        }

        @Override
        public void close() {
            release();
            rows.close();
        }
    }
}
