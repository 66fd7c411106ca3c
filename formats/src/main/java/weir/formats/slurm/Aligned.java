package weir.formats.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntBiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cells padded with spaces. A cell may be empty or hold spaces, so words go to the heading that they stand under. Values
 * that touch, as in {@code squeue -O}, are parted where their columns meet. Where pasting has moved the words, they are
 * counted off from both ends.
 *
 * @param headings where each stands, or its stretch of sacct's rule
 * @param header with its trailing blanks; empty below sacct's rule, since sacct neither crowds nor cuts without a mark
 */
record Aligned(List<Column> columns, List<Span> headings, String header) implements LineLayout {
    /** Of a column of {@code squeue -O}, unless it is given another. */
    static final int USUAL_WIDTH = 20;

    private static final Pattern WORD = Pattern.compile("\\((?:[^()]++|\\([^()]*+\\)){0,9}+\\)(?!\\S)|None assi\\S*+"
            + "|CANCELLED by \\S++|\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(?!\\S)|\\S++");

    record Span(int start, int end) {
        String in(String line) {
            return line.substring(start, end);
        }
    }

    static List<Span> words(String line) {
        return WORD.matcher(line)
                .results()
                .map(word -> new Span(word.start(), word.end()))
                .toList();
    }

    @Override
    public Optional<SlurmRow> split(String line) {
        List<Span> words = words(line);
        if (words.size() < 2 && columns.size() > 2) {
            return Optional.empty();
        }
        return byPosition(line, parted(words, (word, column) -> leftBorder(line, word, column)))
                .or(() -> byPosition(line, parted(words, this::rightBorder)))
                .or(() -> byCount(line, words));
    }

    /** Splits each word at the borders that it crosses. The function gives the one before a column, or -1. */
    private List<Span> parted(List<Span> words, ToIntBiFunction<Span, Integer> border) {
        List<Span> parts = new ArrayList<>();
        int column = 1;
        for (Span word : words) {
            Span rest = word;
            for (;
                    !header.isEmpty()
                            && column < headings.size()
                            && headings.get(column - 1).end() < rest.end();
                    column++) {
                int at = border.applyAsInt(rest, column);
                if (rest.start() < at && at < rest.end()) {
                    parts.add(new Span(rest.start(), at));
                    rest = new Span(at, rest.end());
                } else if (rest.end() <= headings.get(column).start()) {
                    break;
                }
            }
            parts.add(rest);
        }
        return parts;
    }

    /** Between left-aligned columns: the heading's start, if the column before it has a width and is full. */
    private int leftBorder(String line, Span word, int column) {
        Span before = headings.get(column - 1);
        Span own = headings.get(column);
        if (!isPadded(column - 1) || own.start() >= word.end()) {
            return -1;
        }
        String cell = line.substring(before.start(), own.start());
        // A name with spaces could also be a short one, followed by a right-aligned value.
        boolean name = columns.get(column - 1) == Column.NAME
                && !cell.startsWith(" ")
                && (hasUsualWidth(column - 1)
                        || (headings.get(0).start() == 0 && word.end() != own.end() && !cell.contains("  ")));
        return word.start() == before.start() || name ? own.start() : -1;
    }

    /** Between right-aligned columns: the end of the heading before. */
    private int rightBorder(Span word, int column) {
        boolean aligned = headings.stream().skip(column).anyMatch(heading -> heading.end() == word.end());
        return aligned ? headings.get(column - 1).end() : -1;
    }

    private Optional<SlurmRow> byCount(String line, List<Span> words) {
        List<String> pieces =
                new ArrayList<>(words.stream().map(word -> word.in(line)).toList());
        if (pieces.size() == columns.size() - 1 && columns.get(pieces.size()) == Column.HOSTS && pieces.size() > 1) {
            pieces.add("");
        }
        return Separated.fit(pieces, columns, " ").map(row -> row.with(unseenWidth()));
    }

