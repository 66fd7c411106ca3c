package weir.formats.sheets;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.formats.draft.SheetsDraft;
import weir.formats.input.Separator;
import weir.formats.input.Timestamps;
import weir.formats.input.WarningLog;

/** {@code time,source,destination,bytes}. A unit stands in the cell or in the heading; without one, ns and bytes. */
final class MessageSheet implements Sheet {
    private static final List<String> HEADINGS = List.of("time", "source", "destination", "bytes");

    private static final Pattern TIME =
            Pattern.compile("((?:start|send|issue|inject|injection)?(?:timestamp|time)|ts?|start)(?:in)?(\\p{L}*)");
    private static final Pattern SIZE =
            Pattern.compile("((?:message|msg|payload|num|n)?(?:bytes|size|length|len))(?:in)?(\\p{L}*)");
    private static final Pattern BRACKETED = Pattern.compile("[(\\[] *+(?:in )?([^()\\[\\]]++)[)\\]]");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2},(?!000)\\d{3}");
    private static final Pattern UNHEADED_END = Pattern.compile("[^\\s\"].{0,127}");

    private final int source;
    private final int destination;
    private final Measure time;
    private final Measure size;
    private boolean doubtedUnit;

    /** A column, and the unit that its heading names, which may be empty. */
    private record Measure(int column, String unit) {
        static Optional<Measure> under(Headings headings, Pattern key, ToLongFunction<String> units) {
            for (int column = 0; column < headings.size(); column++) {
                Matcher words = key.matcher(headings.keys().get(column));
                Matcher bracketed = BRACKETED.matcher(headings.text(column));
                if (words.matches()) {
                    String unit = bracketed.find() ? bracketed.group(1).strip() : words.group(2);
                    if (units.applyAsLong(unit) != MessageUnits.UNKNOWN) {
                        return Optional.of(new Measure(column, unit));
                    }
                }
            }
            return Optional.empty();
        }
    }

    private MessageSheet(int source, int destination, Measure time, Measure size) {
        this.source = source;
        this.destination = destination;
        this.time = time;
        this.size = size;
    }

    static Optional<Sheet> under(Headings headings) {
        int source = headings.column(DemandSheet.SOURCE);
        int destination = headings.column(DemandSheet.DESTINATION);
        if (source == Headings.ABSENT || destination == Headings.ABSENT) {
            return Optional.empty();
        }
        return Measure.under(headings, TIME, MessageUnits::picosIn)
                .flatMap(time -> Measure.under(headings, SIZE, MessageUnits::bytesIn)
                        .map(size -> new MessageSheet(source, destination, time, size)));
    }

    /** The layout of a file without headings, if this line can be its first row. */
    static Optional<ColumnLayout> startingWith(String line, Separator separator) {
        List<String> cells = separator.split(line);
        if (cells.size() != HEADINGS.size()
                || !isAmount(cells.get(0), MessageUnits::picosIn)
                || !isAmount(cells.get(3), MessageUnits::bytesIn)
                || !cells.stream().allMatch(UNHEADED_END.asMatchPredicate())) {
            return Optional.empty();
        }
        Headings headings = new Headings(HEADINGS);
        headings.doubt("there are no headings, so the columns were read as " + String.join(",", HEADINGS));
        return under(headings).map(sheet -> new ColumnLayout(SheetKind.MESSAGES, sheet, separator, headings, false));
    }

    private static boolean isAmount(String cell, ToLongFunction<String> units) {
        String digits = Numbers.leading(cell);
        return !digits.isEmpty()
                && units.applyAsLong(cell.substring(digits.length()).strip()) != MessageUnits.UNKNOWN;
    }

    @Override
    public int numberColumn() {
        return time.column();
    }

    @Override
    public void read(Row row, SheetsDraft draft) {
        draft.messages().add(nanos(row), end(row, source), end(row, destination), bytes(row));
    }

    private static String end(Row row, int column) {
        row.name(column);
        return row.label(column);
    }

    private long nanos(Row row) {
        String text = row.required(time.column());
        if (text.contains(":")) {
            return Timestamps.ofLine(text).orElseThrow(() -> notA("time", text));
        }
        BigDecimal nanos =
                amount(row, text, time, MessageUnits::picosIn, "time").movePointLeft(3);
        if (!doubtedUnit && time.unit().isEmpty() && Numbers.leading(text).equals(text) && !isWhole(nanos)) {
            doubtedUnit = true;
            row.doubt(WarningLog.quote(text) + " has no unit, and was read as nanoseconds; if it is seconds, head the"
                    + " column time_s");
        }
        return rounded(nanos, text);
    }

    private long bytes(Row row) {
        String text = row.required(size.column());
        if (MessageUnits.bytesIn(size.unit()) == 1 && GROUPED.matcher(text).matches()) {
            return Long.parseLong(text.replace(",", ""));
        }
        BigDecimal bytes = amount(row, text, size, MessageUnits::bytesIn, "size");
        if (MessageUnits.bytesIn(size.unit()) == 1 && Numbers.leading(text).equals(text) && !isWhole(bytes)) {
            throw notA("whole number of bytes", text);
        }
        return rounded(bytes, text);
    }

    private static BigDecimal amount(Row row, String text, Measure measure, ToLongFunction<String> units, String what) {
        String digits = Numbers.leading(text);
        String unit = text.substring(digits.length()).strip();
        long factor = units.applyAsLong(unit.isEmpty() ? measure.unit() : unit);
        if (digits.isEmpty() || factor == MessageUnits.UNKNOWN) {
            throw notA(what, text);
        }
        return row.exact(digits).multiply(BigDecimal.valueOf(factor));
    }

    private static boolean isWhole(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0;
    }

    private static long rounded(BigDecimal number, String text) {
        BigInteger whole = number.setScale(0, RoundingMode.HALF_UP).toBigInteger();
        if (whole.bitLength() >= Long.SIZE) {
            throw new IllegalArgumentException(WarningLog.quote(text) + " is too large");
        }
        return whole.longValue();
    }

    private static IllegalArgumentException notA(String what, String text) {
        return new IllegalArgumentException(WarningLog.quote(text) + " is not a " + what);
    }
}
