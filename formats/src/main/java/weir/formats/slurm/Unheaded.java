package weir.formats.slurm;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Rows without a header. A row starts with a job id, and its state and times are told by their looks. A job's name can
 * look like a host's, so no cell is taken for hosts until some row shows which column holds them.
 */
final class Unheaded implements LineLayout {
    private static final LineLayout SQUEUE_DEFAULT = new Aligned(
            Column.of(List.of("JOBID", "PARTITION", "NAME", "USER", "ST", "TIME", "NODES", "NODELIST")), List.of(), "");
    private static final Pattern SQUEUE_ROW =
            Pattern.compile("\\s*+\\d\\S*+ .{5,200}? [A-Z_]++ ++(?:[\\d-]++:[\\d:]++|INVALID) ++\\d++ ++\\S.*");
    private static final Pattern FIRST_CELL = Pattern.compile("\\s*+" + SlurmRow.ID + "(?: *+(?<by>[|\\t;,])| )");
    private static final Pattern USUAL_WIDTHS = Pattern.compile("(?=\\S++ )[^a-zA-Z]{19} \\S.*");
    private static final Pattern HOSTS = Pattern.compile("[A-Za-z][\\w.,\\[\\]-]*+\\+?");
    private static final Pattern SEVERAL_HOSTS = Pattern.compile("\\[\\d++[-,]|\\d,[A-Za-z]");
    private static final Pattern REASON = Pattern.compile("\\([A-Z].*\\)|\\(null\\)|None assigned");
    private static final Pattern TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:.*");
    private static final Pattern FILLER = Pattern.compile("[\\d:-]*+|N/A|Unknown|None|UNLIMITED");
    private static final Pattern NUMBERED_WORD = Pattern.compile("[A-Za-z]-?\\d");
    private static final int UNKNOWN = -1;

    /** Of the row that showed the hosts' column: its place, and how many cells there were. */
    private int hostsAt = UNKNOWN;

    private int cellCount;
    private int hostsWidth;

    static boolean looksLikeHosts(String cell) {
        return HOSTS.matcher(cell).matches() && cell.chars().anyMatch(Character::isDigit);
    }

    /** Whether a table can start here. A number and a word are too little, except around Slurm's own {@code |}. */
    static boolean startsAt(String line) {
        String last = line.substring(Math.max(line.lastIndexOf('|'), line.lastIndexOf(' ')) + 1);
        return new Unheaded()
                .split(line)
                .filter(row -> row.get(Column.HOSTS).contains("]")
                        || row.get(Column.HOSTS).equals("None assigned")
                        || row.get(Column.ID).contains("_[")
                        || (!row.get(Column.STATE).isEmpty()
                                && (line.contains("|")
                                        || row.cells().containsKey(Column.HOSTS)
                                        || NUMBERED_WORD.matcher(line).find()))
                        || line.strip().equals(row.get(Column.ID) + "|")
                        || (line.contains("|") && looksLikeHosts(last)))
                .isPresent();
    }

    boolean knowsItsHosts() {
        return hostsAt != UNKNOWN;
    }

    @Override
    public Optional<SlurmRow> split(String line) {
        Matcher first = FIRST_CELL.matcher(line);
        if (!first.lookingAt()) {
            return Optional.empty();
        }
        String by = first.group("by");
        if (by != null) {
            return byLooks(Separated.pieces(line, by, !by.equals("|")), by);
        }
        if (SQUEUE_ROW.matcher(line).matches()) {
            Optional<SlurmRow> usual = SQUEUE_DEFAULT
                    .split(line)
                    .filter(row -> !row.get(Column.USER).contains(":"));
            if (usual.isPresent()) {
                return usual;
            }
        }
        List<String> slices = new ArrayList<>();
        for (int at = 0; at < line.length(); at += Aligned.USUAL_WIDTH) {
            slices.add(line.substring(at, Math.min(line.length(), at + Aligned.USUAL_WIDTH)));
        }
        if (USUAL_WIDTHS.matcher(line).matches()
                && slices.stream().allMatch(slice -> slice.isBlank() || !slice.startsWith(" "))) {
            hostsWidth = Aligned.USUAL_WIDTH;
            return byLooks(slices, "");
        }
        String text = line.stripTrailing();
        return byLooks(Aligned.words(text).stream().map(word -> word.in(text)).toList(), " ")
                .filter(row -> text.endsWith(" " + row.get(Column.HOSTS)) || text.endsWith(row.get(Column.STATE)))
                .map(row -> row.with(SlurmRow.Cut.POSSIBLE));
    }

    private Optional<SlurmRow> byLooks(List<String> pieces, String by) {
        List<String> cells = pieces.stream().map(String::strip).toList();
        Map<Column, String> row = new EnumMap<>(Column.class);
        row.put(Column.ID, cells.get(0));
        int hosts = hostsAmong(cells);
        // An unquoted list falls apart at its commas, and its first part cannot be told from a name.
        if (by.equals(",")
                && hosts > 0
                && IntStream.of(hosts - 1, hosts + 1).anyMatch(i -> i < cells.size() && looksLikeHosts(cells.get(i)))) {
            hosts = UNKNOWN;
        }
        List<String> words = new ArrayList<>();
        for (int i = 1; i < cells.size(); i++) {
            String cell = cells.get(i);
            if (i == hosts) {
                row.put(Column.HOSTS, cell);
                hostsWidth = pieces.get(i).endsWith("  ") ? pieces.get(i).length() : hostsWidth;
            } else if (!row.containsKey(Column.STATE) && States.isJobState(cell)) {
                row.put(Column.STATE, cell);
            } else if (TIME.matcher(cell).matches()) {
                row.put(row.containsKey(Column.START) ? Column.END : Column.START, cell);
            } else if (!FILLER.matcher(cell).matches()) {
                words.add(cell);
            }
        }
        if (words.size() == 1 && (hosts != UNKNOWN || !looksLikeHosts(words.get(0)) || knowsItsHosts())) {
            row.put(Column.NAME, words.get(0));
        }
        boolean full = hosts != UNKNOWN && hostsWidth > 0 && cells.get(hosts).length() == hostsWidth;
        boolean likeAJob = hosts != UNKNOWN
                || row.containsKey(Column.STATE)
                || words.stream().anyMatch(HOSTS.asMatchPredicate());
        return Optional.of(new SlurmRow(row, full ? SlurmRow.Cut.LIKELY : SlurmRow.Cut.NO))
                .filter(found -> likeAJob && found.isPlausible());
    }

    private int hostsAmong(List<String> cells) {
        int last = cells.size() - 1;
        if (knowsItsHosts()) {
            // A separator in a name moves the cells after it.
            if (cells.size() == cellCount || (cells.size() > cellCount && hostsAt == cellCount - 1)) {
                return hostsAt + cells.size() - cellCount;
            }
        }
        int found = UNKNOWN;
        for (int i = 1; i <= last; i++) {
            String cell = cells.get(i);
            if (REASON.matcher(cell).matches()
                    || (looksLikeHosts(cell) && SEVERAL_HOSTS.matcher(cell).find())) {
                found = i;
            }
        }
        // Of the cells of a job that waits, only the hosts are empty.
        boolean waits = last == 1 || cells.contains("PENDING") || cells.contains("PD");
        if (found == UNKNOWN && waits && cells.indexOf("") == cells.lastIndexOf("")) {
            found = cells.indexOf("");
        }
        if (found != UNKNOWN) {
            hostsAt = found;
            cellCount = cells.size();
        }
        return found;
    }
}