    private Optional<SlurmRow> byPosition(String line, List<Span> words) {
        List<String> cells = new ArrayList<>();
        SlurmRow.Cut cut = SlurmRow.Cut.NO;
        int next = 0;
        for (int i = 0; i < headings.size(); i++) {
            int first = next;
            while (next < words.size() && !isRightOf(i, words.get(next))) {
                next++;
            }
            if (first == next) {
                cells.add("");
                continue;
            }
            Span cell = new Span(words.get(first).start(), words.get(next - 1).end());
            boolean touches = first > 0 && words.get(first - 1).end() == cell.start();
            if ((cell.start() != headings.get(i).start()
                            && cell.end() != headings.get(i).end())
                    || (touches && cell.in(line).contains("  "))) {
                return Optional.empty();
            }
            cells.add(cell.in(line));
            if (columns.get(i) == Column.HOSTS && !header.isEmpty()) {
                cut = cut(i, cell, next < words.size() ? words.get(next) : null, line);
            }
        }
        return Optional.of(SlurmRow.of(columns, cells).with(cut))
                .filter(row -> !headings.isEmpty() && row.isPlausible());
    }

    /** A word between two headings belongs to the left one, unless the right one is the name. */
    private boolean isRightOf(int column, Span word) {
        return column + 1 < headings.size()
                && word.start() >= headings.get(column).end()
                && (word.end() > headings.get(column + 1).start()
                        || (columns.get(column + 1) == Column.NAME && !hasUsualWidth(column)));
    }

    private SlurmRow.Cut cut(int column, Span cell, @Nullable Span following, String line) {
        Span own = headings.get(column);
        if (cell.start() != own.start()) {
            // squeue lets a right-aligned list overflow, but sinfo cuts it.
            boolean full =
                    column > 0 && cell.start() <= headings.get(column - 1).end() + 1;
            return !full ? SlurmRow.Cut.NO : columns.contains(Column.ID) ? SlurmRow.Cut.POSSIBLE : SlurmRow.Cut.LIKELY;
        }
        if (column + 1 == headings.size()) {
            if (header.length() > own.end() && header.length() == line.length()) {
                return cell.end() == line.length()
                        ? SlurmRow.Cut.LIKELY
                        : cell.end() - own.start() == USUAL_WIDTH ? unseenWidth() : SlurmRow.Cut.NO;
            }
            // A copy has dropped the trailing blanks that showed the width, or there is none.
            boolean usual = cell.end() - own.start() == USUAL_WIDTH
                    && column > 0
                    && (hasUsualWidth(column - 1)
                            || (isPadded(column - 1) && headings.get(0).start() == 0));
            return usual ? SlurmRow.Cut.LIKELY : unseenWidth();
        }
        Span right = headings.get(column + 1);
        int gap = (following == null ? right.start() : Math.min(following.start(), right.start())) - cell.end();
        if (isPadded(column) && gap <= 1) {
            // The blank stands between the columns of -o, but in those of -O it is room to spare.
            boolean spare = gap == 1 && IntStream.range(0, headings.size() - 1).allMatch(this::hasUsualWidth);
            return spare ? SlurmRow.Cut.POSSIBLE : SlurmRow.Cut.LIKELY;
        }
        return isPadded(column) && following != null && following.start() == right.start()
                ? SlurmRow.Cut.NO
                : unseenWidth();
    }

    /** squeue's own layouts give the list no width, and head it with the reason. */
    private SlurmRow.Cut unseenWidth() {
        return header.isEmpty() || header.contains("(REASON)") ? SlurmRow.Cut.NO : SlurmRow.Cut.POSSIBLE;
    }

    private boolean isPadded(int column) {
        return headings.get(column).end() + 1 < headings.get(column + 1).start();
    }

    private boolean hasUsualWidth(int column) {
        return headings.get(column + 1).start() - headings.get(column).start() == USUAL_WIDTH
                && (headings.get(column).start() - headings.get(0).start()) % USUAL_WIDTH == 0;
    }
}
