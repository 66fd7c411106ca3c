package weir.formats.ibdiagnet;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.management.SubnetManager;
import weir.formats.input.Timestamps;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Reads {@code ibdiagnet2.db_csv}: CSV tables, each between {@code START_NAME} and {@code END_NAME}, in any order.
 * Tables that Weir has no use for are passed over. Among them is PM_DELTA, which looks like counters but holds their
 * rise during the run.
 */
final class Database implements TextFormat.Section {
    private static final Pattern MARK = Pattern.compile("(?i)\\s*+\"?(START|END)_(\\w++)[\",;\\s]*+");
    private static final Pattern FIRST_TABLE = Pattern.compile("RUN_INFO|NODES|PORTS|LINKS|SWITCHES|PM_\\w+|PHY_\\w+"
            + "|CABLE_INFO|EXTENDED_PORT_INFO|PORT_HIERARCHY_INFO|PLUGINS_INFO|(?:WARNINGS|ERRORS)_\\w+");
    private static final Pattern EMPTY_ROW = Pattern.compile("[\",;\\s]*+");
    private static final String INDEX_NOTE = "# INDEX_TABLE offset";

    private final Place place;
    private final IbdiagnetTopology cabling;
    private final CounterRows counters;
    private final Signals signals;
    private @Nullable String table;
    private @Nullable Consumer<IbdiagnetRow> reader;
    private @Nullable Columns columns;
    private boolean awaitsIndex;
    private boolean listsManagers;

    private Database(Place place, Runs runs) {
        this.place = place;
        this.cabling = new IbdiagnetTopology(place);
        this.counters = new CounterRows(place, runs);
        this.signals = new Signals(place);
    }

    static TextFormat format(Runs runs) {
        return new LineFormat("ibdiagnet db_csv", Database::startsAt, place -> new Database(place, runs));
    }

    private static boolean startsAt(String line, Place place) {
        Matcher mark = MARK.matcher(line);
        return line.contains(INDEX_NOTE)
                || (mark.matches()
                        && mark.group(1).equalsIgnoreCase("START")
                        && FIRST_TABLE
                                .matcher(mark.group(2).toUpperCase(Locale.ROOT))
                                .matches());
    }

    @Override
    public boolean read(String line) {
        Matcher mark = MARK.matcher(line);
        if (mark.matches()) {
            if (mark.group(1).equalsIgnoreCase("START")) {
                begin(mark.group(2).toUpperCase(Locale.ROOT));
            } else {
                table = null;
            }
        } else if (line.contains(INDEX_NOTE)) {
            awaitsIndex = true;
        } else if (!EMPTY_ROW.matcher(line).matches()) {
            if (table == null || line.stripLeading().startsWith("#")) {
                return false;
            }
            readRow(line);
        }
        return true;
    }

    private void readRow(String line) {
        if (reader == null || place.mayBeCut()) {
            return;
        }
        if (columns == null) {
            columns = new Columns(line);
        } else {
            reader.accept(columns.row(line));
        }
    }

    private void begin(String name) {
        warnIfOpen();
        table = name;
        columns = null;
        awaitsIndex &= !name.equals("INDEX_TABLE");
        reader = switch (name) {
            case "RUN_INFO" -> this::readRun;
            case "NODES" -> cabling::readNode;
            case "PORTS" -> cabling::readPort;
            case "EXTENDED_PORT_INFO" -> cabling::readVendorSpeed;
            case "PORT_HIERARCHY_INFO" -> cabling::readLabel;
            case "SM_INFO" -> this::readManager;
            case "LINKS" -> cabling::readLink;
            case "PM_PORT_SAMPLES_CONTROL" -> counters::readTick;
            case "PM_INFO" ->
                row -> {
                    counters.read(row);
                    signals.readRetransmissions(row);
                };
            case "CABLE_INFO" -> signals::readModule;
            case "PHY_DB16" -> signals::readNumberedErrorRates;
            default -> name.startsWith("PHY_") ? signals::readErrorRates : null;
        };
    }

    private void readRun(IbdiagnetRow row) {
        String date = row.text("date");
        if (date != null) {
            place.counters()
                    .readAt(Timestamps.ofLine(date)
                            .orElseThrow(() -> new IllegalArgumentException("the run's date is not understood")));
        }
    }

    private void readManager(IbdiagnetRow row) {
        if (row.text("smstate") == null) {
            throw new IllegalArgumentException("the row has no smstate");
        }
        OptionalLong count = Values.number(row.cell("actcount").strip());
        listsManagers = true;
        place.draft()
                .managers()
                .list(new SubnetManager(
                        row.guid("portguid"),
                        null,
                        SubnetManager.Role.ofCode(row.code("smstate")),
                        row.text("priority") == null ? null : row.code("priority"),
                        count.isPresent() ? count.getAsLong() : null));
    }

    private void warnIfOpen() {
        if (table != null) {
            place.warn("section " + table + " has no END_" + table + "; its last rows may be missing");
        }
    }

    @Override
    public void close() {
        warnIfOpen();
        if (table == null && awaitsIndex) {
            place.warn("the file ends before its index; sections may be missing");
        }
        cabling.finish();
        if (listsManagers) {
            place.counters().readUnder(place.draft().managers().endListing());
        }
        signals.finish();
    }
}
