package weir.formats.tables;

import static weir.fabric.routing.ForwardingTable.LIDS_PER_BLOCK;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.routing.ForwardingTable;
import weir.formats.UnusableInputException;
import weir.formats.export.OpenSmTables;
import weir.formats.input.WarningLog;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Reads unicast tables as {@code ibroute}, {@code dump_fts} and OpenSM print them: a header for each switch, then a
 * LID in hex and a port in decimal on each line. Entries are scanned by hand, since there can be tens of millions.
 *
 * <p>The tools leave out LIDs that have no route, so a gap is {@code NO_ROUTE} as far as the table is known to be
 * whole, and {@code UNKNOWN} beyond. Where the query for a block of 64 LIDs fails, they say so on standard error and
 * print what their buffer held: zeros, or the block before. Such a block is {@code UNKNOWN} too.
 */
public final class TableDump implements TextFormat.Section {
    /** Tables read from the switches, whose headers give the range in hex. */
    public static final TextFormat IBROUTE = format("dump_fts/ibroute", true);
    /** Tables that OpenSM wrote or loads, whose headers give the range in decimal. */
    public static final TextFormat OPENSM = format("opensm-lfts.dump", false);

    private static final Pattern HEADER = Pattern.compile("\\s*+Unicast lids \\[(0x\\p{XDigit}{1,4}|\\d{1,5})-"
            + "(0x\\p{XDigit}{1,4}|\\d{1,5})\\] of switch .*?\\bguid (0x\\p{XDigit}{1,16})(.*)");
    private static final Pattern FOOTER = Pattern.compile("(\\d{1,5}) (valid )?lids dumped");
    private static final Pattern COLUMNS =
            Pattern.compile("Lid\\s+Out\\s+Destination|Port\\s+Info|" + Pattern.quote(OpenSmTables.BY_NUMBER.strip()));
    private static final String FAILURE = "SubnGet(LFT) failed on switch";
    private static final Pattern FAILED_BLOCK = Pattern.compile(
            " Node GUID (0x\\p{XDigit}{1,16}) SMA LID \\d+; MAD status 0x\\p{XDigit}+ AM 0x(\\p{XDigit}{1,3})$");

    private final Place place;
    private final boolean fromSwitch;
    private final ForwardingTable.Builder routes = new ForwardingTable.Builder();
    private @Nullable Guid guid;
    private int headerLine;
    private int lastLine;
    private int firstLid;
    private int lastLid;
    private int highestListed;
    private int entries;
    private int repeats;
    private int firstRepeatLine;
    private boolean ended;
    private boolean damaged;

    private TableDump(Place place, boolean fromSwitch) {
        this.place = place;
        this.fromSwitch = fromSwitch;
    }

    /** Each switch is a section of its own. */
    private static TextFormat format(String name, boolean fromSwitch) {
        return new LineFormat(
                name, (line, place) -> startsAt(line, fromSwitch), place -> new TableDump(place, fromSwitch));
    }

    private static boolean startsAt(String line, boolean fromSwitch) {
        Matcher header = HEADER.matcher(line);
        return header.matches() ? header.group(2).startsWith("0x") == fromSwitch : fromSwitch && line.contains(FAILURE);
    }

    @Override
    public boolean read(String line) {
        if (fromSwitch && line.contains(FAILURE)) {
            readFailure(line);
            return true;
        }
        if (headerLine == 0) {
            return startsAt(line, fromSwitch) && readHeader(line);
        }
        if (ended || guid == null) {
            return false;
        }
        String text = line.stripLeading();
        if (text.startsWith("0x")) {
            readEntry(text);
            return true;
        }
        Matcher footer = FOOTER.matcher(text);
        if (footer.matches()) {
            ended = true;
            // Without "valid", OpenSM prints the highest LID here and not a count.
            if (footer.group(2) != null && Integer.parseInt(footer.group(1)) != entries) {
                damaged = true;
                place.warn("the table of switch " + guid + " should have " + footer.group(1) + " entries, but has "
                        + entries);
            }
            return true;
        }
        if (text.contains("lids [")) {
            // Another table begins, even if its header is of no use. Files made for OpenSM need no closing line.
            ended = !fromSwitch;
            close();
            return false;
        }
        return COLUMNS.matcher(text).matches();
    }

