package weir.formats.ibdiagnet;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.Guid;
import weir.fabric.routing.ForwardingTable;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Reads the unicast tables of {@code ibdiagnet2.fdbs} and {@code opensm.fdbs}: a LID in hex, a colon, and a port in
 * decimal or {@code UNREACHABLE}. Entries are cut by hand, since there can be tens of millions.
 */
final class Fdbs implements TextFormat.Section {
    static final TextFormat FORMAT = new LineFormat("fdbs", Fdbs::startsAt, Fdbs::new);

    private static final String MARK = "dump_ucast_routes";
    private static final Pattern HEADER =
            Pattern.compile("\\s*+\\w*" + MARK + ":\\s*+Switch\\s++(0x\\p{XDigit}{1,16})");
    private static final Pattern COLUMNS = Pattern.compile("LID\\s*+:\\s*+Port\\b.*");

    private final Place place;
    private final TableSeries series;

    private Fdbs(Place place) {
        this.place = place;
        this.series = new TableSeries(place);
    }

    private static boolean startsAt(String line, Place place) {
        return line.contains(MARK) && HEADER.matcher(line).matches();
    }

    @Override
    public boolean read(String line) {
        String text = line.stripLeading();
        if (text.startsWith("0x") && text.contains(":")) {
            readEntry(text);
            return true;
        }
        if (text.contains(MARK)) {
            Matcher header = HEADER.matcher(text);
            if (!header.matches() || place.mayBeCut()) {
                series.begin(null);
                throw new IllegalArgumentException("the table's header is damaged or cut");
            }
            series.begin(Guid.parse(header.group(1)));
            return true;
        }
        return series.readPrivateTable(text) || COLUMNS.matcher(text).matches();
    }

    private void readEntry(String text) {
        int colon = text.indexOf(':');
        int next = text.indexOf(':', colon + 1);
        int lid = Integer.parseUnsignedInt(text.substring(2, colon).strip(), 16);
        String port = text.substring(colon + 1, next < 0 ? text.length() : next).strip();
        if (port.equalsIgnoreCase("UNREACHABLE")) {
            series.route(lid, ForwardingTable.NO_ROUTE, List.of());
        } else if (next < 0 && place.mayBeCut()) {
            throw new IllegalArgumentException("the entry is cut");
        } else {
            series.route(lid, Integer.parseInt(port), List.of());
        }
    }

    @Override
    public void close() {
        series.close();
    }
}
