package weir.formats.slurm;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import weir.formats.input.Separator;

/**
 * The cells of one line, by meaning.
 *
 * @param cut what the table's layout shows of the host list's end
 */
record SlurmRow(Map<Column, String> cells, Cut cut) {
    /** Unlike sacct, squeue and sinfo cut a value to its column without a mark. */
    enum Cut {
        NO,
        /** The column may have a width, which cannot be seen. */
        POSSIBLE,
        /** The list fills its column. */
        LIKELY
    }

    /** A job, a task or range of an array, or a part of a heterogeneous job; then perhaps a step. */
    static final Pattern ID =
            Pattern.compile("(\\d{1,10}(?:_\\d*+|_\\[[\\d,:%.-]*+\\]?|\\+\\d++)?)(\\.[\\w+-]*+|\\+)?");

    private static final Pattern NO_HOSTS = Pattern.compile("(?i)|\\(.*|none(?: a.*|\\+)?|n/a|null|unknown|-");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}(?:[,' \\u2019]\\d{3}){1,3}");
    private static final Pattern DECIMAL_COMMA = Pattern.compile("^(\\d++),(?=\\d)");
    private static final Pattern HOST_CHARACTERS = Pattern.compile("[\\w.,\\[\\]-]++\\+?");

    static SlurmRow of(List<Column> columns, List<String> cells) {
        Map<Column, String> byColumn = new EnumMap<>(Column.class);
        for (int i = 0; i < cells.size(); i++) {
            String cell = columns.get(i) == Column.NAME ? cells.get(i).strip() : Separator.plain(cells.get(i));
            byColumn.put(columns.get(i), asSlurmPrints(columns.get(i), cell));
        }
        return new SlurmRow(byColumn, Cut.NO);
    }

    /** Undoes what people and spreadsheets do to numbers and lists. */
    private static String asSlurmPrints(Column column, String cell) {
        if (column == Column.ID) {
            return GROUPED.matcher(cell).matches()
                    ? cell.replaceAll("\\D", "")
                    : DECIMAL_COMMA.matcher(cell).replaceFirst("$1.");
        }
        return column == Column.HOSTS ? cell.replace(", ", ",") : cell;
    }

    SlurmRow with(Cut other) {
        return new SlurmRow(cells, other);
    }

    /** Whether this is a reason or a placeholder, as Slurm prints where a job has no hosts. */
    static boolean meansNoHosts(String cell) {
        return NO_HOSTS.matcher(cell).matches();
    }

    /** Empty if the row lacks it. */
    String get(Column column) {
        return cells.getOrDefault(column, "");
    }

    boolean isJob() {
        return cells.containsKey(Column.ID);
    }

    /** Whether the cells look like their columns, which tells a right way to split a line from a wrong one. */
    boolean isPlausible() {
        String state = get(Column.STATE);
        String hosts = get(Column.HOSTS);
        boolean known = isJob()
                ? ID.matcher(get(Column.ID)).matches()
                        && (state.isEmpty() || States.ofJob(state).isPresent())
                : States.ofHost(state).isPresent() || state.equals("n/a");
        String count = get(Column.HOST_COUNT);
        return known
                && JobTimes.couldBe(get(Column.START))
                && JobTimes.couldBe(get(Column.END))
                && (JobTimes.isNone(count) || count.startsWith("#") || Character.isDigit(count.charAt(0)))
                && (meansNoHosts(hosts) || HOST_CHARACTERS.matcher(hosts).matches());
    }
}