    /** Standard error is not buffered, so its line can stand anywhere above the block, even inside an entry. */
    private void readFailure(String line) {
        damaged |= !line.stripLeading().startsWith(FAILURE);
        Matcher failed = FAILED_BLOCK.matcher(line.strip());
        if (!failed.find()) {
            throw new UnusableInputException(
                    place.file().name() + ":" + place.line()
                            + ": a query for a block of a table failed, and the line does not say which. Dump the tables again.");
        }
        forget(Guid.parse(failed.group(1)), Integer.parseInt(failed.group(2), 16));
    }

    private void forget(Guid switchGuid, int block) {
        if (place.draft().tables().forget(switchGuid, block)) {
            place.warn("switch " + switchGuid + " did not answer for LIDs " + block * LIDS_PER_BLOCK + " to "
                    + ((block + 1) * LIDS_PER_BLOCK - 1) + ", so its routes to them are unknown");
        }
    }

    private boolean readHeader(String line) {
        headerLine = place.line();
        lastLine = headerLine;
        Matcher header = HEADER.matcher(line);
        if (header.matches() && !(place.mayBeCut() && header.group(4).isEmpty())) {
            firstLid = Math.max(1, number(header.group(1)));
            lastLid = Math.min(Lid.MAX_UNICAST, number(header.group(2)));
            guid = Guid.parse(header.group(3));
        } else {
            place.warn("the file ends in the middle of a table's header");
        }
        return true;
    }

    private void readEntry(String text) {
        lastLine = place.line();
        int at = 2;
        int lid = 0;
        for (; at < text.length() && at < 7 && HexFormat.isHexDigit(text.charAt(at)); at++) {
            lid = 16 * lid + HexFormat.fromHexDigit(text.charAt(at));
        }
        int lidEnd = at;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        int portStart = at;
        int port = 0;
        for (; at < text.length() && at < portStart + 3 && isDigit(text.charAt(at)); at++) {
            port = 10 * port + text.charAt(at) - '0';
        }
        boolean delimited = at == text.length()
                ? !place.mayBeCut() || at - portStart == 3
                : text.charAt(at) <= ' ' || text.charAt(at) == '#' || text.charAt(at) == ':';
        if (lidEnd == 2
                || portStart == lidEnd
                || at == portStart
                || !delimited
                || port > ForwardingTable.NO_ROUTE
                || lid > Lid.MAX_UNICAST) {
            damaged = true;
            place.warn("the entry is damaged or cut: " + WarningLog.quote(text));
            return;
        }
        entries++;
        // A GUID without a comment marks the copy of an entry that Weir writes for OpenSM.
        if (lid != 0 && !text.startsWith(" portguid", at)) {
            route(lid, port);
        }
    }

    private void route(int lid, int port) {
        int known = routes.port(lid);
        if (known == ForwardingTable.UNKNOWN) {
            routes.route(lid, port);
            highestListed = Math.max(highestListed, lid);
        } else {
            damaged |= known != port;
            firstRepeatLine = repeats == 0 ? place.line() : firstRepeatLine;
            repeats++;
        }
    }

    @Override
    public void close() {
        if (guid == null) {
            return;
        }
        if (repeats > 0) {
            place.warnAt(
                    firstRepeatLine,
                    repeats + " entries in the table of switch " + guid + " repeat a LID; the first of each is kept");
        }
        // The tools never fetch the block that holds only the highest LID.
        int covered = fromSwitch && lastLid % LIDS_PER_BLOCK == 0 ? lastLid - 1 : lastLid;
        if (!ended && highestListed < covered) {
            place.warnAt(
                    lastLine,
                    "the table of switch " + guid + " stops early; its routes above LID " + highestListed
                            + " are unknown");
            covered = highestListed;
        }
        for (int lid = firstLid; lid <= covered && !damaged; lid++) {
            if (routes.port(lid) == ForwardingTable.UNKNOWN) {
                routes.route(lid, ForwardingTable.NO_ROUTE);
            }
        }
        // Zeros show a failed query even where standard error was not saved: no switch has so many LIDs of its own.
        for (int block = 0; fromSwitch && block * LIDS_PER_BLOCK < covered; block++) {
            int[] lids = IntStream.rangeClosed(
                            Math.max(firstLid, block * LIDS_PER_BLOCK),
                            Math.min(covered, (block + 1) * LIDS_PER_BLOCK - 1))
                    .toArray();
            if (lids.length <= 1 || Arrays.stream(lids).anyMatch(lid -> routes.port(lid) != 0)) {
                break;
            }
            forget(guid, block);
        }
        place.draft().tables().add(guid, routes.build(), message -> place.warnAt(headerLine, message));
        guid = null;
    }

    private static int number(String text) {
        return text.startsWith("0x") ? Integer.parseInt(text.substring(2), 16) : Integer.parseInt(text);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
