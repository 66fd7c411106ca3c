package weir.formats.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.formats.input.Separator;

/**
 * Cells between separators. Slurm escapes nothing, so a line may have more pieces than there are columns. The extra
 * ones go to the name or another free column, and with commas to the host list, whichever leaves every cell plausible.
 *
 * @param hostsWidth that of a padded heading, as from {@code %15N}; else 0
 */
record Separated(String separator, List<Column> columns, boolean quoted, int hostsWidth) implements LineLayout {
    /** Commas come last, since host lists hold them. */
    private static final List<String> SEPARATORS = List.of("|", "\t", ";", ",");
    /** What follows the first heading, as sacct's {@code --delimiter} may be any text. */
    private static final Pattern DELIMITER =
            Pattern.compile("[ \\w()]++([^\\w\\s\",;()][^\\w\\s\"]{0,9}+|[,;][^\\w\\s\",;][^\\w\\s\"]{0,8}+)");

    private static final int MOST_SEPARATORS_IN_TEXT = 64;

    /** The ways to read this line as a header. */
    static Stream<Separated> under(String header) {
        Matcher own = DELIMITER.matcher(header);
        return Stream.concat(own.lookingAt() ? Stream.of(own.group(1)) : Stream.empty(), SEPARATORS.stream())
                .filter(header::contains)
                .filter(by -> SEPARATORS.contains(by) || !header.replace(by, "").contains("|"))
                .map(by -> {
                    List<String> headings = pieces(header.contains("\"") ? header.stripTrailing() : header, by, true);
                    List<Column> columns = Column.of(headings);
                    String hosts = columns.contains(Column.HOSTS) ? headings.get(columns.indexOf(Column.HOSTS)) : "";
                    boolean bySlurm = !header.contains("\"") && (by.equals("|") || !SEPARATORS.contains(by));
                    return new Separated(by, columns, !bySlurm, hosts.endsWith(" ") ? hosts.length() : 0);
                });
    }

    @Override
    public Optional<SlurmRow> split(String line) {
        List<String> pieces = pieces(quoted && hostsWidth == 0 ? line.stripTrailing() : line, separator, quoted);
        // Empty cells at the end of a line of tabs went with its trailing blanks, and some programs write none.
        while (pieces.size() > 1
                && pieces.size() < columns.size()
                && (separator.equals("\t")
                        || (quoted && columns.get(pieces.size()).isExtra()))) {
            pieces.add("");
        }
        return fit(pieces, columns, separator).map(row -> {
            String hosts = row.get(Column.HOSTS);
            boolean full = hostsWidth > 0 && hosts.length() == hostsWidth && !line.contains(hosts + " ");
            return full ? row.with(SlurmRow.Cut.LIKELY) : row;
        });
    }

    boolean leavesQuoteOpen(String line) {
        return quoted && Stream.of(Separator.values()).anyMatch(by -> by.isIn(separator) && by.leavesQuoteOpen(line));
    }

    static Optional<SlurmRow> fit(List<String> pieces, List<Column> columns, String separator) {
        int extra = pieces.size() - columns.size();
        int hosts = separator.equals(",") ? columns.indexOf(Column.HOSTS) : -1;
        int[] free = Stream.of(Column.NAME, Column.TRES, Column.TRES_PER_NODE, Column.OTHER)
                .flatMapToInt(kind -> IntStream.range(0, columns.size()).filter(i -> columns.get(i) == kind))
                .toArray();
        for (int inText = hosts < 0 ? Math.max(0, extra) : 0;
                inText <= Math.min(extra, MOST_SEPARATORS_IN_TEXT);
                inText++) {
            for (int text : inText == 0 ? new int[] {-1} : free) {
                List<String> cells = new ArrayList<>();
                int at = 0;
                boolean numbered = true;
                for (int i = 0; i < columns.size(); i++) {
                    List<String> own =
                            pieces.subList(at, at + 1 + (i == text ? inText : i == hosts ? extra - inText : 0));
                    numbered &= i != hosts
                            || own.size() == 1
                            || own.stream().map(String::strip).allMatch(Unheaded::looksLikeHosts);
                    cells.add(String.join(separator, own));
                    at += own.size();
                }
                SlurmRow row = SlurmRow.of(columns, cells);
                if (numbered && row.isPlausible()) {
                    return Optional.of(row);
                }
            }
        }
        return Optional.empty();
    }

    /** Splits at each separator, but not at a comma within brackets, nor within a spreadsheet's quotes. */
    static List<String> pieces(String line, String separator, boolean quoted) {
        List<String> pieces = new ArrayList<>();
        int at = 0;
        while (at <= line.length()) {
            int closing = quoted && line.startsWith("\"", at) ? closingQuote(line, at, separator) : -1;
            int end = closing >= 0 ? closing + 1 : endOfPiece(line, at, separator);
            pieces.add(closing >= 0 ? line.substring(at + 1, closing).replace("\"\"", "\"") : line.substring(at, end));
            at = end + separator.length();
        }
        return pieces;
    }

    private static int closingQuote(String line, int opening, String separator) {
        int at = line.indexOf('"', opening + 1);
        while (at >= 0 && line.startsWith("\"\"", at)) {
            at = line.indexOf('"', at + 2);
        }
        return at >= 0 && (at + 1 == line.length() || line.startsWith(separator, at + 1)) ? at : -1;
    }

    private static int endOfPiece(String line, int from, String separator) {
        int depth = 0;
        for (int at = from; at < line.length(); at++) {
            char c = line.charAt(at);
            if (line.startsWith(separator, at) && (depth <= 0 || !separator.equals(","))) {
                return at;
            }
            depth += c == '[' || (c == '(' && at == from) ? 1 : c == ']' || c == ')' ? -1 : 0;
        }
        return line.length();
    }
}
